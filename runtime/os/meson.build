# Under live reload, the user's C functions must win over those of the same name in the host's many
# libraries. The sanitizers forbid that.
own_names_first = get_option('b_sanitize') == 'none' ? 'RTLD_DEEPBIND' : '0'

posix_sources = files(
  'posix/clock.c', 'posix/file.c', 'posix/listing.c', 'posix/live.c', 'posix/process.c',
  'posix/text.c', 'posix/ticker.c', 'posix/write.c',
)
os_sources = {
  'native': posix_sources,
  'linux': posix_sources,
  'windows': files(
    'plain/numbers.c', 'posix/listing.c', 'windows/file.c', 'windows/process.c', 'windows/text.c',
    'windows/ticker.c',
  ),
  'web': files(
    'plain/numbers.c', 'web/collector.c', 'web/file.c', 'web/jump.c', 'web/process.c', 'web/text.c',
  ),
}

os_library = static_library('os', os_sources[target], 'plain/cores.c',
  include_directories: runtime_includes,
  c_args: ['-DSSC_OWN_NAMES_FIRST=' + own_names_first, has_openmp ? '-fopenmp' : []],
  pic: not is_shipped,
)
