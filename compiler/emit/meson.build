emit_sources = files(
  'c_expression.c',
  'c_extern.c',
  'c_function.c',
  'c_live.c',
  'c_shader.c',
  'c_type.c',
  'c_variable.c',
  'emit.c',
  'expression.c',
  'glsl.c',
  'names.c',
  'statement.c',
)
