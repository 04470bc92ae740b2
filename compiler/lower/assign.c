// Places: what is assigned, or lent to an inout parameter.
#include "lower/rounds.h"

static Value unwritable(Lowerer *l, const Ir *node) {
    return (Value){stored(l, "unwritable", zero_value(l, node->type, node->span).code), NULL};
}

static Value refuse_write(Lowerer *l, const Ir *node, const char *name, Span declared, Stage home) {
    const char *help = "a stage can only read what earlier stages made; change a copy instead";
    Diagnostic *error = stage_error(l, node->span, help, "%s cannot change `%s`, which lives %s",
                                    stages[l->stage].phrase, name, stages[home].where);
    if (in_users_code(declared))
        report_label(l->all->diagnostics, error, declared, "`%s` is declared here", name);
    return unwritable(l, node);
}

Stage home_stage(const Lowerer *l, const Variable *variable) {
    const Builtin *builtin = variable->builtin;
    if (!on_gpu(l) || (builtin && !builtin->glsl)) return STAGE_HOST;
    if (builtin) return is_handed_over(l, builtin) ? builtin->only_in : l->stage;
    const Frame *frame = frame_of(l, variable->owner);
    return frame ? frame->stage : STAGE_HOST;
}

static Value variable_place(Lowerer *l, const Ir *node) {
    const Variable *variable = node->variable;
    Stage home = home_stage(l, variable);
    if (home != l->stage && in_pass(l)) {
        refuse_shared_variable(l, node, variable->name);
        return unwritable(l, node);
    }
    if (home != l->stage) return refuse_write(l, node, variable->name, variable->span, home);
    Value place = read_variable(l, node);
    place.code->is_written = true;
    return place;
}

static Ir *lower_key(Lowerer *l, const Ir *node, bool pin) {
    Ir *code = lower_code(l, node);
    return pin ? pinned(l, code) : code;
}

static Value element_place(Lowerer *l, const Ir *node, bool pin) {
    Value array = lower_value(l, ir_operand(node, 0));
    if (array.known && array.known->kind == KNOWN_ORIGIN) {
        Origin *origin = array.known->origin;
        if (!in_pass(l)) return refuse_write(l, node, origin->name, origin->span, STAGE_HOST);
        Value own = own_element(l, node, origin);
        return own.code ? own : unwritable(l, node);
    }
    array.code = pin ? pinned(l, array.code) : repeatable(l, array.code);
    Value element = index_array(l, node, array, lower_key(l, ir_operand(node, 1), pin));
    // A shader's empty array has no element, and the write goes nowhere.
    if (element.code->kind != IR_INDEX) return unwritable(l, node);
    element.code->is_written = true;
    return element;
}

// With `pin`, which place it is gets settled now, whatever runs before it is used.
Value lower_place(Lowerer *l, const Ir *node, bool pin) {
    pin |= node->effects & EFFECT_ACTS;
    if (node->kind == IR_VARIABLE) return variable_place(l, node);
    if (node->kind != IR_FIELD && node->kind != IR_SWIZZLE && node->kind != IR_INDEX)
        return (Value){stored(l, "value", lower_code(l, node)), NULL};
    if (entry_may_move(l, node)) return (Value){lower_moving_entry(l, node, true), NULL};
    if (ir_is_element(node)) return element_place(l, node, pin);
    Value whole = lower_place(l, ir_operand(node, 0), pin);
    if (node->kind == IR_FIELD) return field_of(l, whole, node->integer, node->span);
    if (node->kind == IR_INDEX) {
        Ir *index = lower_key(l, ir_operand(node, 1), pin);
        return (Value){index_as_written(l, node, whole.code, index), NULL};
    }
    Ir *swizzle = ir_copy_head(l->program, node);
    ir_add(l->program, swizzle, whole.code);
    return (Value){swizzle, NULL};
}

static void assign_parts(Lowerer *l, const Ir *swizzle, Ir *value) {
    value = stored(l, "value", value);
    for (int i = 0; i < swizzle->swizzle.count; i++) {
        Ir *part = part_of_vector(l, ir_operand(swizzle, 0), swizzle->swizzle.parts[i]);
        add_assignment(l, part, part_of_vector(l, value, i));
    }
}

static bool is_column(const Ir *place) {
    return place->kind == IR_INDEX && ir_operand(place, 0)->type->kind == TYPE_MATRIX;
}

static bool lies_in_array(const Ir *place) {
    return place->kind == IR_INDEX ||
           (place->kind == IR_FIELD && lies_in_array(ir_operand(place, 0)));
}

// NVIDIA's driver can lose a write to a part of a column, or to a column of a matrix in an array.
// Gives that column or matrix, or NULL for any other place.
static Ir *fragile_whole(const Ir *place) {
    if (place->kind != IR_SWIZZLE && place->kind != IR_INDEX) return NULL;
    Ir *whole = ir_operand(place, 0);
    if (is_column(place)) return lies_in_array(whole) ? whole : NULL;
    return is_column(whole) ? whole : fragile_whole(whole);
}

static Ir *with_replaced(Lowerer *l, const Ir *place, const Ir *whole, Ir *copy) {
    if (place == whole) return copy;
    Ir *moved = ir_copy_head(l->program, place);
    ir_add(l->program, moved, with_replaced(l, ir_operand(place, 0), whole, copy));
    if (place->kind == IR_INDEX) ir_add(l->program, moved, ir_operand(place, 1));
    return moved;
}

static void assign_on_gpu(Lowerer *l, Ir *place, Ir *value) {
    for (Ir *whole; (whole = fragile_whole(place)); place = whole) {
        Ir *copy = stored(l, is_column(whole) ? "column" : "matrix", whole);
        copy->variable->is_mutated = true;
        add_assignment(l, with_replaced(l, place, whole, copy), value);
        value = copy;
    }
    add_assignment(l, place, value);
}

void lower_assignment(Lowerer *l, const Ir *node) {
    const Ir *target = ir_operand(node, 0);
    const Ir *source = ir_operand(node, 1);
    if (in_pass(l) && lower_contribution(l, node)) return;
    bool acts = source->effects & EFFECT_ACTS;
    // C writes a swizzle part by part, and the first write may change what an index is made from.
    bool is_by_parts = !in_glsl(l) && target->kind == IR_SWIZZLE && target->swizzle.count > 1;
    Value place = lower_place(l, target, acts || is_by_parts);
    Value value = lower_value(l, source);
    Ir *code = code_of(l, value);
    // The value comes before the element is found, since computing it may move the array.
    if (acts && (target->kind != IR_VARIABLE || target->variable->is_inout)) code = pinned(l, code);

    Known *known = known_to_keep(l, value, source->type);
    if (in_pass(l) && has_opaque_part(l, source->type) && ir_is_element(ir_place_root(target)))
        stage_error(l, node->span,
                    "assign its numbers field by field, or keep the rest in another array",
                    "a pass can write only numbers, and `%s` holds more",
                    type_describe(l->program->arena, source->type));
    else if (known_merge(l, place.known, known, source->type) != place.known)
        stage_error(l, node->span, "give the new value a variable of its own",
                    "a shader cannot change which texture, array or function a variable holds");
    if (in_glsl(l))
        assign_on_gpu(l, place.code, code);
    else if (is_by_parts && place.code->kind == IR_SWIZZLE)
        assign_parts(l, place.code, code);
    else
        add_assignment(l, place.code, code);
}
