// Work that placement moved out of a shader. It is lowered in its new stage, once however often it
// is written, and its result becomes a value of that stage like any other.
#include "base/text.h"
#include "lower/split.h"

enum { LONGEST_NAME = 32 };

static void name_after_variables(Text *name, const Ir *node) {
    if (name->length > LONGEST_NAME) return;
    if (node->kind == IR_VARIABLE && !node->variable->facts->constant)
        text_format(name, "%s%s", name->length ? "_" : "", node->variable->name);
    if (node->is_loop_element) {
        name_after_variables(name, ir_operand(node, 1));
        return;
    }
    EACH (operand, node->operands)
        name_after_variables(name, operand);
}

static void move_to_host(Lowerer *l, const Ir *work, Origin *origin) {
    Split *split = l->split;
    MovedWork made = {.is_steady = !split->shader->is_piece};
    Lowerer host = in_new_block(l);
    host.mode = MODE_MOVED;
    host.frame = NULL;
    host.moved = &made;
    origin->code = stored(&host, origin->name, lower_code(&host, work));
    origin->variable = origin->code->variable;
    origin->is_steady = made.is_steady;
    EACH (statement, host.block->operands)
        ir_add(l->program, made.is_steady ? split->steady_work : split->draw_work, statement);
    EACH (earlier, made.earlier_work)
        earlier->facts->is_static |= !made.is_steady;
}

static void move_to_vertex(Lowerer *l, const Ir *work, Origin *origin) {
    Lowerer *vertex = &l->split->vertex;
    origin->code = stored(vertex, origin->name, lower_code(vertex, work));
}

Value lower_moved(Lowerer *l, const Ir *work, Stage stage, bool is_flat) {
    if (work->kind == IR_MOVED) return lower_value(l, work);
    if (l->mode == MODE_MOVED) stage = STAGE_HOST;
    Text key = {.arena = l->program->arena};
    text_format(&key, "%d", stage);
    ir_write_key(&key, work);
    Origin **slot = origin_slot(l, key.bytes, key.length);
    if (*slot) return origin_value(l, *slot);

    Text name = {.arena = l->program->arena};
    name_after_variables(&name, work);
    Origin origin = {.stage = stage, .type = work->type, .span = work->span, .is_moved = true};
    origin.name = name.length ? name.bytes : "value";
    origin.is_flat = is_flat;
    (stage == STAGE_HOST ? move_to_host : move_to_vertex)(l, work, &origin);
    PUSH(l->program->arena, l->split->shader->moves,
         ((Move){work->span, stage, origin.is_steady, is_flat}));
    *slot = new_origin(l, origin);
    return origin_value(l, *slot);
}
