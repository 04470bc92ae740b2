platform_sources = files('sdl/gl.c', 'sdl/window.c')
