assets_sources = files()
