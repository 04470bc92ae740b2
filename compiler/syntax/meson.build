lexer = custom_target(
  input: 'lexer.re',
  output: 'lexer.c',
  command: [find_program('re2c'), '-W', '-Werror', '--no-generation-date', '@INPUT@', '-o', '@OUTPUT@'],
)

# Lemon fails if the grammar has a conflict. grammar.h numbers the tokens.
grammar = custom_target(
  input: 'grammar.y',
  output: ['grammar.c', 'grammar.h'],
  command: [find_program('lemon'), '-q', '-d@OUTDIR@', '@INPUT@'],
)

syntax_sources = [lexer, grammar] + files(
  'build_declaration.c',
  'build_expression.c',
  'build_literal.c',
  'build_type.c',
  'complaint.c',
  'context.c',
  'parser.c',
  'recovery.c',
  'tree.c',
)
