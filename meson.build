project('ssc', 'c',
  version: '0.2.0',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=gnu11', 'warning_level=2', 'optimization=2', 'debug=false', 'pkgconfig.relocatable=true',
    'libdir=lib', # without dpkg-dev Meson would pick lib64, where pkg-config does not look
  ],
)

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', language: 'c')
if get_option('b_sanitize') != 'none'
  # Code that goes on after undefined behaviour also draws false warnings from gcc.
  add_project_arguments('-fno-sanitize-recover=all', language: 'c')
endif
if get_option('b_sanitize').contains('address')
  add_project_arguments('-DSSC_ADDRESS_SANITIZER', language: 'c')
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-coverage=trace-cmp',
    '-fno-sanitize-recover=all', language: 'c')
endif

# ssc's home holds what programs are built from: include/, library/, libssc.a and helpers.
home_folder = get_option('libdir') / 'ssc'

# targets/set_up.py builds the runtime again for each kind of machine that programs are shipped to.
target = get_option('target')
is_shipped = target != 'native'
if not is_shipped
  add_project_arguments('-fno-semantic-interposition', language: 'c')
endif

subdir('runtime')
if is_shipped
  subdir_done()
endif
subdir('compiler')

ssc = executable('ssc', disk_sources, driver_sources, lsp_sources,
  dependencies: [compiler_dependency, driver_dependencies],
  install: true,
)

all_packages = []
foreach part, packages : runtime_parts
  all_packages += packages
endforeach
import('pkgconfig').generate(
  name: 'ssc',
  description: 'The runtime that C emitted by ssc is built against',
  requires: all_packages,
  libraries: ['-L${prefix}' / home_folder, '-lssc', '-lm'] + openmp_link_flags,
  extra_cflags: ['-I${prefix}' / home_folder / 'include'],
  variables: {'ssc': '${bindir}/ssc'},
)

# The build tree's home is made of links, so that edits to the library count at once.
uninstalled_home = meson.project_build_root() / 'ssc-home'
run_command('mkdir', '-p', uninstalled_home, check: true)
foreach folder : ['include', 'library']
  install_subdir('runtime' / folder, install_dir: home_folder)
  run_command('ln', '-sfn', meson.project_source_root() / 'runtime' / folder,
    uninstalled_home / folder, check: true)
endforeach
foreach part : [runtime_archive, model_files_tool, pack_tool, live_host]
  run_command('ln', '-sf', part.full_path(), uninstalled_home, check: true)
endforeach

# `ssc setup` builds from these.
install_data('meson.build', 'meson_options.txt', '.debian-packages',
  install_dir: home_folder / 'source')
install_subdir('runtime', exclude_directories: 'library', install_dir: home_folder / 'source')
install_subdir('targets', exclude_directories: '__pycache__', install_dir: home_folder / 'source')
run_command('ln', '-sfn', meson.project_source_root(), uninstalled_home / 'source', check: true)

if get_option('tests').allowed()
  subdir('tests')
endif
if get_option('fuzz')
  subdir('tests/fuzz')
endif
