gpu_sources = files()
