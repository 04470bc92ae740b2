lsp_sources = files(
  'completion.c', 'cursor.c', 'errors.c', 'hover.c', 'protocol.c', 'references.c', 'rename.c',
  'rpc.c', 'server.c', 'signature.c', 'symbols.c', 'workspace.c',
) + [grammar[1]]

install_subdir('editors', install_dir: get_option('datadir') / 'ssc')
