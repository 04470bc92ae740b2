analyze_sources = files(
  'analyze.c',
  'arrays.c',
  'call_graph.c',
  'constants.c',
  'cost.c',
  'effects.c',
  'heat.c',
  'intervals.c',
  'late_writes.c',
  'names.c',
  'ranges.c',
  'steady.c',
)
