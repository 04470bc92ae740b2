core_sources = files()
