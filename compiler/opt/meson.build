opt_sources = files(
  'announce.c',
  'bounds.c',
  'captures.c',
  'closures.c',
  'flatten.c',
  'inlining.c',
  'obstacles.c',
  'runs.c',
  'sections.c',
)
