explain_sources = files('batches.c', 'crossings.c', 'explain.c', 'passes.c', 'stages.c')
