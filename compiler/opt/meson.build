opt_sources = files(
  'announce.c',
  'bounds.c',
  'callees.c',
  'captures.c',
  'closures.c',
  'flatten.c',
  'held_closures.c',
  'inlining.c',
  'obstacles.c',
  'runs.c',
  'sections.c',
  'specialize.c',
)
