syntax_sources = files()
