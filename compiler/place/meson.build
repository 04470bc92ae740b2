place_sources = files('place.c', 'sight.c')
