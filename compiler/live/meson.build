live_sources = files('fingerprint.c', 'live.c')
