ir_sources = files('ir.c', 'type.c')
