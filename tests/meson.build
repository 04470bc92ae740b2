# Unit tests: each name is a cmocka program, unit/NAME.c. Everything else is run by tests/run.
compiler_unit_tests = []
runtime_unit_tests = ['values']

cmocka = dependency('cmocka', required: get_option('tests'), disabler: true)
foreach name : compiler_unit_tests
  test(name, executable(name, 'unit' / name + '.c', dependencies: [cmocka, compiler_dependency]))
endforeach
foreach name : runtime_unit_tests
  test(name, executable(name, 'unit' / name + '.c', dependencies: [cmocka, runtime_dependency]))
endforeach
