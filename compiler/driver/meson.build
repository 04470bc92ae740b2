pkg_config = find_program('pkg-config')

link_table = ''
foreach part, packages : runtime_parts
  flags = run_command(pkg_config, '--libs', packages, check: true).stdout().strip()
  link_table += '{"@0@", "@1@"}, '.format(part, flags)
endforeach
link_table += '{"compute", "@0@"}, '.format(' '.join(openmp_link_flags))

prefix = get_option('prefix')
home_from_bin = run_command('realpath', '--canonicalize-missing', '--no-symlinks',
  '--relative-to', prefix / get_option('bindir'), prefix / home_folder, check: true).stdout().strip()

# A sanitized runtime needs programs with the same sanitizers, from the same compiler.
sanitizers = get_option('b_sanitize')
sanitizer_flags = sanitizers == 'none' ? '' : '-O1 -g -fsanitize=' + sanitizers
default_cc = sanitizers == 'none' ? 'cc' : cc.cmd_array()[-1]

quick_linker = cc.get_supported_link_arguments('-fuse-ld=gold')

driver_configuration = configuration_data()
driver_configuration.set_quoted('SSC_VERSION', meson.project_version())
driver_configuration.set_quoted('SSC_HOME_FROM_BIN', home_from_bin)
driver_configuration.set_quoted('SSC_DEFAULT_CC', default_cc)
driver_configuration.set_quoted('SSC_SANITIZER_FLAGS', sanitizer_flags)
driver_configuration.set_quoted('SSC_LINKER_FLAGS', ' '.join(quick_linker))
driver_configuration.set_quoted('SSC_PYTHON', find_program('/usr/bin/python3', 'python3').full_path())
driver_configuration.set_quoted('SSC_FONT', get_option('font'))
driver_configuration.set('SSC_LINK_TABLE', link_table)
configure_file(output: 'configuration.h', configuration: driver_configuration)

driver_sources = files(
  'asset_table.c', 'asset_use.c', 'cache.c', 'commands.c', 'depfile.c', 'embed.c', 'file_kind.c',
  'foreign.c', 'home.c', 'job.c', 'kit.c', 'main.c', 'objects.c', 'output.c', 'pack.c', 'page.c',
  'plan.c', 'process.c', 'target.c', 'toolchain.c', 'watch.c', 'watcher.c',
  '../../runtime/assets/walk.c', '../../runtime/os/posix/listing.c',
)
# Static, because loading one more shared library would slow every start of ssc.
driver_dependencies = [dependency('jansson', static: true)]

install_man('shell/ssc.1')
install_data('shell/ssc.bash',
  rename: 'ssc',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
