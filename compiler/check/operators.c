// Operators are calls of functions with their names, except `&&`, `||`, `..` and `!` on code.
#include "check/operators.h"

#include "check/calls.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/escapes.h"
#include "check/expressions.h"
#include "check/overloads.h"

// A chain is cut into variables this often, so that the IR stays shallow however long it is.
enum { TERMS_PER_VARIABLE = 32 };

static Ir *call_operator(Checker *c, Name symbol, Span span, Argument *arguments, int count) {
    Call call = {.name = symbol,
                 .span = span,
                 .names = c->at,
                 .arguments = {arguments, count, count},
                 .is_operator = true};
    return resolve_call(c, &call);
}

Ir *apply_operator(Checker *c, Name symbol, Span span, Argument left, Argument right) {
    Argument arguments[] = {left, right};
    return call_operator(c, symbol, span, arguments, 2);
}

Ir *check_unary(Checker *c, const Node *node) {
    Name symbol = node->operation.symbol;
    Argument operand = {.value = check_value(c, node->operation.right, NULL)};

    if (same_text(symbol.text, "!") && is_code(operand.value->type))
        return run_code(c, operand.value, node->span);
    if (same_text(symbol.text, "~")) symbol.text = "!";
    return call_operator(c, symbol, node->span, &operand, 1);
}

static Ir *check_logical(Checker *c, const Node *node, IrKind kind, Argument left) {
    Type *boolean = c->types->boolean;
    Ir *first = left.value ? coerce(c, left.value, boolean) : check_as(c, left.node, boolean);
    return ir_binary(c->program, kind, boolean, node->span, first,
                     check_as(c, node->operation.right, boolean));
}

static Ir *check_operation(Checker *c, const Node *node, Argument left) {
    Name symbol = node->operation.symbol;
    if (same_text(symbol.text, "&&")) return check_logical(c, node, IR_AND, left);
    if (same_text(symbol.text, "||")) return check_logical(c, node, IR_OR, left);
    if (same_text(symbol.text, "..")) {
        Diagnostic *error = error_at(c, node->span, "a range is not a value");
        report_help(c->diagnostics, error,
                    "it stands only in a loop, `for (i in a..b)`; `slice(items, a, b)` takes part "
                    "of an array");
        return error_value(c, node->span);
    }
    Ir *value =
        apply_operator(c, symbol, node->span, left, (Argument){.node = node->operation.right});
    value->is_bracketed = node->is_bracketed;
    return value;
}

Ir *check_binary(Checker *c, const Node *node) {
    if (node->operation.left->kind != NODE_BINARY)
        return check_operation(c, node, (Argument){.node = node->operation.left});
    LIST(const Node *) spine = {0};
    for (; node->kind == NODE_BINARY; node = node->operation.left)
        PUSH(c->arena, spine, node);
    IrList partial = {0};
    Argument left = {.node = node};
    for (int terms = 1; terms <= spine.count; terms++) {
        node = spine.items[spine.count - terms];
        left = (Argument){.node = node, .value = check_operation(c, node, left)};
        if (terms == spine.count) break;
        left.value = require_value(c, left.value);
        if (terms % TERMS_PER_VARIABLE == 0) left.value = hold(c, &partial, "so_far", left.value);
    }
    return after(c, partial, left.value);
}
