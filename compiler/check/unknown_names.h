#pragma once

#include "check/checker.h"

void report_unknown_name(Checker *c, Name name, bool is_type);
void excuse_unknown_name(Checker *c, const char *name); // another error explains it

// The nearest of the names that are offered to it.
typedef struct {
    const char *wanted, *best;
    int distance;
} Suggestion;
void suggestion_offer(Suggestion *suggestion, const char *name);
bool suggestion_help(Checker *c, Diagnostic *error, const Suggestion *suggestion);
