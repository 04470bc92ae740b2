sound_sources = files()
