image_sources = files('exif.c', 'image.c', 'srgb.c', 'texels.c')
stb_sources = files('stb/decode.c', 'stb/encode.c')
image_sources += is_shipped ? stb_sources : files('system/decode.c', 'system/encode.c', 'system/png.c')
