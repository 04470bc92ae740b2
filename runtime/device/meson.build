device_sources = files(
  'buffer.c',
  'device.c',
  'framebuffer.c',
  'host.c',
  'object.c',
  'program.c',
  'texture.c',
)
if target == 'web'
  device_sources += files('web/loader.c')
endif
