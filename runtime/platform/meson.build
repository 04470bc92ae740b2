platform_sources = files(
  'sdl/events.c',
  'sdl/gamepad.c',
  'sdl/gl.c',
  'sdl/keys.c',
  'sdl/loop.c',
  'sdl/window.c',
)
