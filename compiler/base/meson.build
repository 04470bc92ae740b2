base_sources = files('arena.c', 'list.c', 'table.c', 'text.c')
