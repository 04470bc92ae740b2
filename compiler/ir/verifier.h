// What the verifier's files share.
#pragma once

#include "ir/kinds.h"
#include "ir/lowered.h"
#include "ir/verify.h"

typedef struct {
    Program *program;
    unsigned rules;
    Trees tree; // that is being checked
    const Function *function;

    const Ir *culprit; // of the first breach
    const char *breach;
} Verifier;

// Notes a breach unless the rule holds, and gives `holds`.
bool require(Verifier *v, const Ir *node, bool holds, const char *rule);

// verify_types.c: a node against its operands, which are sound.
void verify_types(Verifier *v, const Ir *node);

// verify_scopes.c: each use of a variable against its declaration, and each jump against its loop.
typedef struct Scopes Scopes;
Scopes *scopes_create(Verifier *v);
void verify_scopes(Scopes *scopes, const Ir *body);

// verify_steady.c
void verify_announcements(Verifier *v, const Lowered *lowered);
