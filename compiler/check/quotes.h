#pragma once

#include "check/checker.h"

Ir *check_quote(Checker *c, const Node *node, Type *expected);
Ir *quote_argument(Checker *c, const Node *node, Type *parameter);
Ir *check_stage(Checker *c, const Node *node);

Body *shader_body(Checker *c, Stage stage, Span span, Type *hint);

// The caller leaves it by going back to its `outside`.
Quote *enter_quote(Checker *c, Body *body);
