// Code and functions do not convert. But one that is written on the spot can be made to give Float,
// once its neighbours show that Int was too narrow a guess.
#include "check/widen.h"

#include "check/convert.h"
#include "check/expressions.h"
#include "check/overloads.h"
#include "check/quote.h"

// A `fun` is checked twice for each `fun` around it that is, so their nesting is bounded.
enum { MOST_NESTED_FUNS = 4 };

static bool is_wider_number(Checker *c, Type *wide, Type *narrow) {
    bool is_number = wide == c->types->real || wide->kind == TYPE_VECTOR;
    bool is_whole = narrow == c->types->integer || narrow->kind == TYPE_VECTOR;
    return is_number && is_whole && wide != narrow && converts(c, narrow, wide);
}

bool is_wider_code(Checker *c, const Type *wide, const Type *narrow) {
    return is_code(wide) && wide->kind == narrow->kind &&
           is_wider_number(c, wide->element, narrow->element);
}

static bool widen_open_quote(Checker *c, int number, Type *result) {
    EACH (quote, c->at.splice->quotes) {
        if (quote->number != number) continue;
        quote->body = coerce(c, quote->body, result);
        return true;
    }
    return false;
}

static bool widen_parts(Checker *c, Ir *value, Type *type) {
    switch (value->kind) {
    case IR_INT: return c->at.splice && widen_open_quote(c, value->integer, type->element);
    case IR_BLOCK: return widen_quotes(c, LAST(value->operands), type);
    case IR_IF:
        return widen_quotes(c, ir_operand(value, 1), type) &&
               widen_quotes(c, ir_operand(value, 2), type);
    case IR_FUNCTION:
    case IR_SHADER_CODE:
        value->function->body = coerce(c, value->function->body, type->element);
        value->function->result = type->element;
        return true;
    default: return false;
    }
}

bool widen_quotes(Checker *c, Ir *value, Type *type) {
    if (value->type->kind == TYPE_NEVER) return true;
    if (!is_wider_code(c, type, value->type) || !widen_parts(c, value, type)) return false;
    value->type = type;
    return true;
}

typedef struct {
    int funs; // around the node
    bool is_repeatable;
} RepeatScan;

// Checking an escape or a macro adds code to the quotes around it, which must happen only once.
static void scan_repeatable(void *context, Node *node) {
    RepeatScan *scan = context;
    scan->funs += node->kind == NODE_FUN;
    if (node->kind == NODE_ESCAPE || node->kind == NODE_MACRO || scan->funs >= MOST_NESTED_FUNS ||
        (node->kind == NODE_QUOTE && node->quote.is_open))
        scan->is_repeatable = false;
    if (scan->is_repeatable) node_each_child(node, scan_repeatable, scan);
    scan->funs -= node->kind == NODE_FUN;
}

static bool can_check_again(const Node *node) {
    RepeatScan scan = {.is_repeatable = true};
    node_each_child(node, scan_repeatable, &scan);
    return scan.is_repeatable;
}

// Converts the argument that made a function's result `narrow`, and gives the new hint, or NULL.
static Type *widen_source(Checker *c, Call *call, int function, Type *narrow, Type *wide) {
    for (int i = 0; i < call->arguments.count; i++) {
        Argument *argument = &call->arguments.items[i];
        Ir *value = argument->value;
        if (!value || value->type != narrow) continue;
        argument->value = ir_create(c->program, IR_ZERO, wide, value->span);
        Type *hint = argument_hint(c, call, function, true);
        bool is_source = hint && hint->kind == TYPE_FUNCTION && hint->element == wide;
        argument->value = is_source ? coerce(c, value, wide) : value;
        if (is_source) return hint;
    }
    return NULL;
}

Ir *check_waiting_argument(Checker *c, Call *call, int argument, Type *hint) {
    const Node *node = call->arguments.items[argument].node;
    int error_count = c->diagnostics->errors.count;
    Ir *value = check_value(c, node, hint);
    if (!hint || hint->kind != TYPE_FUNCTION || value->type->kind != TYPE_FUNCTION) return value;
    Type *narrow = hint->element, *wide = value->type->element;
    if (narrow == wide || is_error(narrow) || !converts(c, narrow, wide) ||
        c->diagnostics->errors.count > error_count || !can_check_again(node))
        return value;
    hint = widen_source(c, call, argument, narrow, wide);
    return hint ? check_value(c, node, hint) : value;
}
