emit_library = generator(ssc,
  output: ['@BASENAME@.c', '@BASENAME@.h'],
  depfile: '@BASENAME@.d',
  arguments: ['emit', '--lib', '@INPUT@', '-o', '@BUILD_DIR@', '--depfile', '@DEPFILE@'],
)
host_dependencies = [runtime_dependency, dependency('gl')]

host = executable('host', 'host.c',
  emit_library.process('left.ssc', 'right.ssc', 'sums.ssc'),
  dependencies: [cmocka, host_dependencies],
)
test('embedding', host)
es_3_0 = {'MESA_GLES_VERSION_OVERRIDE': '3.0'}
test('embedding_on_es', host, args: 'es', env: es_3_0)
test('embedding_on_bare_es', host, args: 'es',
  env: es_3_0 + {'MESA_EXTENSION_OVERRIDE': '-GL_EXT_sRGB_write_control'})

# The sample is a project of its own. Building it here too puts it before the linter.
sample = '../../samples/embed'
executable('sample', sample / 'main.c',
  emit_library.process(sample / 'sky.ssc', sample / 'herd.ssc'),
  dependencies: host_dependencies,
)
