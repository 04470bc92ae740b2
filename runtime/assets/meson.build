assets_sources = files(
  'asset.c', 'complete.c', 'image.c', 'import.c', 'material.c', 'model.c',
  'no_embedded_files.c', 'plain_text.c', 'raw.c', 'srgb.c', 'texcoords.c',
)
