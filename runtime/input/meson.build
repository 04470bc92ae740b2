input_sources = files()
