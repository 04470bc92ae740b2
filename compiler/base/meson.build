base_sources = files(
  'arena.c', 'diagnostic.c', 'list.c', 'path.c', 'source.c', 'table.c', 'text.c', 'utf8.c',
)
