// Work that placement moved to the shader before its own. It is lowered there, once however often
// it is written, and its result becomes a value of that stage like any other.
#include "base/text.h"
#include "lower/split.h"

enum { LONGEST_NAME = 32 };

static const char *name_after_variables(Arena *arena, const Ir *work) {
    Text name = {.arena = arena};
    IR_EACH (node, arena, work) {
        const Ir *named = node->is_loop_element ? ir_operand(node, 1) : node;
        if (named->kind != IR_VARIABLE || name.length > LONGEST_NAME) continue;
        text_format(&name, "%s%s", name.length ? "_" : "", named->variable->name);
        IR_SKIP(node);
    }
    return name.length ? name.bytes : "value";
}

static Origin *move_back(Lowerer *l, const Ir *work) {
    Lowerer *before = &l->split->before;
    Value value = lower_value(before, work);
    if (!value.code) return value.known->origin;
    Origin origin = {.stage = before->stage, .type = work->type, .span = work->span};
    origin.name = name_after_variables(l->program->arena, work);
    origin.is_moved = true;
    origin.code = stored(before, origin.name, value.code);
    PUSH(l->program->arena, l->split->shader->moves, ((Move){work->span, before->stage, false}));
    return new_origin(l, origin);
}

Value lower_moved(Lowerer *l, const Ir *work) {
    assert(l->split->optimized && !(work->effects & EFFECT_ACTS));
    if (work->kind == IR_MOVED) return lower_value(l, work);
    Text key = {.arena = l->program->arena};
    ir_write_key(&key, work);
    Origin **slot = origin_slot(l, key.bytes, key.length);
    if (!*slot) *slot = move_back(l, work);
    return origin_value(l, *slot);
}
