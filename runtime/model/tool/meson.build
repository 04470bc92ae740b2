model_files_tool = executable('ssc-model-files', 'model_files.c',
  dependencies: runtime_dependency,
  c_args: iso_c_only,
  override_options: 'c_std=c11',
  install: true,
  install_dir: home_folder,
)
