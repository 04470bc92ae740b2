// Which draws merge. This follows calls from the top, noting for each loop what one round of it
// binds, draws and changes. The runtime merges draws in a row that differ only in plain values.

#include "explain/notes.h"

enum { DEEPEST_CALL = 64 };

typedef struct {
    Span span; // the innermost place in the user's source
    const char *name;
    const Shader *shader;
    bool is_conditional;
} Event;

typedef LIST(Event) EventList;

typedef struct {
    Span span; // has no source outside every loop
    EventList binds, draws, changes;
} Loop;

// A call in progress, through which a function that was passed down is found.
typedef struct Call {
    const struct Call *caller;
    const Ir *node;
} Call;

typedef struct {
    Notes *notes;
    Table *shaders, *seen;
    Loop *loop;
    const Call *call;
    Span place;
    int depth;
    bool is_conditional;
} Walk;

static void walk(Walk at, const Ir *node);

static void record(const Walk *at, EventList *events, const char *name, const Shader *shader) {
    PUSH(at->notes->arena, *events, ((Event){at->place, name, shader, at->is_conditional}));
}

static const char *obstacle(Notes *notes, const Loop *loop, const Event *draw, bool *is_certain) {
    EACH (bind, loop->binds) {
        const Event *first = &loop->binds.items[0];
        if (bind.shader == first->shader) continue;
        *is_certain = !bind.is_conditional && !first->is_conditional;
        return arena_format(notes->arena, "the shaders bound at %s and %s take turns",
                            describe_line(notes, first->span, draw->span),
                            describe_line(notes, bind.span, draw->span));
    }
    if (!loop->changes.count) return NULL;
    const Event *change = &loop->changes.items[0];
    return arena_format(notes->arena, "%s, at %s", change->name,
                        describe_line(notes, change->span, draw->span));
}

// What must stay the same from one draw to the next, besides the draw's own arguments.
static const char *conditions(Notes *notes, const Loop *loop) {
    Text text = {.arena = notes->arena};
    if (loop->binds.count) {
        EACH (input, loop->binds.items[0].shader->inputs) {
            if (input->kind != INPUT_VALUE && !input->is_steady)
                text_format(&text, ", %s", describe_input(notes, input));
        }
    }
    return text_string(&text);
}

static void note_draw(Notes *notes, const Loop *loop, const Event *draw) {
    if (notes->compilation->lowered->literal) {
        add_note(notes, draw->span, "not merged: -O0 sends each draw as it is");
        return;
    }
    if (!loop->span.source) {
        add_note(notes, draw->span,
                 "not in a loop: it merges only with a draw next to it that has "
                 "the same shader, arrays and textures");
        return;
    }
    bool is_certain = false;
    const char *where = describe_line(notes, loop->span, draw->span);
    const char *reason = obstacle(notes, loop, draw, &is_certain);
    if (reason && is_certain)
        add_note(notes, draw->span, "cannot merge in the loop at %s: %s", where, reason);
    else if (reason)
        add_note(notes, draw->span, "merges in the loop at %s, but not across this: %s", where,
                 reason);
    else
        add_note(notes, draw->span,
                 "merges in the loop at %s, for as long as these stay the same: its arguments%s",
                 where, conditions(notes, loop));
}

static void finish_loop(Notes *notes, const Loop *loop) {
    EACH (draw, loop->draws)
        note_draw(notes, loop, &draw);
}

static void walk_function(Walk at, const Function *function) {
    uintptr_t key[] = {(uintptr_t)function, (uintptr_t)at.loop, (uintptr_t)at.place.source,
                       (uintptr_t)at.place.start};
    if (!function->body || at.depth++ > DEEPEST_CALL) return;
    if (table_add(at.notes->arena, at.seen, key, sizeof key)) walk(at, function->body);
}

static void walk_frame(Walk at, const Function *frame) {
    at.loop = NEW(at.notes->arena, Loop);
    at.is_conditional = false;
    walk_function(at, frame);
    finish_loop(at.notes, at.loop);
}

static void walk_call(Walk at, const Ir *node) {
    const Builtin *builtin = node->function->builtin;
    if (builtin && builtin->batched) {
        record(&at, &at.loop->draws, NULL, NULL);
    } else if (builtin && builtin->needs && same_text(builtin->needs, "gpu") && !builtin->pure) {
        const char *name =
            arena_format(at.notes->arena, "a change made by `%s`", node->function->name);
        record(&at, &at.loop->changes, name, NULL);
    } else {
        at.call = &(Call){at.call, node};
        walk_function(at, node->function);
    }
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

// One that cannot be followed may be any function value with this type.
static void walk_applied(Walk at, const Ir *node) {
    const Function *function = resolve(ir_operand(node, 0), at.call);
    if (function) {
        walk_function(at, function);
        return;
    }
    at.is_conditional = true;
    const Type *type = ir_operand(node, 0)->type;
    EACH (value, at.notes->compilation->program->functions) {
        const Function *lowered = value->facts->on_host;
        bool fits = lowered && lowered->facts->is_value && value->kind < FUNCTION_RENDER &&
                    value->result == type->element &&
                    value->parameters.count == type->arguments.count;
        for (int i = 0; fits && i < type->arguments.count; i++)
            fits = value->parameters.items[i]->type == type->arguments.items[i];
        if (fits) walk_function(at, value);
    }
}

// A write to an array that a shader names.
static void walk_assignment(Walk at, const Ir *node) {
    const Ir *root = ir_place_root(ir_operand(node, 0));
    if (root->kind != IR_INDEX) return;
    const Ir *array = ir_operand(root, 0);
    if (array->kind != IR_VARIABLE) return;
    EACH (shader, at.notes->compilation->lowered->shaders) {
        EACH (input, shader->inputs) {
            if (input->value->kind != IR_VARIABLE || input->value->variable != array->variable)
                continue;
            const char *name =
                arena_format(at.notes->arena, "a write to `%s`", array->variable->name);
            record(&at, &at.loop->changes, name, NULL);
            return;
        }
    }
}

static void walk_bind(Walk at, const Ir *node) {
    const Shader *shader = table_get_for(at.shaders, node->function);
    if (!shader) return;
    record(&at, &at.loop->binds, NULL, shader);
    if (in_library(node->function->span)) note_crossings(at.notes, shader, at.place);
}

static void walk_operands(Walk at, const Ir *node) {
    bool has_own_draws = ir_is_loop(node) && (node->effects & EFFECT_DRAWS);
    // A loop of the library, such as over a model's parts, is part of a round of the user's.
    if (has_own_draws && at.loop->span.source && !line_at(at.notes, node->span))
        has_own_draws = false;
    if (has_own_draws) {
        at.loop = NEW(at.notes->arena, Loop);
        at.loop->span = at.place;
        at.is_conditional = false;
    }
    at.is_conditional |= node->kind == IR_IF || node->kind == IR_CHOOSE;
    EACH (operand, node->operands)
        walk(at, operand);
    if (has_own_draws) finish_loop(at.notes, at.loop);
}

static void walk(Walk at, const Ir *node) {
    if (in_users_code(node->span)) at.place = node->span;
    if (node->kind == IR_FUNCTION && node->function->kind == FUNCTION_RENDER)
        walk_frame(at, node->function);
    if (!(node->effects & EFFECT_ACTS) && node->kind != IR_BLOCK) return;
    walk_operands(at, node);
    if (node->kind == IR_CALL) walk_call(at, node);
    if (node->kind == IR_APPLY) walk_applied(at, node);
    if (node->kind == IR_ASSIGN) walk_assignment(at, node);
    if (node->kind == IR_VERTEX) walk_bind(at, node);
}

void note_batches(Notes *notes) {
    Table shaders = {0};
    Table seen = {0};
    EACH (shader, notes->compilation->lowered->shaders)
        table_set_for(notes->arena, &shaders, shader->source, shader);
    Walk top = {.notes = notes, .shaders = &shaders, .seen = &seen};
    EACH (function, notes->compilation->program->functions) {
        if (function->kind == FUNCTION_SETUP || function->is_exported) walk_frame(top, function);
    }
}
