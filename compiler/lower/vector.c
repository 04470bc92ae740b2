// Vectors and matrices. GLSL has their constructors and swizzles; for C they are taken apart.
#include "lower/lowerer.h"

static void add_parts(Lowerer *l, Ir *vector, Ir *operand) {
    if (operand->type->kind != TYPE_VECTOR) {
        ir_add(l->program, vector, operand);
        return;
    }
    operand = repeatable(l, operand);
    for (int i = 0; i < operand->type->size; i++)
        ir_add(l->program, vector,
               converted(l, part_of_vector(l, operand, i), vector->type->element));
}

Ir *construct_vector(Lowerer *l, const Ir *node, Value *operands) {
    Ir *vector = ir_create(l->program, IR_CONSTRUCT, node->type, node->span);
    bool as_written = in_glsl(l) || node->type->kind == TYPE_MATRIX;
    for (int i = 0; i < node->operands.count; i++) {
        Ir *operand = code_of(l, operands[i]);
        if (as_written)
            ir_add(l->program, vector, operand);
        else
            add_parts(l, vector, operand);
    }
    if (as_written || vector->operands.count > 1) return vector;
    vector->operands.items[0] = repeatable(l, ir_operand(vector, 0));
    while (vector->operands.count < node->type->size)
        ir_add(l->program, vector, ir_operand(vector, 0));
    return vector;
}

Ir *swizzle_vector(Lowerer *l, const Ir *node, Ir *vector) {
    if (in_glsl(l) || node->swizzle.count == 1) {
        Ir *swizzle = ir_copy_head(l->program, node);
        ir_add(l->program, swizzle, vector);
        return swizzle;
    }
    vector = repeatable(l, vector);
    Ir *result = ir_create(l->program, IR_CONSTRUCT, node->type, node->span);
    for (int i = 0; i < node->swizzle.count; i++)
        ir_add(l->program, result, part_of_vector(l, vector, node->swizzle.parts[i]));
    return result;
}

Ir *convert_vector(Lowerer *l, Ir *vector, Type *type) {
    if (in_glsl(l)) return ir_unary(l->program, IR_CONVERT, type, vector->span, vector);
    Ir *result = ir_create(l->program, IR_CONSTRUCT, type, vector->span);
    add_parts(l, result, vector);
    return result;
}

// A shader cannot fault, so there the index is clamped.
static Ir *clamped_index(Lowerer *l, Ir *index, int size) {
    Program *program = l->program;
    if (index->kind == IR_INT)
        return ir_int(program, index->integer < 0 ? 0 : size - 1, index->span);
    return ir_spelled(l->program, in_glsl(l) ? "clamp($1, 0, $2)" : "ssc_clamp_index", index->type,
                      index->span, index, ir_int(program, size - 1, index->span));
}

// Also serves a shader's local arrays, whose types have a size.
Ir *index_vector(Lowerer *l, Span span, Ir *vector, Ir *index) {
    Type *type = vector->type;
    bool in_range = index->kind == IR_INT && index->integer >= 0 && index->integer < type->size;
    if (!in_range && on_gpu(l)) index = clamped_index(l, index, type->size);
    if (in_range && type->kind == TYPE_VECTOR) return part_of_vector(l, vector, index->integer);
    Ir *part = ir_binary(l->program, IR_INDEX, type->element, span, vector, index);
    part->is_checked = !in_range && !on_gpu(l);
    return part;
}

static bool is_below(const Lowerer *l, const Ir *node, const Ir *index, int count) {
    if (index->kind == IR_INT) return index->integer >= 0 && index->integer < count;
    return (node->bound && node->bound <= count) ||
           counts_below(l, index, ir_int(l->program, count, node->span));
}

Ir *index_below(Lowerer *l, const Ir *node, Ir *index, int count) {
    return is_below(l, node, index, count) ? index : clamped_index(l, index, count);
}

Ir *index_as_written(Lowerer *l, const Ir *node, Ir *vector, Ir *index) {
    if (!on_gpu(l) || index->kind == IR_INT) return index_vector(l, node->span, vector, index);
    return ir_binary(l->program, IR_INDEX, vector->type->element, node->span, vector,
                     index_below(l, node, index, vector->type->size));
}
