place_sources = files(
  'derived.c',
  'place.c',
)
