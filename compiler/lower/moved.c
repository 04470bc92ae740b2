// Work that placement moved to the vertex stage. It is lowered there, once however often it is
// written, and its result becomes a value of that stage like any other.
#include "base/text.h"
#include "lower/split.h"

enum { LONGEST_NAME = 32 };

static void name_after_variables(Text *name, const Ir *node) {
    if (name->length > LONGEST_NAME) return;
    if (node->kind == IR_VARIABLE)
        text_format(name, "%s%s", name->length ? "_" : "", node->variable->name);
    if (node->is_loop_element) {
        name_after_variables(name, ir_operand(node, 1));
        return;
    }
    EACH (operand, node->operands)
        name_after_variables(name, operand);
}

static Origin *move_to_vertex(Lowerer *l, const Ir *work) {
    Lowerer *vertex = &l->split->vertex;
    Value value = lower_value(vertex, work);
    if (!value.code) return value.known->origin;
    Text name = {.arena = l->program->arena};
    name_after_variables(&name, work);
    Origin origin = {.stage = STAGE_VERTEX, .type = work->type, .span = work->span};
    origin.name = name.length ? name.bytes : "value";
    origin.is_moved = true;
    origin.code = stored(vertex, origin.name, value.code);
    PUSH(l->program->arena, l->split->shader->moves, ((Move){work->span, STAGE_VERTEX, false}));
    return new_origin(l, origin);
}

Value lower_moved(Lowerer *l, const Ir *work) {
    if (work->kind == IR_MOVED) return lower_value(l, work);
    Text key = {.arena = l->program->arena};
    ir_write_key(&key, work);
    Origin **slot = origin_slot(l, key.bytes, key.length);
    if (!*slot) *slot = move_to_vertex(l, work);
    return origin_value(l, *slot);
}
