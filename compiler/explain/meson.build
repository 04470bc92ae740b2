explain_sources = files('batches.c', 'crossings.c', 'explain.c', 'stages.c')
