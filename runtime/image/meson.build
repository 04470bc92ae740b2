image_sources = files('decode.c', 'exif.c', 'image.c', 'png.c', 'srgb.c', 'texels.c')
