compute_sources = files(
  'away.c',
  'cpu.c',
  'dispatch.c',
  'feed.c',
  'glsl.c',
  'gpu.c',
  'paint.c',
  'run.c',
  'totals.c',
)
