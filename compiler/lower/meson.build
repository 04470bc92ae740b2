lower_sources = files()
