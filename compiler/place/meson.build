place_sources = files(
  'cost.c',
  'derived.c',
  'place.c',
)
