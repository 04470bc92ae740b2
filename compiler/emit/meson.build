emit_sources = files()
