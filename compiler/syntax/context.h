// The rules that decide what a token means from its spacing and its surroundings, such as whether
// `<` compares or opens a quote. They keep the grammar LALR(1). lang-spec/syntax.md states them.
#pragma once

#include "syntax/automaton.h"

// An open bracket, or the file itself.
typedef struct {
    Token opener;
    int stack_depth;        // the automaton's, with the opener on top
    int expression_indent;  // of the line where the latest row of terms began
    unsigned char heads;    // the keyword whose header this is, as in `if (…)` or `def f(…)`
    bool awaits_parameters; // between `def` and its `(`
    bool awaits_body;       // between those parameters and the `=` or `;` after them
    bool awaits_variants;   // between `enum` and its first `{`
} Bracket;

typedef struct {
    Builder *builder;
    Automaton *automaton;
    int end;
    LIST(Bracket) brackets; // the file first
    Token ahead;            // the next token, as the lexer gave it
    Token previous;         // the last that the automaton took
    bool follows_operand;
    bool starts_statement; // a statement, a branch or a body may start here
    bool continues_row;    // a term here belongs to the `if`, macro or `!` before it
    Token suspect;         // the first opener whose closer seemed, by its indent, to be another's
    Token early_end;       // the latest `>` that closed a quote where it might have compared
} Context;

// For the text from the start of a line up to `end`.
Context context_create(Builder *builder, Automaton *automaton, int start, int end);

// The next token, as the grammar should see it here.
Token context_peek(const Context *context);
// Moves past a token of `context_peek` in the source.
void context_skip(Context *context, const Token *token);
// Gives the automaton a token that it accepts.
void context_push(Context *context, const Token *token);
// Drops the automaton's last symbol, in recovery from an error.
void context_pop(Context *context);

// Whether a term on a new line is indented too little to be an argument of the line above, or
// the value of its `return`.
bool context_ends_row(const Context *context, const Token *token);

bool is_keyword(int kind);
bool starts_declaration(int kind);
bool is_closer(int kind);
// The token that closes this one, or 0 if it is no opener. The file's "opener" is closed by END.
int closer_of(int kind);
