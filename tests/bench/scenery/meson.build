executable('c-crates', 'crates.c', glad_sources[0],
  include_directories: [runtime_includes, include_directories('../c')],
  link_with: peer_library,
  dependencies: peer_packages,
  kwargs: peer_settings,
)
