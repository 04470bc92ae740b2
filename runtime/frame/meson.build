frame_sources = files('capture.c', 'controls.c', 'frame.c', 'window.c')
