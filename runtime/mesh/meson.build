mesh_sources = files('surface.c')

# Each built-in mesh is an object file of its own, so only programs that name it carry it.
foreach name : ['bunny', 'teapot']
  mesh_sources += custom_target(name + '.c',
    input: ['obj_to_c.py', 'data' / name + '.obj'],
    output: name + '.c',
    command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
  )
endforeach
