// The elements that a round writes and reads.
#include "lower/rounds.h"

Written *written_array(Lowerer *l, Origin *array) {
    Rounds *rounds = l->split->rounds;
    EACH (written, rounds->written)
        if (written->array == array) return written;
    Written *written = NEW(l->program->arena, Written);
    written->array = array;
    written->element = new_variable(l, array->name, gpu_type(l, array->type->element), array->span);
    written->element->is_mutated = true;
    PUSH(l->program->arena, rounds->written, written);
    note_gpu_array(l, array->type);
    return written;
}

static Ir *element_of(Lowerer *l, const Written *written, Span span) {
    if (type_is_empty(written->element->type)) return zero_of(l, written->element->type, span);
    return ir_variable(l->program, written->element, span);
}

// Refusals

void refuse_shared_variable(Lowerer *l, const Ir *node, const char *name) {
    const char *help = arena_format(l->program->arena,
                                    "make it a total, by writing `%s += …`, `-=`, `%s = min(%s, "
                                    "…)` or `max`; or give each round its "
                                    "own, with `var` or in an array",
                                    name, name, name);
    stage_error(l, node->span, help, "every round of this pass would write the same `%s`", name);
}

static const char of_inner_loop[] = "all rounds of the inner loop would";

// Why rounds might have the same index, or NULL.
static const char *collision_in(const Lowerer *l, const Ir *index, Affine *place) {
    if (!affine_of(l, index, place)) return "two rounds of this pass may";
    int32_t inner, outer;
    bool knows_inner = affine_step(place, 1, &inner), knows_outer = affine_step(place, 2, &outer);
    if (l->split->shader->source->axes == 1)
        return knows_inner && !inner ? "every round of this pass would" : NULL;
    if (knows_inner && !inner) return of_inner_loop;
    if (knows_outer && !outer) return "all rounds of the outer loop would";
    bool is_diagonal =
        knows_inner && knows_outer && (inner == outer || (int64_t)inner == -(int64_t)outer);
    return is_diagonal ? "the rounds on a diagonal of this grid would" : NULL;
}

static void refuse_index(Lowerer *l, const Ir *node, const Origin *array, const char *who) {
    bool is_grid = l->split->shader->source->axes == 2;
    const char *help = arena_format(
        l->program->arena,
        "a round may set its own element, `%s[%s]`, or add to any with `+=`, `-=`, `min` or `max`; "
        "to move values, let each round read the one that it needs",
        array->name, is_grid ? "y * width + x" : "i");
    if (who == of_inner_loop)
        help = arena_format(l->program->arena,
                            "one `for` directly in another makes a grid; to loop within a round, "
                            "write `(var own = %s[i]; for (…) own = …; %s[i] = own)`",
                            array->name, array->name);
    else if (l->loop)
        help = "a round sets one element of an array, not one in each turn of a loop, so give each "
               "element a round; a grid has two axes, and a volume takes `for (row in 0..depth * "
               "height) for (x in 0..width)`";
    stage_error(l, node->span, help, "%s write the same element of `%s`", who, array->name);
}

static void refuse_second_element(Lowerer *l, Span span, const Written *written, Span other) {
    const char *name = written->array->name;
    Diagnostic *error =
        stage_error(l, span, "write each in a pass of its own, or keep the two in one record",
                    "this element of `%s` may be another round's own", name);
    if (in_users_code(other))
        report_label(l->all->diagnostics, error, other, "that round writes it here, as `%s`",
                     span_text(l->program->arena, other));
}

// Writes

Value own_element(Lowerer *l, const Ir *node, Origin *array) {
    Written *written = written_array(l, array);
    Ir *index = lower_code(l, ir_operand(node, 1));
    Affine place;
    const char *who = collision_in(l, index, &place);
    if (who) {
        refuse_index(l, node, array, who);
        return (Value){0};
    }
    if (written->index && !affine_equal(&place, &written->place)) {
        refuse_second_element(l, node->span, written,
                              written->owned_at.source ? written->owned_at : written->first_at);
        return (Value){0};
    }
    if (!written->index) written->index = index, written->place = place;
    if (!written->owned_at.source) written->owned_at = node->span;
    Ir *element = element_of(l, written, node->span);
    element->is_written = true;
    return (Value){element, has_opaque_part(l, node->type)
                                ? known_create(l, (Known){.kind = KNOWN_LOST})
                                : NULL};
}

// It may yet turn out to be a write to the own element, so the survey has it as one.
void survey_contribution(Lowerer *l, const Ir *element, Written *written) {
    Ir *index = lower_code(l, ir_operand(element, 1));
    Affine place;
    if (collision_in(l, index, &place) ||
        (written->index && !affine_equal(&place, &written->place))) {
        written->totalled_at = element->span;
        stored(l, "index", index);
        return;
    }
    if (!written->index)
        written->index = index, written->place = place, written->first_at = element->span;
    add_assignment(l, element_of(l, written, element->span), element_of(l, written, element->span));
}

// The index was lowered by the survey, as GLSL.
static Ir *respelled(void *lowerer, Ir *node) {
    if (node->kind == IR_SPELLED && !in_glsl(lowerer))
        node->spelled.text = node->spelled.builtin->c;
    if (node->kind == IR_INPUT)
        node->input->stages |= stage_set(gl_stage(((Lowerer *)lowerer)->stage));
    return node;
}

Ir *index_in_stage(Lowerer *l, const Written *written) {
    return ir_copy(l->program, written->index, respelled, l);
}

// Reads

typedef uint64_t OwnSet; // of `Rounds.written`, by place; the last bit stands for all the rest

static OwnSet own_bit(int place) {
    return (OwnSet)1 << (place < 63 ? place : 63);
}

typedef struct {
    Lowerer *l;
    Table visits; // by a helper and the set before it, the set after it
} Order;

static OwnSet written_by(const Rounds *rounds, const Ir *node) {
    const Variable *variable = node->kind == IR_ASSIGN ? ir_written_variable(node) : NULL;
    for (int i = 0; variable && i < rounds->written.count; i++)
        if (rounds->written.items[i]->element == variable) return own_bit(i);
    return 0;
}

// Gives the own elements that may have been written once the node has run.
static OwnSet follow(Order *order, const Ir *node, OwnSet written) {
    Arena *arena = order->l->program->arena;
    Rounds *rounds = order->l->split->rounds;
    OwnSet before = written;
    EACH (operand, node->operands)
        written = follow(order, operand, written);
    if (ir_is_loop(node) && written != before) return follow(order, node, written);
    const Ir *read = table_get_for(&rounds->reads, node);
    if (read)
        *(OwnSet *)table_object(arena, &rounds->late_reads, &read, sizeof(Ir *), sizeof(OwnSet)) |=
            written;
    if (node->kind != IR_CALL) return written | written_by(rounds, node);
    uint64_t key[] = {(uintptr_t)node->function, written};
    const OwnSet *known = table_find(&order->visits, key, sizeof key);
    if (known) return *known;
    OwnSet after = follow(order, node->function->body, written);
    return *(OwnSet *)table_object(arena, &order->visits, key, sizeof key, sizeof(OwnSet)) = after;
}

void finish_survey(Lowerer *l, const Function *round) {
    EACH (written, l->split->rounds->written)
        if (written->owned_at.source && written->totalled_at.source)
            refuse_second_element(l, written->totalled_at, written, written->owned_at);
    follow(&(Order){.l = l}, round->body, 0);
}

Input *pass_input(Lowerer *l, const char *name, Ir *value) {
    Origin origin = {.stage = STAGE_HOST, .type = value->type, .name = name, .code = value};
    Input *input = input_node(l, new_origin(l, origin), INPUT_VALUE)->input;
    input->stages = 0;
    return input;
}

static Ir *are_one_array(Lowerer *l, const Origin *a, const Origin *b) {
    const void *key[] = {a, b, l->split};
    Origin **slot = origin_slot(l, key, sizeof key);
    if (!*slot) {
        Origin same = {.stage = STAGE_HOST, .type = l->program->types.boolean};
        same.name = arena_format(l->program->arena, "%s is %s", a->name, b->name);
        same.code = ir_spelled(l->program, "==", same.type, a->span, a->code, b->code);
        *slot = new_origin(l, same);
    }
    return cross(l, *slot);
}

// What must hold for a read to be of an own element, or NULL if it cannot be.
static Ir *is_own(Lowerer *l, const Origin *array, Ir *index, const Written *written) {
    Affine place;
    int32_t gap = 0;
    if (!is_owned(written) || written->array->type != array->type) return NULL;
    bool is_known = affine_of(l, index, &place) && affine_gap(&place, &written->place, &gap);
    if (is_known) return gap ? NULL : are_one_array(l, array, written->array);
    Ir *test = ir_spelled(l->program, "==", l->program->types.boolean, index->span, index,
                          index_in_stage(l, written));
    if (array == written->array) return test;
    return ir_binary(l->program, IR_AND, test->type, test->span,
                     are_one_array(l, array, written->array), test);
}

// A round sees its own writes, by whatever index and name it comes to them.
static Ir *with_own_writes(Lowerer *l, Origin *array, Ir *index, Ir *element, OwnSet late) {
    const Rounds *rounds = l->split->rounds;
    Ir *seen = NULL;
    for (int i = 0; i < rounds->written.count; i++) {
        Ir *test = late & own_bit(i) ? is_own(l, array, index, rounds->written.items[i]) : NULL;
        if (!test) continue;
        if (!seen) seen = stored(l, "element", element);
        Lowerer then = in_new_block(l);
        add_assignment(&then, seen, element_of(l, rounds->written.items[i], index->span));
        add_statement(l, ir_if(l->program, test, then.block));
    }
    return seen ? seen : element;
}

Ir *read_in_round(Lowerer *l, const Ir *node, Origin *array, Ir *index) {
    Rounds *rounds = l->split->rounds;
    Affine place;
    if (!rounds->is_survey && affine_of(l, index, &place))
        EACH (written, rounds->written)
            if (written->array == array && is_owned(written) &&
                affine_equal(&place, &written->place))
                return element_of(l, written, node->span);
    const OwnSet *late = rounds->is_survey ? NULL : table_get_for(&rounds->late_reads, node);
    if (late && *late) index = pinned(l, index);
    Ir *element = in_glsl(l) ? fetch_element(l, node, array, index) : load_element(l, array, index);
    if (rounds->is_survey) {
        table_set_for(l->program->arena, &rounds->reads, element, (void *)node);
        return element;
    }
    array->input->is_shared = true;
    return late ? with_own_writes(l, array, index, element, *late) : element;
}
