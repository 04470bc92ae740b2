if target == 'web'
  platform_sources = files('web/audio.c', 'web/events.c', 'web/gl.c', 'web/loop.c', 'web/window.c')
  page_modules = []
  foreach name : ['memory', 'host', 'system', 'webgl', 'canvas', 'events', 'sound', 'start']
    page_modules += 'web/page' / name + '.js'
  endforeach
  custom_target('page.html',
    input: ['web/join_page.py', 'web/page/page.html', page_modules],
    output: 'page.html',
    command: [find_program('python3'), '@INPUT0@', '@OUTPUT@', files('web/page/page.html', page_modules)],
    build_by_default: true,
  )
else
  platform_sources = files(
    'sdl/audio.c', 'sdl/convert.c', 'sdl/events.c', 'sdl/gamepad.c', 'sdl/gl.c', 'sdl/keys.c',
    'sdl/loop.c', 'sdl/music.c', 'sdl/resample.c', 'sdl/sound.c', 'sdl/sound_file.c', 'sdl/window.c',
  )
endif
