#pragma once

#include "check/checker.h"

Ir *map_entry(Checker *c, Ir *map, const Node *node);
void hold_entry(Checker *c, Ir *entry, IrList *before); // so that it stays its key's
void begin_map_loop(Checker *c, const Node *pattern, Ir *subject, Ir *loop, IrList *before,
                    IrList *copies);
