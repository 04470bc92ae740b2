// The rules of the IR, as code. A pass may rely on them, and must leave them true.
#pragma once

#include "ir/compilation.h"

// The rules that hold only once some pass has run, as a set.
typedef enum {
    RULE_EFFECTS = 1,       // a node has the effects of its operands and its callee
    RULE_ANNOUNCEMENTS = 2, // each write to what a refresh reads is announced
    RULE_CAPTURES = 4,      // a function uses only its own variables, its captures and globals
    RULE_INLINING = 8,      // what is always copied in line does not call itself
} Rule;

// Checks the latest form that the compilation has, and reports the first breach as an error.
bool ir_verify(Compilation *compilation, const char *pass, unsigned rules);
