# ssc-live holds the whole runtime, and lends it to the programs that `ssc run --watch` builds.
fixed_font = configuration_data()
fixed_font.set_quoted('SSC_FIXED_FONT_PATH',
  import('fs').parent(get_option('font')) / 'DejaVuSansMono.ttf')
configure_file(output: 'fixed_font.h', configuration: fixed_font)

live_host = executable('ssc-live', 'channel.c', 'host.c', 'lineage.c', 'overlay.c',
  'version.c', 'world.c', glad_header,
  c_args: iso_c_only,
  override_options: 'c_std=c11',
  link_whole: runtime_archive,
  include_directories: runtime_includes,
  dependencies: runtime_packages,
  export_dynamic: true,
  install: true,
  install_dir: home_folder,
)
