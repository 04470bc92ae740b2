assets_sources = files('asset.c', 'folder.c', 'no_embedded_files.c', 'plain_text.c', 'walk.c')
