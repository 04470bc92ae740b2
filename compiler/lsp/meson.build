lsp_sources = files()
