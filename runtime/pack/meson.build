pack_tool = executable('ssc-pack', 'main.c',
  dependencies: runtime_dependency,
  c_args: iso_c_only,
  override_options: 'c_std=c11',
  install: true,
  install_dir: home_folder,
)
