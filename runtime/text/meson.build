if not import('fs').is_file(get_option('font'))
  error('there is no font at', get_option('font'), '- install fonts-dejavu-core, or set -Dfont=FILE')
endif
font_path = configuration_data()
font_path.set_quoted('SSC_FONT_PATH', get_option('font'))
font_path.set('SSC_FONT_SIZE', import('fs').size(get_option('font')))
configure_file(output: 'font_path.h', configuration: font_path)

text_sources = files('accents.c', 'atlas.c', 'default_font.c', 'font.c', 'layout.c')
text_sources += custom_target(
  input: 'accents_to_c.py',
  output: 'accent_tables.h',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
)
