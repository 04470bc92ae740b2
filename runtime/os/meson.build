# Under live reload, the user's C functions must win over those of the same name in the host's many
# libraries. The sanitizers forbid that.
own_names_first = get_option('b_sanitize') == 'none' ? 'RTLD_DEEPBIND' : '0'

os_library = static_library('os',
  'posix/clock.c', 'posix/file.c', 'posix/listing.c', 'posix/live.c', 'posix/process.c',
  'posix/text.c', 'posix/write.c',
  include_directories: runtime_includes,
  c_args: ['-DSSC_OWN_NAMES_FIRST=' + own_names_first, '-fno-semantic-interposition'],
  pic: true,
)
