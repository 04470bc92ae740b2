importer_sources = files(
  'complete.c', 'gltf.c', 'import.c', 'material.c', 'model.c', 'mtl.c', 'obj.c', 'texcoords.c',
  'weld.c',
)
model_sources = files('load_geometry.c', 'load_model.c', 'packed.c', 'raw.c')
model_sources += is_shipped ? files('no_importer.c') : importer_sources
