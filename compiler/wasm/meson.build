wasm_sources = files('code.c', 'keep.c', 'module.c', 'roots.c')
