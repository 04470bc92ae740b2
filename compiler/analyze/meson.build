analyze_sources = files(
  'analyze.c',
  'call_graph.c',
  'constants.c',
  'cost.c',
  'effects.c',
  'heat.c',
  'names.c',
  'steady.c',
)
