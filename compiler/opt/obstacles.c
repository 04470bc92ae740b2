// A call of the library counts as one step, at the user's line. What it sets on the way to a draw
// of its own, it sets back, and the shaders that it may bind are alternatives.
#include "opt/obstacles.h"

#include "ir/walk.h"

enum { MOST_STEPS = 20000, DEEPEST_CALL = 64 };

// The shaders that one place in the user's source may bind.
typedef struct {
    Span at;
    LIST(const Shader *) shaders;
} Binding;

typedef struct {
    Arena *arena;
    const Table *arrays;
    LIST(Binding) bindings;
    Obstacle change;
    bool has_settings;
    int steps;
} Round;

typedef struct {
    Span at;
    const Function *entered; // the library's function that was called at `at`, or NULL
    bool is_conditional;
    int depth;
} Here;

Table arrays_of_shaders(const Lowered *lowered) {
    Table arrays = {0};
    EACH (shader, lowered->shaders)
        EACH (input, shader->inputs)
            if (!shader->compute && input->value->kind == IR_VARIABLE &&
                input->value->type->kind == TYPE_ARRAY)
                table_set_for(lowered->program->arena, &arrays, input->value->variable, input);
    return arrays;
}

static void note_bind(Round *round, Here here, const Shader *shader) {
    int i = 0;
    while (i < round->bindings.count && !same_span(round->bindings.items[i].at, here.at))
        i++;
    if (i == round->bindings.count) PUSH(round->arena, round->bindings, ((Binding){.at = here.at}));
    PUSH(round->arena, round->bindings.items[i].shaders, shader);
}

static void note_change(Round *round, Here here, Obstacle change) {
    if (here.entered && (here.entered->effects & EFFECT_DRAWS)) {
        round->has_settings |= change.kind == STATE_CHANGED;
        return;
    }
    if (round->change.is_certain || (round->change.kind && here.is_conditional)) return;
    round->change = change;
    round->change.at = here.at;
    round->change.is_certain = !here.is_conditional && change.kind == ARRAY_WRITTEN;
}

static bool changes_state(const Ir *node) {
    const Builtin *builtin = node->kind == IR_SPELLED ? node->spelled.builtin : NULL;
    return builtin && builtin->needs && !builtin->batched && type_is_empty(node->type);
}

static void look_at(Round *round, Here here, const Ir *node) {
    const Ir *array = node->is_watched ? ir_operand(node, 0) : NULL;
    if (array && array->kind == IR_VARIABLE && table_get_for(round->arrays, array->variable))
        note_change(round, here, (Obstacle){ARRAY_WRITTEN, .name = array->variable->name});
    if (changes_state(node))
        note_change(round, here,
                    (Obstacle){STATE_CHANGED, .name = here.entered ? here.entered->name
                                                                   : node->spelled.builtin->name});
    if (node->kind == IR_COMPUTE)
        note_change(round, here, (Obstacle){STATE_CHANGED, .name = "compute"});
    if (node->kind == IR_BIND) note_bind(round, here, node->shader);
}

static bool may_matter(const Ir *node) {
    unsigned effects = node->kind == IR_FUNCTION ? node->function->effects : node->effects;
    return (effects & (EFFECT_USES_GPU | EFFECT_WRITES_ELEMENTS)) ||
           ir_place_root(node)->is_watched;
}

// Code that is written in the round, as for `draw_to`, is taken to run there.
static bool leads_on(const Ir *node) {
    return node->kind == IR_CALL ||
           (node->kind == IR_FUNCTION && node->function->kind < FUNCTION_RENDER);
}

static void look_through(Round *round, Here here, const Ir *node) {
    bool is_users = in_users_code(node->span) && !here.entered;
    if (is_users) here.at = node->span;
    look_at(round, here, node);
    if (++round->steps > MOST_STEPS) return;
    if (is_users && ir_is_loop(node) && (node->effects & EFFECT_DRAWS))
        return; // has its own rounds
    here.is_conditional |= !here.entered && (node->kind == IR_IF || ir_is_loop(node));
    EACH (operand, node->operands) {
        if (may_matter(operand)) look_through(round, here, operand);
        if (!here.entered && (operand->effects & EFFECT_JUMPS)) here.is_conditional = true;
    }
    if (!leads_on(node) || !node->function->body || here.depth++ > DEEPEST_CALL) return;
    if (!here.entered && in_library(node->function->span)) here.entered = node->function;
    look_through(round, here, node->function->body);
}

static bool share_a_shader(const Binding *a, const Binding *b) {
    EACH (one, a->shaders)
        EACH (other, b->shaders)
            if (one == other) return true;
    return false;
}

Obstacle find_obstacle(Arena *arena, const Table *arrays_of_shaders, const Ir *loop) {
    Round round = {.arena = arena, .arrays = arrays_of_shaders};
    look_through(&round, (Here){.at = loop->span}, LAST(loop->operands));
    Obstacle obstacle = round.change;
    if (!obstacle.kind && round.has_settings) obstacle.kind = SETTINGS_MAY_DIFFER;
    EACH (binding, round.bindings) {
        if (share_a_shader(&round.bindings.items[0], &binding)) continue;
        obstacle.switches_shaders = true;
        obstacle.one_bind = round.bindings.items[0].at;
        obstacle.other_bind = binding.at;
        break;
    }
    return obstacle;
}
