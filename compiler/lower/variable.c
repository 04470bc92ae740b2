// Variables. On the host each stands for itself. Elsewhere each lowering of a function has copies
// of its own, and a variable that no frame owns belongs to the host.
#include <string.h>

#include "analyze/steady.h"
#include "lower/split.h"

Frame *frame_of(const Lowerer *l, const Function *function) {
    Frame *frame = l->frame;
    while (frame && frame->source != function)
        frame = frame->parent;
    return frame;
}

void announce_change(Lowerer *l, Variable *variable) {
    if (l->mode != MODE_HOST || l->all->out->literal) return;
    if (!(variable->owner || variable->builtin) || !variable_is_steady(variable)) return;
    Ir *changed = ir_create(l->program, IR_CHANGED, l->program->types.unit, (Span){0});
    changed->variable = variable;
    add_statement(l, changed);
}

static void note_output(Lowerer *l, const char *spelling) {
    if (!starts_with(spelling, OUTPUT_PREFIX)) return;
    int number = spelling[strlen(OUTPUT_PREFIX)] - '0';
    l->split->shader->outputs |= 1U << number;
    l->split->output_uses[number]++;
}

static Value read_builtin(Lowerer *l, const Ir *node) {
    Variable *variable = node->variable;
    const Builtin *builtin = variable->builtin;
    if (l->mode != MODE_HOST && !builtin->glsl) return origin_value(l, host_origin(l, variable));
    if (l->mode == MODE_FRAGMENT && builtin->only_in == STAGE_VERTEX)
        return origin_value(l, vertex_origin(l, variable, variable->type));
    if (!is_allowed_here(l, variable->name, builtin, false, node->span))
        return zero_value(l, node->type, node->span);
    if (builtin->is_extern) return (Value){read_extern(l, variable, node->span), NULL};
    note_builtin(l, builtin, on_gpu(l) ? builtin->glsl : builtin->c);
    if (on_gpu(l)) note_output(l, builtin->glsl);
    Ir *code = ir_variable(l->program, variable, node->span);
    code->type = lowered_type(l, variable->type);
    return (Value){code, NULL};
}

static Value read_binding(Lowerer *l, const Frame *frame, const Ir *node) {
    Value value = frame->bindings[node->variable->index];
    if (!value.code) return value.known ? value : zero_value(l, node->type, node->span);
    if (value.code->kind != IR_VARIABLE) return value;
    if (frame->mode == l->mode) {
        value.code = ir_copy_head(l->program, value.code);
        value.code->span = node->span;
        return value;
    }
    Origin *origin = vertex_origin(l, value.code->variable, node->type);
    return value.known ? (Value){cross(l, origin), value.known} : origin_value(l, origin);
}

static bool is_literal_on_host(const Lowerer *l, const Variable *variable) {
    return variable->facts->constant && l->mode == MODE_HOST && !l->all->out->literal;
}

Value read_variable(Lowerer *l, const Ir *node) {
    Variable *variable = node->variable;
    const VariableFacts *facts = variable->facts;
    if (is_literal_on_host(l, variable) || (on_gpu(l) && node->is_literal_in_shaders))
        return lower_value(l, facts->constant);
    if (variable->builtin) return read_builtin(l, node);
    if (l->mode == MODE_HOST) return (Value){ir_variable(l->program, variable, node->span), NULL};
    const Frame *frame = frame_of(l, variable->owner);
    if (frame) return read_binding(l, frame, node);
    if (facts->fixed_function) return lower_value(l, facts->initial);
    // Moved work brings along the variables of the shader that it is made from.
    bool is_shaders =
        facts->placed && !function_is_inside(l->split->shader->source->parent, variable->owner);
    if (is_shaders && l->split->optimized && l->mode == MODE_VERTEX)
        return lower_moved(l, facts->placed);
    return origin_value(l, host_origin(l, variable));
}

// Returns the variable as lowered, or a zero if the stage has nothing to hold.
Ir *declare_variable(Lowerer *l, Variable *variable, Known *known) {
    if (l->mode == MODE_HOST) return ir_variable(l->program, variable, variable->span);
    Ir *code = zero_value(l, variable->type, variable->span).code;
    if (!type_is_empty(code->type)) {
        Variable *copy = new_variable(l, variable->name, code->type, variable->span);
        copy->is_mutated = variable->is_mutated;
        code = ir_variable(l->program, copy, variable->span);
    }
    l->frame->bindings[variable->index] = (Value){code, known};
    return code;
}

void lower_let(Lowerer *l, const Ir *node) {
    Variable *variable = node->variable;
    if (is_literal_on_host(l, variable)) return;
    Value value = lower_value(l, ir_operand(node, 0));
    if (ir_operand(node, 0)->type->kind == TYPE_NEVER)
        value = zero_value(l, variable->type, node->span);
    if (!value.code && !variable->is_mutated) {
        l->frame->bindings[variable->index] = value;
        return;
    }
    Ir *code = code_of(l, value);
    Ir *declared = declare_variable(l, variable, known_to_keep(l, value, variable->type));
    if (declared->kind != IR_VARIABLE) return;
    add_statement(l, ir_let(l->program, declared->variable, code));
    announce_change(l, variable);
}
