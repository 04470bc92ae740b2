# A project of its own. It finds an installed SSC through pkg-config.
project('embed', 'c', default_options: ['c_std=c11', 'warning_level=2', 'optimization=2'])

runtime = dependency('ssc')
ssc = find_program(runtime.get_variable('ssc'))

libraries = []
foreach name : ['sky', 'herd']
  libraries += custom_target(name,
    input: name + '.ssc',
    output: [name + '.c', name + '.h'],
    depfile: name + '.d',
    command: [ssc, 'emit', '--lib', '@INPUT@', '-o', '@OUTDIR@', '--depfile', '@DEPFILE@'],
  )
endforeach

executable('embed', 'main.c', libraries, dependencies: [runtime, dependency('sdl2'), dependency('gl')])
