model_sources = files(
  'complete.c', 'gltf.c', 'import.c', 'material.c', 'model.c', 'mtl.c', 'obj.c', 'raw.c',
  'texcoords.c', 'weld.c',
)
