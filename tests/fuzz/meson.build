mutators = ['mutate.c', 'mutate_session.c']
fuzz_targets = {
  'compiler': ['library.c', mutators, disk_sources],
  'input': ['../../runtime/input/script.c'],
  'lsp': ['library.c', mutators, disk_sources, lsp_sources],
  'parser': [],
}

foreach name, sources : fuzz_targets
  executable('fuzz-' + name, name + '.c', sources,
    include_directories: runtime_includes,
    dependencies: [compiler_dependency, driver_dependencies],
    c_args: '-DLIBRARY_FOLDER="@0@"'.format(meson.project_source_root() / 'runtime' / 'library'),
    link_args: ['-fsanitize=fuzzer', name == 'lsp' ? '-Wl,--wrap=read_source_file,--wrap=json_pack' : []],
  )
endforeach
