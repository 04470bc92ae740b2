input_sources = files('gamepad.c', 'input.c', 'keys.c', 'replay.c', 'script.c', 'timing.c')
