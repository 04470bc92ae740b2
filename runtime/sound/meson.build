sound_sources = files('mixer.c', 'music.c', 'sound.c')
