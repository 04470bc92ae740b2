ir_sources = files(
  'interval.c',
  'ir.c',
  'kinds.c',
  'lowered.c',
  'print.c',
  'stage.c',
  'type.c',
  'verify.c',
  'verify_scopes.c',
  'verify_steady.c',
  'verify_types.c',
  'walk.c',
)
