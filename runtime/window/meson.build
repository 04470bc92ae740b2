window_sources = files()
