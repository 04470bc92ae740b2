compute_sources = files(
  'atomic.c',
  'away.c',
  'cpu.c',
  'feed.c',
  'glsl.c',
  'gpu.c',
  'paint.c',
  'run.c',
  'totals.c',
)
