if not import('fs').is_file(get_option('font'))
  error('there is no font at', get_option('font'), '- install fonts-dejavu-core, or set -Dfont=FILE')
endif
font_path = configuration_data()
font_path.set_quoted('SSC_FONT_PATH', get_option('font'))
configure_file(output: 'font_path.h', configuration: font_path)

text_sources = files('atlas.c', 'default_font.c', 'font.c', 'layout.c')
