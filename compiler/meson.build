# The compiler is a library; the command line and the language server are its callers.

compiler_includes = include_directories('.')

subdir('base')
subdir('syntax')
subdir('ir')
subdir('check')
subdir('analyze')
subdir('place')
subdir('lower')
subdir('opt')
subdir('live')
subdir('emit')
subdir('explain')
subdir('wasm')

compiler_sources = [
  base_sources, syntax_sources, ir_sources, check_sources,
  analyze_sources, place_sources, lower_sources, opt_sources, live_sources, emit_sources,
  explain_sources, wasm_sources,
  files('compile.c'),
]
compiler_library = static_library('ssc-compiler', compiler_sources,
  include_directories: compiler_includes,
  dependencies: libm,
)
compiler_dependency = declare_dependency(
  link_with: compiler_library,
  include_directories: compiler_includes,
  dependencies: libm,
)

subdir('disk')
subdir('lsp')
subdir('driver')
