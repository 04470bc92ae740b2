profile_sources = target == 'web' ? [] : files('report.c', 'sample.c')
