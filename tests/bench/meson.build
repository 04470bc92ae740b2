# The benchmark's C peers. tests/bench/run builds those that it needs, with -O3 whatever the
# build's own level is.
peer_settings = {
  'build_by_default': false,
  'override_options': ['optimization=3'],
  'c_args': ['-fno-math-errno', '-ffp-contract=off'],
}

peer_packages = [libm, dependency('cglm'), dependency('sdl2', include_type: 'system')]
peer_library = static_library('peer', 'c/frames.c', 'c/mesh.c', 'c/window.c', glad_sources,
  include_directories: runtime_includes,
  dependencies: peer_packages,
  kwargs: peer_settings,
)

sdl_image_package = dependency('SDL2_image', include_type: 'system')
graphics_peers = {
  'fragment': [],
  'field': [sdl_image_package],
  'flat': [sdl_image_package],
  'lit': [],
  'load_model': [dependency('assimp', include_type: 'system')],
  'passes_gl': [],
  'renderer': [],
  'sprites': [sdl_image_package],
  'terrain': [],
  'text': [dependency('freetype2', include_type: 'system')],
  'turning_cube': [],
  'unmerged': [],
}
foreach name, packages : graphics_peers
  executable('c-' + name, 'c' / name + '.c', glad_sources[0],
    include_directories: runtime_includes,
    link_with: peer_library,
    dependencies: [peer_packages, packages],
    kwargs: peer_settings,
  )
endforeach

host_peers = [
  'chains', 'cloth', 'edit_distance', 'flood_fill', 'int_map', 'inventory', 'life', 'nbody', 'parser',
  'particles', 'path_finding', 'spatial_hash', 'string_map', 'strings', 'table', 'trees',
]
foreach name : host_peers
  executable('c-' + name, 'c' / name + '.c', 'c/frames.c', dependencies: libm, kwargs: peer_settings)
endforeach
executable('c-passes_openmp', 'c/passes_openmp.c', 'c/frames.c',
  dependencies: libm,
  link_args: '-fopenmp',
  kwargs: peer_settings + {'c_args': peer_settings['c_args'] + '-fopenmp'},
)

subdir('scenery')
