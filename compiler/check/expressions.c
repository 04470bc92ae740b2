// The dispatch on each kind of expression, the simplest kinds themselves, and small builders of IR.
#include "check/expressions.h"

#include "check/arguments.h"
#include "check/blocks.h"
#include "check/calls.h"
#include "check/control.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/escapes.h"
#include "check/function_values.h"
#include "check/functions.h"
#include "check/members.h"
#include "check/operators.h"
#include "check/overloads.h"
#include "check/passes.h"
#include "check/patterns.h"
#include "check/places.h"
#include "check/quotes.h"
#include "check/scope.h"
#include "check/type_limits.h"
#include "check/types.h"
#include "check/unknown_names.h"
#include "ir/walk.h"

Ir *unit_value(Checker *c, Span span) {
    return ir_create(c->program, IR_ZERO, c->types->unit, span);
}

Ir *string_value(Checker *c, const char *bytes, int length, Span span) {
    Ir *value = ir_create(c->program, IR_STRING, c->types->string, span);
    value->string.bytes = bytes;
    value->string.length = length;
    return value;
}

Ir *discarded(Checker *c, Ir *value) {
    if (type_is_empty(value->type)) return value;
    return ir_unary(c->program, IR_BLOCK, c->types->unit, value->span, value);
}

Ir *hold(Checker *c, IrList *before, const char *name, Ir *value) {
    if (value->type->kind == TYPE_NEVER) {
        PUSH(c->arena, *before, value);
        return ir_create(c->program, IR_ZERO, value->type, value->span);
    }
    Variable *variable =
        variable_create(c->program, c->at.body->function, name, value->type, value->span);
    variable->is_temporary = true;
    PUSH(c->arena, *before, ir_let(c->program, variable, value));
    return ir_variable(c->program, variable, value->span);
}

// A name for a copy of the value, which readers of the generated code will know.
const char *name_for(const Ir *value, const char *otherwise) {
    while (value->kind == IR_CONVERT || value->kind == IR_VERTEX_ELEMENT)
        value = ir_operand(value, 0);
    if (value->kind == IR_VARIABLE) return value->variable->name;
    const char *field = value->kind == IR_FIELD
                            ? ir_operand(value, 0)->type->fields.items[value->integer].name
                            : NULL;
    return field ? field : otherwise;
}

Ir *after(Checker *c, IrList before, Ir *value) {
    if (!before.count) return value;
    Ir *block = ir_create(c->program, IR_BLOCK, value->type, value->span);
    block->operands = before;
    ir_add(c->program, block, value);
    return block;
}

// The IR is a tree, so an expression that is used again is copied. It must declare no variable.
Ir *duplicate(Checker *c, const Ir *value) {
    return ir_copy(c->program, value, NULL, NULL);
}

static bool is_bare_variant(const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIANT && !symbol->declaration->members.count;
}

static Ir *check_name(Checker *c, Name name, Type *expected) {
    Symbol *symbol = find_value(c, &c->at, name.text);
    if (!symbol) {
        report_unknown_name(c, name, false);
        return error_value(c, name.span);
    }
    if (symbol->kind == SYMBOL_VARIABLE) return use_variable(c, symbol, name.span);
    if (!is_bare_variant(symbol)) return function_value(c, name, expected);
    // `if (c) 1 else None` offers the type of the value.
    if (symbol->owner == c->option && expected && !is_option(c, expected) &&
        !type_is_empty(expected))
        expected = option_of(c, expected, name.span);
    Call call = {.name = name, .span = name.span, .names = c->at, .expected = expected};
    return resolve_call(c, &call);
}

// In `Math.sine`, the whole name is unknown, and not `Math`.
static bool is_unknown_dotted_name(Checker *c, const Node *node) {
    const Node *object = node->member.object;
    if (object->kind != NODE_NAME) return false;
    const Symbol *symbol = find_value(c, &c->at, object->name.text);
    if (symbol) return symbol->kind != SYMBOL_VARIABLE && !is_bare_variant(symbol);
    return table_get(&c->namespaces, object->name.text);
}

Ir *check_object(Checker *c, const Node *member) {
    if (!is_unknown_dotted_name(c, member)) return check_value(c, member->member.object, NULL);
    const char *name =
        arena_format(c->arena, "%s.%s", member->member.object->name.text, member->member.name.text);
    report_unknown_name(c, (Name){name, member->span}, false);
    return error_value(c, member->span);
}

static Ir *check_member(Checker *c, const Node *node, Type *expected) {
    Name name = spelled_name(c, node);
    if (name.text) return check_name(c, name, expected);
    return member_of(c, check_object(c, node), node->member.name, node->span);
}

static Ir *check_tuple(Checker *c, const Node *node, Type *expected) {
    expected = without_option(c, expected);
    bool has_hints =
        expected && expected->kind == TYPE_TUPLE && expected->fields.count == node->items.count;
    IrList parts = {0};
    TypeList types = {0};
    bool is_faulty = false;
    for (int i = 0; i < node->items.count; i++) {
        Type *hint = has_hints ? expected->fields.items[i].type : NULL;
        Ir *part = check_value(c, node->items.items[i], hint);
        if (part->type->kind == TYPE_NEVER) return after(c, parts, part);
        if (!hint && stands_for_element(c, part)) part = vertex_element(c, part);
        is_faulty |= is_error(part->type);
        PUSH(c->arena, parts, part);
        PUSH(c->arena, types, part->type);
    }
    if (is_faulty) return error_value(c, node->span);
    return construct(c, limited_type(c, type_tuple(c->types, types), node->span), 0, parts,
                     node->span);
}

static Ir *check_int(Checker *c, const Node *node) {
    Ir *value = ir_int(c->program, node->integer, node->span);
    value->is_wrapped = node->is_wrapped;
    return value;
}

static Ir *check_any_kind(Checker *c, const Node *node, Type *expected) {
    switch (node->kind) {
    case NODE_INT: return check_int(c, node);
    case NODE_FLOAT: return ir_float(c->program, node->real, node->span);
    case NODE_BOOL: return ir_bool(c->program, node->boolean, node->span);
    case NODE_STRING: return string_value(c, node->string.bytes, node->string.length, node->span);
    case NODE_NAME: return check_name(c, node->name, expected);
    case NODE_MEMBER: return check_member(c, node, expected);
    case NODE_PART: return check_part(c, node);
    case NODE_INDEX: return index_of(c, check_value(c, node->index.object, NULL), node);
    case NODE_CALL: return check_call(c, node, expected);
    case NODE_UNARY: return check_unary(c, node);
    case NODE_BINARY: return check_binary(c, node);
    case NODE_ASSIGN: return check_assignment(c, node);
    case NODE_TUPLE: return check_tuple(c, node, expected);
    case NODE_BLOCK: return check_block(c, node->items, node->span, expected);
    case NODE_IF: return check_if(c, node, expected);
    case NODE_WHILE: return check_while(c, node);
    case NODE_FOR: return check_for(c, node);
    case NODE_MATCH: return check_match(c, node, expected);
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_DISCARD: return check_jump(c, node);
    case NODE_RETURN: return check_return(c, node);
    case NODE_FUN: return check_lambda(c, node, expected);
    case NODE_QUOTE: return check_quote(c, node, expected);
    case NODE_ESCAPE: return check_escape(c, node, expected);
    case NODE_MACRO: return check_macro(c, node);
    case NODE_COMPUTE: return check_compute(c, node);
    case NODE_RENDER:
    case NODE_VERTEX:
    case NODE_FRAGMENT: return check_stage(c, node);
    default: return error_value(c, node->span);
    }
}

Ir *check_expression(Checker *c, const Node *node, Type *expected) {
    if (c->depth >= MAX_CHECK_DEPTH)
        error_over_limit(
            c, node->span,
            arena_format(c->arena,
                         "code is nested more than %d deep, counting the functions that it calls",
                         MAX_CHECK_DEPTH),
            "declare each function above the ones that call it");
    if (c->is_over_limit) return error_value(c, node->span);
    c->depth++;
    Ir *value = check_any_kind(c, node, expected);
    c->depth--;
    return value;
}

Ir *require_value(Checker *c, Ir *value) {
    if (value->type->kind != TYPE_VOID) return value;
    Diagnostic *error = error_at(c, value->span, "a value is needed here, but this gives none");
    if (value->kind == IR_CALL && !in_library(value->function->span))
        report_label(c->diagnostics, error, value->function->span, "`%s` has no result",
                     value->function->name);
    if (value->kind == IR_IF)
        report_help(c->diagnostics, error,
                    "an `if` gives a value only if it has an `else`, and both branches give one");
    if (value->kind == IR_ASSIGN) report_help(c->diagnostics, error, "to compare, write `==`");
    return error_value(c, value->span);
}

Ir *check_value(Checker *c, const Node *node, Type *expected) {
    return require_value(c, check_expression(c, node, expected));
}

Ir *check_as(Checker *c, const Node *node, Type *type) {
    return coerce(c, check_expression(c, node, type), type);
}

static bool name_needs_type(Checker *c, const Node *node) {
    Name name = spelled_name(c, node);
    const Symbol *symbol = name.text ? find_value(c, &c->at, name.text) : NULL;
    if (!symbol || symbol->kind == SYMBOL_VARIABLE) return false;
    return !is_bare_variant(symbol) || type_parameters_of(symbol).count;
}

static bool call_needs_type(Checker *c, const Node *node) {
    if (node->call.arguments.count || node->call.type_arguments.count) return false;
    Name name = spelled_name(c, node->call.callee);
    const Symbol *symbol = name.text ? find_value(c, &c->at, name.text) : NULL;
    return symbol && symbol->kind != SYMBOL_VARIABLE && type_parameters_of(symbol).count;
}

// Whether it is better checked after its neighbours, which may tell what is expected of it:
// `None`, `array()`, a function's name, or a `fun` with untyped parameters.
bool needs_expected_type(Checker *c, const Node *node) {
    switch (node->kind) {
    case NODE_NAME:
    case NODE_MEMBER: return name_needs_type(c, node);
    case NODE_CALL: return call_needs_type(c, node);
    case NODE_BLOCK: return node->items.count && needs_expected_type(c, LAST(node->items));
    case NODE_FUN:
        EACH (parameter, node->fun.parameters)
            if (!parameter->field.type) return true;
        return false;
    case NODE_TUPLE:
        EACH (item, node->items)
            if (needs_expected_type(c, item)) return true;
        return false;
    default: return false;
    }
}
