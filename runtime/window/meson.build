window_sources = files('capture.c', 'loop.c', 'window.c')
