// A pass in C: a function that runs a span of rounds, with the host's arrays as they lie.
//
// Clamping each index would keep a C compiler from using vector instructions. So the span is
// written twice, and the second serves when every *walk* is in range at both of its ends.
#include "lower/rounds.h"

#include <stdlib.h>

enum { LONGEST_STEP = 65536 }; // see ssc/compute.h

Ir *view_of(Lowerer *l, Origin *array) {
    Ir *view = ir_create(l->program, IR_INPUT, array->input->type, (Span){0});
    view->input = array->input;
    return view;
}

// NULL if the index is not one.
static const Walk *walk_for(Lowerer *l, Origin *array, Ir *index) {
    Rounds *rounds = l->split->rounds;
    Walk walk = {array, .index = index};
    if (l->all->out->literal || !affine_of(l, index, &walk.place) ||
        !affine_step(&walk.place, 1, &walk.step) || llabs(walk.step) > LONGEST_STEP)
        return NULL;
    EACH (known, rounds->walks)
        if (known->array == array && affine_equal(&known->place, &walk.place)) return known;
    walk.start = new_variable(l, "start", index->type, index->span);
    Walk *made = NEW(l->program->arena, Walk);
    *made = walk;
    PUSH(l->program->arena, rounds->walks, made);
    return made;
}

static Ir *walk_call(Lowerer *l, const Walk *walk, const char *function, Type *type) {
    const char *text =
        arena_format(l->program->arena, "%s(&ssc_pass->span, $1, $2, %d)", function, walk->step);
    return ir_spelled(l->program, text, type, walk->index->span, view_of(l, walk->array),
                      ir_variable(l->program, walk->start, walk->index->span));
}

static Ir *in_range(Lowerer *l, Origin *array, Ir *index) {
    Ir *count = count_array(l, origin_value(l, array), index->span);
    if (counts_below(l, index, count)) return index;
    const Walk *walk = walk_for(l, array, index);
    if (walk) return walk_call(l, walk, "ssc_walk", index->type);
    return ir_spelled(l->program, "ssc_clamp_index($1, $2.last)", index->type, index->span, index,
                      view_of(l, array));
}

static Ir *item_of(Lowerer *l, Origin *array, Ir *place) {
    Ir *item = ir_spelled(l->program, "((const $ctype *)$1.items)[$2]", array->type->element,
                          place->span, view_of(l, array), place);
    item->spelled.type_argument = item->type;
    return item;
}

static Ir *narrowed(Lowerer *l, Ir *value) {
    Type *type = gpu_type(l, value->type);
    if (type_is_empty(type)) return zero_of(l, type, value->span);
    if (type == value->type || !type_is_aggregate(type)) return converted(l, value, type);
    Ir *record = ir_create(l->program, IR_CONSTRUCT, type, value->span);
    for (int i = 0; i < type->fields.count; i++)
        ir_add(l->program, record, narrowed(l, ir_field(l->program, value, i, value->span)));
    return record;
}

Ir *load_element(Lowerer *l, Origin *array, Ir *index) {
    Ir *item = item_of(l, array, in_range(l, array, index));
    bool is_taken_apart = type_is_aggregate(item->type) && gpu_type(l, item->type) != item->type;
    return narrowed(l, is_taken_apart ? stored(l, "item", item) : item);
}

static void widen_into(Lowerer *l, Ir *place, Ir *value) {
    Type *type = place->type;
    if (type_is_empty(value->type)) return;
    if (type->kind == TYPE_FLOAT) {
        add_assignment(l, place,
                       ir_spelled(l->program, "ssc_widened", type, value->span, place, value));
    } else if (type == value->type || !type_is_aggregate(type)) {
        add_assignment(l, place, converted(l, value, type));
    } else {
        for (int i = 0; i < type->fields.count; i++)
            widen_into(l, ir_field(l->program, place, i, place->span),
                       ir_field(l->program, value, i, value->span));
    }
}

// The old element supplies what a round does not hold: strings, and the last bits of Floats.
void store_element(Lowerer *l, const Written *written, int number) {
    Program *program = l->program;
    Origin *array = written->array;
    Ir *index = index_in_stage(l, written), *place = in_range(l, array, index);
    Ir *value = ir_variable(program, written->element, index->span);
    Lowerer then = in_new_block(l);
    if (value->type != array->type->element) {
        Ir *item = stored(&then, "item", item_of(l, array, place));
        widen_into(&then, item, value);
        value = item;
    }
    const char *text =
        arena_format(program->arena, "(($ctype *)ssc_pass->outputs[%d])[$1] = $2", number);
    Ir *store = ir_spelled(program, text, program->types.unit, index->span, place, value);
    store->spelled.type_argument = value->type;
    add_statement(&then, store);
    const char *test = walk_for(l, array, index)
                           ? "ssc_pass->span.is_inside || ssc_view_has($1, $2)"
                           : "ssc_view_has";
    add_statement(l, ir_if(program,
                           ir_spelled(program, test, program->types.boolean, index->span,
                                      view_of(l, array), index),
                           then.block));
}

static Ir *loop_over(Lowerer *l, Function *round, Ir *first, bool is_inside) {
    Program *program = l->program;
    Type *unit = program->types.unit;
    Lowerer block = in_new_block(l), body = in_new_block(l);
    Ir *count = ir_spelled(program, "ssc_pass->span.count", first->type, (Span){0}, NULL, NULL);
    Ir *loop = ir_binary(program, IR_FOR, unit, (Span){0}, ir_int(program, 0, (Span){0}), count);
    loop->variable = new_variable(l, "done", first->type, (Span){0});
    Ir *begin = ir_spelled(program, "ssc_begin_round(&ssc_pass->span, $1, $2, $3)", unit, (Span){0},
                           first, ir_variable(program, loop->variable, (Span){0}));
    ir_add(program, begin, ir_bool(program, is_inside, (Span){0}));
    add_statement(&body, begin);
    Ir *call = ir_create(program, IR_CALL, unit, (Span){0});
    call->function = round;
    add_statement(&body, call);
    ir_add(program, loop, body.block);
    add_statement(&block, loop);
    return block.block;
}

void run_span(Lowerer *l, Function *round) {
    Program *program = l->program;
    Type *boolean = program->types.boolean;
    Ir *first = stored(l, "first",
                       ir_spelled(program, "ssc_pass->span.round[0]", program->types.integer,
                                  (Span){0}, NULL, NULL));
    Ir *test = NULL;
    EACH (walk, l->split->rounds->walks) {
        add_statement(l, ir_let(program, walk->start, walk->index));
        Ir *is_inside = walk_call(l, walk, "ssc_walks_inside", boolean);
        test = test ? ir_binary(program, IR_AND, boolean, (Span){0}, test, is_inside) : is_inside;
    }
    Ir *clamping = loop_over(l, round, first, false);
    if (!test) {
        add_statement(l, ir_operand(clamping, 0));
        return;
    }
    Ir *choice = ir_if(program, test, loop_over(l, round, first, true));
    ir_add(program, choice, clamping);
    add_statement(l, choice);
}
