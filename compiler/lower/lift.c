// Built-ins marked `each`, given vectors. GLSL's own functions take them as they are; otherwise a
// helper applies the scalar function part by part.
#include "base/text.h"
#include "lower/lowerer.h"

static Type *part_type(Lowerer *l, Type *scalar) {
    return scalar->kind == TYPE_FLOAT ? l->program->types.float32 : scalar;
}

static Value call_glsl(Lowerer *l, const Ir *node, Value *arguments) {
    Operation operation = node->function->builtin->operation;
    bool mixes_scalars = operation >= OPERATION_ADD && operation <= OPERATION_DIVIDE; // in GLSL
    for (int i = 0; i < node->operands.count && !mixes_scalars; i++) {
        Ir *code = code_of(l, arguments[i]);
        if (code->type->kind == TYPE_VECTOR || code->type->kind == TYPE_BOOL) continue;
        Type *vector = type_vector(&l->program->types, code->type, node->type->size);
        arguments[i].code = ir_unary(l->program, IR_CONSTRUCT, vector, code->span, code);
    }
    Value result = call_function(l, node->function, arguments, node->span);
    result.code->type = node->type;
    return result;
}

// A vector's parts have 32 bits on the host too, so the narrow spelling serves where there is one.
static Ir *call_on_part(const Lowerer *outer, const Ir *node, const Function *helper, int part) {
    Function *function = node->function;
    Lowerer l = *outer;
    l.is_narrow = !on_gpu(&l) && function->builtin->c && !function->builtin->faults;
    Value *arguments = NEW_ARRAY(l.program->arena, Value, function->parameters.count);
    for (int i = 0; i < function->parameters.count; i++) {
        Ir *code = ir_variable(l.program, helper->parameters.items[i], node->span);
        if (code->type->kind == TYPE_VECTOR) code = part_of_vector(&l, code, part);
        arguments[i].code =
            converted(&l, code, lowered_type(&l, function->parameters.items[i]->type));
    }
    return converted(&l, call_function(&l, function, arguments, node->span).code,
                     node->type->element);
}

static Function *make_helper(Lowerer *outer, const Ir *node, const Ir *call) {
    const Function *function = node->function;
    Function *helper =
        lowered_function_create(outer->program, function->name, node->type, function->span);
    helper->has_site = !on_gpu(outer) && (function->effects & EFFECT_FAULTS);
    for (int i = 0; i < call->operands.count; i++) {
        const Variable *scalar = function->parameters.items[i];
        PUSH(outer->program->arena, helper->parameters,
             new_variable(outer, scalar->name, ir_operand(call, i)->type, scalar->span));
    }
    Lowerer l = *outer;
    l.block = helper->body;
    Ir *result = ir_create(l.program, IR_CONSTRUCT, node->type, (Span){0});
    for (int part = 0; part < node->type->size; part++)
        ir_add(l.program, result, call_on_part(&l, node, helper, part));
    add_return(&l, result);
    add_helper(&l, helper);
    return helper;
}

Value call_for_each_part(Lowerer *l, const Ir *node, Value *arguments) {
    const Builtin *builtin = node->function->builtin;
    if (in_glsl(l) && builtin->glsl && builtin->each) return call_glsl(l, node, arguments);
    Ir *call = ir_create(l->program, IR_CALL, node->type, node->span);
    Text key = {.arena = l->program->arena};
    text_format(&key, "each %p", (void *)node->function);
    for (int i = 0; i < node->operands.count; i++) {
        Ir *code = code_of(l, arguments[i]);
        ir_add(l->program, call, converted(l, code, part_type(l, code->type)));
        text_format(&key, " %d", LAST(call->operands)->type->id);
    }
    Function **slot = helper_slot(l, key.bytes, key.length);
    if (!*slot) *slot = make_helper(l, node, call);
    call->function = *slot;
    return (Value){call, NULL};
}
