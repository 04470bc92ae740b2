window_sources = files('capture.c', 'loop.c', 'orbit.c', 'window.c')
