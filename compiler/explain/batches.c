// Puts what opt/runs.c decided about each loop beside the draws in it. This only follows calls, to
// find the user's line for each draw; it judges nothing itself.
#include <string.h>

#include "explain/notes.h"
#include "opt/draw_loops.h"

enum { DEEPEST_CALL = 64 };

// A call in progress, through which a function that was passed down is found.
typedef struct Call {
    const struct Call *caller;
    const Ir *node;
} Call;

typedef struct {
    Notes *notes;
    Table *seen;
    const Shader **bound; // the latest
    const Ir *loop;       // the innermost, or NULL
    Span loop_place, place;
    const Call *call;
    int depth;
} Walk;

static void walk(Walk at, const Ir *node);

static const char *line_of(Notes *notes, Span place, Span draw) {
    return describe_line(notes, in_users_code(place) ? place : draw, draw);
}

static const char *describe_obstacle(Notes *notes, Obstacle obstacle, Span draw) {
    return arena_format(notes->arena,
                        obstacle.kind == ARRAY_WRITTEN ? "a write to `%s`, at %s"
                                                       : "a change made by `%s`, at %s",
                        obstacle.name, line_of(notes, obstacle.at, draw));
}

static const char *describe_shaders(Notes *notes, Obstacle obstacle, Span draw) {
    const char *one = line_of(notes, obstacle.one_bind, draw);
    const char *other = line_of(notes, obstacle.other_bind, draw);
    return same_text(one, other)
               ? arena_format(notes->arena, "two shaders bound at %s", one)
               : arena_format(notes->arena, "the shaders bound at %s and %s", one, other);
}

// The inputs in which draws can differ only by ending the batch.
static const char *whole_inputs(Notes *notes, const Shader *shader) {
    if (shader->is_bound_once) return ", the vertices drawn";
    Text text = {.arena = notes->arena};
    EACH (input, shader->inputs) {
        bool is_cube = input->kind == INPUT_TEXTURE && input->type->flag &&
                       same_text(input->type->flag, "SSC_IS_CUBE");
        if (!input->is_steady && (input->kind == INPUT_ARRAY || is_cube))
            text_format(&text, ", %s", describe_input(notes, input));
    }
    return text_string(&text);
}

static void note_draw_in_loop(const Walk *at, const DrawLoop *loop) {
    assert(loop); // each loop that draws was decided
    Notes *notes = at->notes;
    Obstacle obstacle = loop->obstacle;
    const char *where = describe_line(notes, at->loop_place, at->place);
    const char *fixed =
        arena_format(notes->arena, "%s%s", obstacle.kind ? ", the target and settings" : "",
                     *at->bound ? whole_inputs(notes, *at->bound) : "");
    if (obstacle.kind > SETTINGS_MAY_DIFFER)
        add_note(notes, at->place, "merges in the loop at %s, but not across this: %s", where,
                 describe_obstacle(notes, obstacle, at->place));
    else if (*fixed)
        add_note(notes, at->place,
                 "merges in the loop at %s, for as long as these stay the same:%s", where,
                 fixed + strlen(","));
    else
        add_note(notes, at->place, "merges in the loop at %s", where);
    if (obstacle.switches_shaders)
        add_note(notes, at->place, "%s become one program, if their meshes are small",
                 describe_shaders(notes, obstacle, at->place));
    if (loop->is_run)
        add_note(notes, at->place, "once it has merged, each round only stores what varies");
}

static void note_draw(const Walk *at) {
    const DrawLoops *loops = at->notes->compilation->draw_loops;
    if (!loops)
        add_note(at->notes, at->place, "not merged: -O0 sends each draw as it is");
    else if (at->loop)
        note_draw_in_loop(at, table_get_for(&loops->by_node, at->loop));
    else if (*at->bound && (*at->bound)->is_bound_once)
        add_note(at->notes, at->place, "not merged: its shader is bound only once");
    else
        add_note(at->notes, at->place, "not in a loop: it merges only with the draws next to it");
}

static void walk_function(Walk at, const Function *function) {
    uintptr_t key[] = {(uintptr_t)function, (uintptr_t)at.loop, (uintptr_t)at.place.source,
                       (uintptr_t)at.place.start};
    if (!function->body || at.depth++ > DEEPEST_CALL) return;
    if (table_add(at.notes->arena, at.seen, key, sizeof key)) walk(at, function->body);
}

// The function that an expression is, if it was written in place or passed down to here.
static const Function *resolve(const Ir *value, const Call *call) {
    for (; call && value->kind == IR_VARIABLE; call = call->caller) {
        VariableList parameters = call->node->function->parameters;
        for (int i = 0; i < parameters.count && value->kind == IR_VARIABLE; i++) {
            if (parameters.items[i] != value->variable) continue;
            value = ir_operand(call->node, i);
            break;
        }
    }
    return value->kind == IR_FUNCTION ? value->function : NULL;
}

static bool has_type(const Function *function, const Type *type) {
    bool fits =
        function->result == type->element && function->parameters.count == type->arguments.count;
    for (int i = 0; fits && i < type->arguments.count; i++)
        fits = function->parameters.items[i]->type == type->arguments.items[i];
    return fits;
}

// One that cannot be followed may be any function value with this type.
static void walk_applied(Walk at, const Ir *node) {
    const Function *function = resolve(ir_operand(node, 0), at.call);
    if (function) {
        walk_function(at, function);
        return;
    }
    EACH (value, at.notes->compilation->lowered->functions)
        if (value->is_value && value->kind < FUNCTION_RENDER &&
            has_type(value, ir_operand(node, 0)->type))
            walk_function(at, value);
}

static void walk(Walk at, const Ir *node) {
    if (!(node->effects & EFFECT_DRAWS)) return;
    bool is_users = in_users_code(node->span);
    if (is_users) at.place = node->span;
    // A loop of the library, such as over a model's parts, is part of a round of the user's.
    if (ir_is_loop(node) && (is_users || !at.loop)) {
        at.loop = node;
        at.loop_place = at.place;
    }
    EACH (operand, node->operands)
        walk(at, operand);
    if (node->kind == IR_APPLY) walk_applied(at, node);
    if (node->kind == IR_SPELLED && node->spelled.builtin && node->spelled.builtin->batched)
        note_draw(&at);
    if (node->kind == IR_BIND) {
        *at.bound = node->shader;
        if (in_library(node->span)) note_crossings(at.notes, node->shader, at.place);
    }
    if (node->kind != IR_CALL) return;
    at.call = &(Call){at.call, node};
    walk_function(at, node->function);
}

void note_batches(Notes *notes) {
    Table seen = {0};
    EACH (function, notes->compilation->lowered->functions) {
        const Shader *bound = NULL;
        if (function->kind == FUNCTION_SETUP || function->kind == FUNCTION_RENDER ||
            function->is_exported)
            walk_function((Walk){.notes = notes, .seen = &seen, .bound = &bound}, function);
    }
}
