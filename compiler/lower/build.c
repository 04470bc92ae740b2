// Making lowered nodes.

#include "lower/affine.h"
#include "lower/lowerer.h"

Variable *new_variable(Lowerer *l, const char *name, Type *type, Span span) {
    return variable_create(l->program, NULL, name, type, span);
}

Ir *new_parameter(Lowerer *l, Function *function, const char *name, Type *type) {
    Variable *parameter = new_variable(l, name, type, (Span){0});
    PUSH(l->program->arena, function->parameters, parameter);
    return ir_variable(l->program, parameter, (Span){0});
}

Lowerer in_new_block(const Lowerer *l) {
    Lowerer inner = *l;
    inner.block = ir_block(l->program);
    return inner;
}

void add_statement(Lowerer *l, Ir *statement) {
    ir_add(l->program, l->block, statement);
}

void add_assignment(Lowerer *l, Ir *place, Ir *value) {
    if (!type_is_empty(place->type)) add_statement(l, ir_assign(l->program, place, value));
}

void add_return(Lowerer *l, Ir *value) {
    add_statement(l, ir_unary(l->program, IR_RETURN, l->program->types.unit, value->span, value));
}

Ir *zero_of(Lowerer *l, Type *lowered_type, Span span) {
    return ir_create(l->program, IR_ZERO, lowered_type, span);
}

static bool is_real(const Lowerer *l, const Type *type) {
    return type == l->program->types.real || type == l->program->types.float32;
}

Ir *converted(Lowerer *l, Ir *code, Type *type) {
    if (code->type == type) return code;
    if (type->kind == TYPE_VECTOR) return convert_vector(l, code, type);
    if (is_real(l, type) && (code->kind == IR_INT || code->kind == IR_FLOAT)) {
        Ir *literal = ir_create(l->program, IR_FLOAT, type, code->span);
        literal->real = code->kind == IR_INT ? code->integer : code->real;
        if (code->type == l->program->types.float32) literal->real = (float)code->real;
        return literal;
    }
    // Widening an Int or a Float32 to a Float loses nothing, so it need not happen on the way.
    if (code->kind == IR_CONVERT && code->type->kind == TYPE_FLOAT && is_real(l, type)) {
        Ir *narrow = ir_operand(code, 0);
        if (narrow->type->glsl) return converted(l, narrow, type);
    }
    return ir_unary(l->program, IR_CONVERT, type, code->span, code);
}

Ir *part_of_vector(Lowerer *l, Ir *vector, int index) {
    Ir *part = ir_unary(l->program, IR_SWIZZLE, vector->type->element, vector->span, vector);
    part->swizzle.parts[0] = (uint8_t)index;
    part->swizzle.count = 1;
    return part;
}

Ir *stored(Lowerer *l, const char *name, Ir *code) {
    return ir_stored(l->program, l->block, name, code);
}

static bool never_changes(const Ir *code) {
    switch (code->kind) {
    case IR_VARIABLE:
        return !code->variable->is_mutated && !code->variable->is_inout && !code->variable->builtin;
    case IR_FIELD:
    case IR_SWIZZLE:
    case IR_CONVERT: return never_changes(ir_operand(code, 0));
    case IR_COUNT: return ir_operand(code, 0)->kind == IR_INPUT;
    default: return ir_is_literal(code) || code->kind == IR_FUNCTION || code->kind == IR_INPUT;
    }
}

Ir *pinned(Lowerer *l, Ir *code) {
    return never_changes(code) || is_kept_as_written(l, code) ? code : stored(l, "value", code);
}

Ir *repeatable(Lowerer *l, Ir *code) {
    const Ir *root = code;
    while (root->kind == IR_FIELD || (root->kind == IR_SWIZZLE && root->swizzle.count == 1))
        root = ir_operand(root, 0);
    return root->kind == IR_VARIABLE ? code : pinned(l, code);
}

void note_need(Lowerer *l, const char *part) {
    StringList *needs = &l->all->out->needs;
    if (!strings_contain(*needs, part)) PUSH(l->program->arena, *needs, part);
}

void note_builtin(Lowerer *l, const Builtin *builtin, const char *spelling) {
    table_set(l->program->arena, &l->all->out->spellings, spelling, NULL);
    if (builtin->needs) note_need(l, builtin->needs);
}

void note_gpu_array(Lowerer *l, const Type *array) {
    Table *elements = &l->all->gpu_elements;
    table_set_for(l->program->arena, elements, array->element, elements);
}
