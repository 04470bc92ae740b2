// What can be written, and assignment. A place is a variable, an array's element, or a part of one.
#include "check/checker.h"

bool is_plain(const Ir *value) {
    while (value->kind == IR_FIELD || value->kind == IR_SWIZZLE || value->kind == IR_CONVERT)
        value = ir_operand(value, 0);
    return value->kind <= IR_VARIABLE;
}

// Whether evaluating it surely changes nothing.
static bool is_quiet(const Ir *value) {
    if (value->kind == IR_CALL && !(value->function->builtin && value->function->builtin->pure))
        return false;
    if (value->kind == IR_APPLY || value->kind > IR_OR) return false;
    EACH (operand, value->operands)
        if (!is_quiet(operand)) return false;
    return true;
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
    if (place->kind == IR_VARIABLE || place->is_loop_element) return;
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

static Ir *set_entry(Checker *c, const Node *node, Ir *map) {
    Ir *key = check_as(c, node->operation.left->index.index, map->type->arguments.items[0]);
    Ir *operands[] = {map, key, check_as(c, node->operation.right, map->type->arguments.items[1])};
    return discarded(c, call_prelude(c, "set", node->span, operands, 3));
}

static Ir *check_plain_assignment(Checker *c, const Node *node, Ir *place, IrList before) {
    Ir *value = check_expression(c, node->operation.right, place->type);
    if (conversion_cost(c, value->type, place->type, element_rule(c) != ELEMENTS_NEVER) !=
        NO_CONVERSION)
        return assign(c, before, place, value, node->span);
    Diagnostic *error = report_mismatch(c, value, type_when_read(place->type));
    if (place->kind == IR_VARIABLE && !in_library(place->variable->span))
        report_label(c->diagnostics, error, place->variable->span, "`%s` is %s from here on",
                     place->variable->name, describe(c, place->type));
    return unit_value(c, node->span);
}

Ir *check_assignment(Checker *c, const Node *node) {
    const Node *left = node->operation.left;
    bool is_compound = !same_text(node->operation.symbol.text, "=");
    Ir *target = NULL;
    if (left->kind == NODE_INDEX) {
        Ir *object = check_value(c, left->index.object, NULL);
        if (object->type->is_map && !is_compound) return set_entry(c, node, object);
        target = index_of(c, object, left);
    } else {
        target = check_expression(c, left, c->types->error);
        const Symbol *symbol = left->kind == NODE_NAME ? root_variable(c, left) : NULL;
        if (symbol && symbol->kind != SYMBOL_VARIABLE) target = unit_value(c, left->span);
    }
    IrList before = {0};
    Ir *place = writable_place(c, target, left, &before, false);
    if (!place) {
        check_expression(c, node->operation.right, c->types->error);
        return unit_value(c, node->span);
    }
    return is_compound ? check_compound(c, node, place, before)
                       : check_plain_assignment(c, node, place, before);
}
