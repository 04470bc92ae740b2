# Unit tests: each name is a cmocka program, unit/NAME.c. Everything else is run by tests/run.
compiler_unit_tests = ['syntax', 'verifier']
runtime_unit_tests = ['values']

cmocka = dependency('cmocka', required: get_option('tests'), disabler: true)
foreach name : compiler_unit_tests
  test(name, executable(name, ['unit' / name + '.c', disk_sources],
    dependencies: [cmocka, compiler_dependency],
    c_args: '-DLIBRARY_FOLDER="@0@"'.format(meson.project_source_root() / 'runtime' / 'library')))
endforeach
foreach name : runtime_unit_tests
  test(name, executable(name, 'unit' / name + '.c', dependencies: [cmocka, runtime_dependency]))
endforeach
subdir('bench')
subdir('embed')
