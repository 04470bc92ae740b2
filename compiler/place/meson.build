place_sources = files()
