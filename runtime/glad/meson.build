# The GL loader, included as <glad/gl.h>. glad writes include/ and src/ folders, but a target's
# outputs must lie side by side.
glad_sources = custom_target('glad',
  output: ['gl.h', 'gl.c'],
  command: [
    'sh', '-ec',
    '''"$1" --quiet --reproducible --api gl:core=3.3 --extensions "$2" --out-path "$3" c
       cp "$3/include/glad/gl.h" "$3/src/gl.c" "$4"
       cp -r "$3/include/KHR" "$4"'''.replace('\n', ';'),
    'glad', find_program('/usr/bin/glad', 'glad'), 'GL_KHR_debug', '@PRIVATE_DIR@', '@OUTDIR@',
  ],
)
glad_includes = include_directories('.')
