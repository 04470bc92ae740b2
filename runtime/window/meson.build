window_sources = files('loop.c', 'orbit.c', 'window.c')
