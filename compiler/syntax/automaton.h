// The LALR automaton that Lemon makes from grammar.y, which also defines these functions.
//
// It is only ever given tokens that it accepts, so Lemon's own error handling never runs, and at
// a syntax error the automaton still stands just before the bad token.
#pragma once

#include "syntax/build.h"

typedef struct yyParser Automaton;

size_t automaton_size(void);
Automaton *automaton_create(void *memory, Builder *builder);
bool automaton_accepts(const Automaton *automaton, int token_kind);
void automaton_push(Automaton *automaton, const Token *token);

// How many symbols are on its stack.
int automaton_depth(const Automaton *automaton);
// Drops the last, and gives its kind if it was a token, or else ERROR.
int automaton_pop(Automaton *automaton);
