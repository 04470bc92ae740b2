// What quotes and the escapes inside them know of each other.
#pragma once

#include "check/checker.h"

struct Quote {
    Context outside;
    Function *function;
    int depth;      // 1 for an outermost quote
    IrList escapes; // run just before the quote is evaluated
};

struct OpenQuote {
    OpenSplice *splice;
    int number;
    Ir *body;
};

// An escape inside open code, which runs only if that code is chosen.
typedef struct {
    Ir *node; // an IR_CHOOSE, still without operands
    const OpenQuote *quote;
    Ir *value;
} Guard;

struct OpenSplice {
    Context site;
    int depth; // of the quote before which the choice is made
    LIST(OpenQuote *) quotes;
    LIST(Guard) guards;
};

static inline int depth_of(const Context *context) {
    return context->quote ? context->quote->depth : 0;
}

static inline bool is_shader(const Quote *quote) {
    return quote && quote->function->kind == FUNCTION_SHADER;
}
