# The GL loader, included as <glad/gl.h>. glad writes include/ and src/ folders, but a target's
# outputs must lie side by side.
glad_extensions = ['GL_KHR_debug', 'GL_EXT_color_buffer_float', 'GL_EXT_float_blend',
  'GL_EXT_sRGB_write_control', 'GL_OES_texture_float_linear', 'GL_ARB_compute_shader',
  'GL_ARB_shader_image_load_store', 'GL_ARB_shader_storage_buffer_object']

# On the web each pointer to a function becomes an import, and platform/web/gl.c is the loader.
glad_files = custom_target('glad',
  output: ['gl.h', 'gl.c'],
  command: [
    'sh', '-ec',
    '''"$1" --quiet --reproducible --merge --api "$5" --extensions "$2" --out-path "$3" c
       sed -E -f "$6" "$3/include/glad/gl.h" > "$4/gl.h"
       cp "$3/src/gl.c" "$4"
       cp -r "$3/include/KHR" "$4"'''.replace('\n', ';'),
    'glad', find_program('/usr/bin/glad', 'glad'), ','.join(glad_extensions), '@PRIVATE_DIR@',
    '@OUTDIR@', 'gl:core=3.3,gles2=3.0', target == 'web' ? files('as_imports.sed') : '/dev/null',
  ],
)
glad_header = glad_files[0]
glad_sources = target == 'web' ? glad_header : glad_files
glad_includes = include_directories('.')
