// Variables. On the host each stands for itself. Elsewhere each lowering of a function has copies
// of its own, and a variable that no frame owns belongs to the host.
#include "lower/affine.h"
#include "lower/split.h"

Frame *frame_of(const Lowerer *l, const Function *function) {
    Frame *frame = l->frame;
    while (frame && frame->source != function)
        frame = frame->parent;
    return frame;
}

static void note_output(Lowerer *l, int slot) {
    l->split->shader->outputs |= 1U << slot;
    l->split->output_uses[slot]++;
}

static Value read_builtin(Lowerer *l, const Ir *node) {
    Variable *variable = node->variable;
    const Builtin *builtin = variable->builtin;
    if (on_gpu(l) && !builtin->glsl) return origin_value(l, host_origin(l, variable));
    if (is_handed_over(l, builtin))
        return origin_value(l, handed_origin(l, variable, variable->type));
    if (!is_allowed_here(l, variable->name, builtin, false, node->span))
        return zero_value(l, node->type, node->span);
    if (builtin->is_extern) return (Value){read_extern(l, variable, node->span), NULL};
    note_builtin(l, builtin, in_glsl(l) ? builtin->glsl : builtin->c);
    if (builtin->is_color) note_output(l, builtin->color_slot);
    Ir *code = ir_variable(l->program, variable, node->span);
    if (!in_glsl(l)) return (Value){converted(l, code, lowered_type(l, variable->type)), NULL};
    code->type = lowered_type(l, variable->type);
    return (Value){code, NULL};
}

static Value read_binding(Lowerer *l, const Frame *frame, const Ir *node) {
    Value value = frame->bindings[node->variable->index];
    if (!value.code) return value.known ? value : zero_value(l, node->type, node->span);
    if (value.code->kind != IR_VARIABLE) return value;
    if (frame->stage == l->stage) {
        value.code = ir_copy_head(l->program, value.code);
        value.code->span = node->span;
        return value;
    }
    Origin *origin = handed_origin(l, value.code->variable, node->type);
    return value.known ? (Value){cross(l, origin), value.known} : origin_value(l, origin);
}

static bool is_literal_on_host(const Lowerer *l, const Variable *variable) {
    return facts_of(l, variable)->constant && !on_gpu(l) && !l->all->out->literal;
}

Value read_variable(Lowerer *l, const Ir *node) {
    Variable *variable = node->variable;
    const VariableFacts *facts = facts_of(l, variable);
    if (is_literal_on_host(l, variable) || (on_gpu(l) && node->is_literal_in_shaders))
        return lower_value(l, facts->constant);
    if (variable->builtin) return read_builtin(l, node);
    if (!on_gpu(l)) return (Value){ir_variable(l->program, variable, node->span), NULL};
    const Frame *frame = frame_of(l, variable->owner);
    if (frame) return read_binding(l, frame, node);
    if (facts->fixed_function) return lower_value(l, facts->initial);
    // Moved work brings along the variables of the shader that it is made from.
    const Ir *placed =
        l->split->optimized && variable->owner ? l->all->placement->values[variable->id] : NULL;
    if (placed && l->stage == stages[variable->owner->stage].follows &&
        !function_is_inside(l->split->shader->source->parent, variable->owner))
        return lower_moved(l, placed);
    return origin_value(l, host_origin(l, variable));
}

// Returns the variable as lowered, or a zero if the stage has nothing to hold.
Ir *declare_variable(Lowerer *l, Variable *variable, Known *known) {
    if (!on_gpu(l)) return ir_variable(l->program, variable, variable->span);
    Ir *code = zero_value(l, variable->type, variable->span).code;
    if (!type_is_empty(code->type)) {
        Variable *copy = new_variable(l, variable->name, code->type, variable->span);
        copy->is_mutated = variable->is_mutated;
        copy->is_escape = variable->is_escape;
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
    if (!variable->is_mutated && (!value.code || is_kept_as_written(l, value.code))) {
        l->frame->bindings[variable->index] = value;
        return;
    }
    Ir *code = code_of(l, value);
    Ir *declared = declare_variable(l, variable, known_to_keep(l, value, variable->type));
    if (declared->kind != IR_VARIABLE) return;
    add_statement(l, ir_let(l->program, declared->variable, code));
}
