analyze_sources = files()
