# The GL loader, included as <glad/gl.h>. glad writes include/ and src/ folders, but a target's
# outputs must lie side by side.
glad_extensions = ['GL_KHR_debug', 'GL_EXT_color_buffer_float', 'GL_EXT_float_blend',
  'GL_EXT_sRGB_write_control', 'GL_OES_texture_float_linear']
glad_sources = custom_target('glad',
  output: ['gl.h', 'gl.c'],
  command: [
    'sh', '-ec',
    '''"$1" --quiet --reproducible --merge --api "$5" --extensions "$2" --out-path "$3" c
       cp "$3/include/glad/gl.h" "$3/src/gl.c" "$4"
       cp -r "$3/include/KHR" "$4"'''.replace('\n', ';'),
    'glad', find_program('/usr/bin/glad', 'glad'), ','.join(glad_extensions), '@PRIVATE_DIR@',
    '@OUTDIR@', 'gl:core=3.3,gles2=3.0',
  ],
)
glad_includes = include_directories('.')
