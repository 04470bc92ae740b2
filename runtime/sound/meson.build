sound_sources = files('convert.c', 'file.c', 'mixer.c', 'music.c', 'sound.c')
