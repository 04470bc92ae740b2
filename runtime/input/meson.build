input_sources = files('gamepad.c', 'input.c', 'replay.c', 'script.c', 'timing.c', 'touch.c')
