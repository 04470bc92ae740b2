place_sources = files(
  'cost.c',
  'place.c',
)
