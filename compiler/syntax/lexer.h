// Splits text into tokens by their spelling alone. The lexer has no state and reports nothing, so
// looking ahead is just another call. context.h then settles what depends on the surroundings.
#pragma once

#include <stdbool.h>

#include "syntax/grammar.h"

typedef struct {
    unsigned char kind; // a TOKEN_ constant of grammar.h, or 0 for no token
    bool follows_space, starts_line;
    int start, end;
    int indent;        // of its line, with a tab stop every 8 columns
    int documentation; // how far before `start` its `##` lines begin, or 0
} Token;

// The token after `previous`, which is zeroed at the start. The text ends at its first NUL.
Token lex(const char *text, const Token *previous);
