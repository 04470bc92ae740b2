// What can be written, and assignment. A place is a variable, an array's element, or a part of one.
#include "check/places.h"

#include "check/calls.h"
#include "check/convert.h"
#include "check/entries.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/members.h"
#include "check/operators.h"
#include "check/overloads.h"
#include "check/scope.h"
#include "check/type_limits.h"
#include "check/unknown_names.h"
#include "check/visibility.h"
#include "ir/walk.h"

bool is_plain(const Ir *value) {
    while (value->kind == IR_FIELD || value->kind == IR_SWIZZLE || value->kind == IR_CONVERT)
        value = ir_operand(value, 0);
    return ir_is_literal(value) || value->kind == IR_VARIABLE;
}

static bool may_change_something(const Ir *node) {
    if (node->kind == IR_CALL) return !(node->function->builtin && node->function->builtin->pure);
    return node->kind == IR_APPLY || node->kind > IR_OR;
}

static bool is_quiet(const Ir *value) {
    return !ir_any(value, may_change_something);
}

// The variable that a written place starts from, or NULL.
Symbol *root_variable(Checker *c, const Node *place) {
    for (;;) {
        Name name = spelled_name(c, place);
        if (name.text) return find_value(c, &c->at, name.text);
        if (place->kind == NODE_MEMBER)
            place = place->member.object;
        else if (place->kind == NODE_PART)
            place = place->part.tuple;
        else if (place->kind == NODE_INDEX)
            place = place->index.object;
        else
            return NULL;
    }
}

// Whether the place is the variable's own storage, and not that of an array that it refers to.
static bool is_inside(const Ir *root, const Symbol *symbol) {
    const Ir *own = ir_place_root(symbol->value);
    if (own->kind != root->kind) return false;
    return root->kind == IR_VARIABLE
               ? own->variable == root->variable
               : ir_operand(root, 0)->kind == IR_VARIABLE &&
                     ir_operand(root, 0)->variable == ir_operand(own, 0)->variable;
}

static bool refuse_read_only(Checker *c, const Ir *root, const Node *node) {
    const Symbol *symbol = node ? root_variable(c, node) : NULL;
    if (!symbol || !symbol->read_only || !symbol->value || !is_inside(root, symbol)) return false;
    Diagnostic *error = error_at(c, node->span, "`%s` cannot be changed", symbol->name.text);
    report_help(c->diagnostics, error, "%s", symbol->read_only);
    return true;
}

static bool check_root(Checker *c, const Ir *root, const Node *node, Span span) {
    if (is_error(root->type)) return false;
    if (root->kind == IR_VERTEX_ELEMENT) {
        Diagnostic *error = error_at(c, span, "an array has no parts of its own to change");
        report_help(
            c->diagnostics, error,
            "on the host, pick an element with `[…]`; in a shader, copy it with `var` first");
        return false;
    }
    bool is_named = root->kind == IR_VARIABLE && node && root_variable(c, node);
    if (is_named || root->kind == IR_INDEX) return !refuse_read_only(c, root, node);
    Diagnostic *error = error_at(c, span, "this is a value, not a place that can be changed");
    report_help(c->diagnostics, error,
                "a variable, an element of an array or map, or a part of one can be");
    return false;
}

static bool check_swizzle(Checker *c, const Ir *place) {
    if (place->kind == IR_INDEX && ir_operand(place, 0)->kind == IR_SWIZZLE) {
        error_at(c, place->span, "an index of a swizzle cannot be changed");
        return false;
    }
    for (int i = 0; place->kind == IR_SWIZZLE && i < place->swizzle.count; i++) {
        if (!memchr(place->swizzle.parts, place->swizzle.parts[i], i)) continue;
        error_at(c, place->span, "a swizzle that names a part twice cannot be changed");
        return false;
    }
    return true;
}

// An entry of a map is a place at the end of a block. This moves the rest of the block out.
static Ir *open_blocks(Checker *c, Ir *place, IrList *before) {
    if (place->kind == IR_BLOCK && place->operands.count > 1 &&
        LAST(place->operands)->kind == IR_INDEX) {
        for (int i = 0; i + 1 < place->operands.count; i++)
            PUSH(c->arena, *before, ir_operand(place, i));
        return LAST(place->operands);
    }
    if (ir_place_root(place) != place)
        place->operands.items[0] = open_blocks(c, ir_operand(place, 0), before);
    return place;
}

// Evaluates the place's array and indices ahead. If `is_calm`, nothing changes between its uses.
static void pin(Checker *c, Ir *place, IrList *before, bool is_calm) {
    if (place->kind == IR_VARIABLE || place->is_loop_element || place->is_entry) return;
    Ir **operands = place->operands.items;
    if (ir_place_root(place) != place)
        pin(c, operands[0], before, is_calm);
    else if (!is_calm || !is_plain(operands[0]))
        operands[0] = hold(c, before, "array", operands[0]);
    if (place->kind == IR_INDEX && operands[1]->kind != IR_INT &&
        !(is_calm && is_plain(operands[1])))
        operands[1] = hold(c, before, "index", operands[1]);
}

Ir *writable_place(Checker *c, Ir *value, const Node *node, IrList *before, bool is_reused) {
    Ir *place = open_blocks(c, without_reading(value), before);
    Ir *root = ir_place_root(place);
    if (is_error(place->type) || !check_root(c, root, node, place->span) ||
        !check_swizzle(c, place))
        return NULL;
    if (root->kind == IR_VARIABLE) root->variable->is_mutated = true;
    if (root->is_entry) hold_entry(c, root, before);
    if (is_reused) pin(c, place, before, false);
    return place;
}

static Ir *assign(Checker *c, IrList before, Ir *place, Ir *value, Span span) {
    return after(c, before,
                 ir_binary(c->program, IR_ASSIGN, c->types->unit, span, place,
                           coerce(c, value, place->type)));
}

static Ir *check_compound(Checker *c, const Node *node, Ir *place, IrList before) {
    Ir *right = check_value(c, node->operation.right, NULL);
    pin(c, place, &before, is_quiet(right) && is_quiet(place));
    Argument old = {.value = read_stored(c, duplicate(c, place))};
    Ir *value =
        apply_operator(c, node->operation.symbol, node->span, old, (Argument){.value = right});
    if (converts(c, value->type, place->type)) return assign(c, before, place, value, node->span);
    Diagnostic *error =
        error_at(c, node->span, "`%s=` gives %s here, but must give %s",
                 node->operation.symbol.text, describe(c, value->type), describe(c, place->type));
    if (value->type == c->types->real)
        report_help(c->diagnostics, error,
                    "start it as a Float, as in `var x = 0.0`; to divide whole numbers, use `//=`");
    return unit_value(c, node->span);
}

// What stands before `=`: a place, or a key that a map may still lack.
typedef struct {
    Ir *place; // or the map; NULL if it is faulty
    Ir *key;
    IrList before;
    Type *type;
} Target;

static Target check_target(Checker *c, const Node *node, bool may_add_key) {
    Ir *value = NULL;
    if (node->kind == NODE_INDEX) {
        Ir *object = check_value(c, node->index.object, NULL);
        TypeList entry = object->type->arguments;
        if (object->type->is_map && may_add_key)
            return (Target){.place = object,
                            .key = check_as(c, node->index.index, entry.items[0]),
                            .type = entry.items[1]};
        value = index_of(c, object, node);
    } else {
        value = check_expression(c, node, c->types->error);
        const Symbol *symbol = node->kind == NODE_NAME ? root_variable(c, node) : NULL;
        if (symbol && symbol->kind != SYMBOL_VARIABLE) value = unit_value(c, node->span);
    }
    Target target = {0};
    target.place = writable_place(c, value, node, &target.before, false);
    target.type = target.place ? target.place->type : c->types->error;
    return target;
}

static void report_misfit(Checker *c, const Target *target, const Ir *value) {
    Diagnostic *error = report_mismatch(c, value, type_when_read(target->type));
    if (target->key || target->place->kind != IR_VARIABLE) return;
    const Variable *variable = target->place->variable;
    if (in_library(variable->span)) return;
    report_label(c->diagnostics, error, variable->span, "`%s` is %s from here on", variable->name,
                 describe(c, target->type));
    if (target->type == c->types->integer && value->type == c->types->real)
        report_help(c->diagnostics, error,
                    "start it as a Float, as in `var %s = 0.0`, or convert this with `int(…)`",
                    variable->name);
}

static Ir *store(Checker *c, const Target *target, Ir *value, Span span) {
    if (!target->place) return unit_value(c, span);
    if (conversion_cost(c, value->type, target->type, element_rule(c) != ELEMENTS_NEVER) ==
        NO_CONVERSION) {
        report_misfit(c, target, value);
        return unit_value(c, span);
    }
    if (!target->key) return assign(c, target->before, target->place, value, span);
    Ir *operands[] = {target->place, target->key, coerce(c, value, target->type)};
    return discarded(c, call_prelude(c, "set", span, operands, 3));
}

// `(a, b) = (b, a)` evaluates the whole right side, and then assigns from left to right.
static Ir *check_tuple_assignment(Checker *c, const Node *node) {
    NodeList places = node->operation.left->items;
    Target *targets = NEW_ARRAY(c->arena, Target, places.count);
    TypeList types = {0};
    bool is_faulty = false;
    for (int i = 0; i < places.count; i++) {
        targets[i] = check_target(c, places.items[i], true);
        PUSH(c->arena, types, type_when_read(targets[i].type));
        is_faulty |= is_error(targets[i].type);
    }
    Type *type =
        is_faulty ? c->types->error : limited_type(c, type_tuple(c->types, types), node->span);
    Ir *value = check_as(c, node->operation.right, type);
    if (value->type->kind != TYPE_TUPLE) return discarded(c, value);
    IrList steps = {0};
    Ir *whole = hold(c, &steps, "parts", value);
    for (int i = 0; i < places.count; i++) {
        Ir *part = ir_field(c->program, duplicate(c, whole), i, value->span);
        Ir *step = store(c, &targets[i], part, node->span);
        PUSH(c->arena, steps, step);
    }
    return after(c, steps, unit_value(c, node->span));
}

// `let x = 1` and `float x = 1` read as assignments to a call.
static bool refuse_foreign_declaration(Checker *c, const Node *left) {
    if (left->kind != NODE_CALL || !left->call.is_juxtaposed) return false;
    const Node *word = left->call.callee, *name = LAST(left->call.arguments);
    if (word->kind != NODE_NAME || name->kind != NODE_NAME) return false;
    if (find_value(c, &c->at, word->name.text) && find_value(c, &c->at, name->name.text))
        return false;
    excuse_unknown_name(c, name->name.text);
    Diagnostic *error =
        error_at(c, word->span, "`%s` does not declare a variable", word->name.text);
    report_help(c->diagnostics, error, "write `var %s = …`", name->name.text);
    return true;
}

Ir *check_assignment(Checker *c, const Node *node) {
    bool is_plain_store = same_text(node->operation.symbol.text, "=");
    if (is_plain_store && refuse_foreign_declaration(c, node->operation.left))
        return discarded(c, check_expression(c, node->operation.right, c->types->error));
    if (is_plain_store && node->operation.left->kind == NODE_TUPLE)
        return check_tuple_assignment(c, node);
    Target target = check_target(c, node->operation.left, is_plain_store);
    if (target.place && !is_plain_store)
        return check_compound(c, node, target.place, target.before);
    return store(c, &target, check_expression(c, node->operation.right, target.type), node->span);
}
