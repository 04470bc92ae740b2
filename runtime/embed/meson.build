embed_sources = files('library.c', 'library_gl.c')
