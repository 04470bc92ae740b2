platform_sources = files(
  'sdl/audio.c',
  'sdl/events.c',
  'sdl/gamepad.c',
  'sdl/gl.c',
  'sdl/keys.c',
  'sdl/loop.c',
  'sdl/music.c',
  'sdl/resample.c',
  'sdl/sound.c',
  'sdl/sound_file.c',
  'sdl/window.c',
)
