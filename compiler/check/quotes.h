#pragma once

#include "check/checker.h"

Ir *check_quote(Checker *c, const Node *node, Type *expected);
Ir *quote_argument(Checker *c, const Node *node, Type *parameter);
Ir *check_stage(Checker *c, const Node *node);
