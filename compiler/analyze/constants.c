// Constant variables. Lowering writes their values in place of their names, so that the C and
// GLSL compilers can fold the rest.
//
// A driver works out `sin` of a literal otherwise than the GPU would, and a hash makes much of
// that. So a shader gets the literal only beside something that varies, as in `x % size`, or as a
// loop's bound or a condition. That still shapes what the driver makes, so it holds at -O0 too.
#include "analyze/constants.h"

#include "ir/walk.h"

// Of a call to built-in arithmetic on numbers of one type.
static Operation operation_of(const Ir *call) {
    EACH (operand, call->operands)
        if (operand->type != call->type) return OPERATION_NONE;
    return call->function->builtin ? call->function->builtin->operation : OPERATION_NONE;
}

static Ir *fold_integers(Program *program, const Ir *call, uint32_t left, uint32_t right) {
    switch (operation_of(call)) {
    case OPERATION_ADD: return ir_int(program, (int32_t)(left + right), call->span);
    case OPERATION_SUBTRACT: return ir_int(program, (int32_t)(left - right), call->span);
    case OPERATION_MULTIPLY: return ir_int(program, (int32_t)(left * right), call->span);
    default: return NULL;
    }
}

static Ir *fold_reals(Program *program, const Ir *call, double left, double right) {
    switch (operation_of(call)) {
    case OPERATION_ADD: return ir_float(program, left + right, call->span);
    case OPERATION_SUBTRACT: return ir_float(program, left - right, call->span);
    case OPERATION_MULTIPLY: return ir_float(program, left * right, call->span);
    case OPERATION_DIVIDE: return right == 0 ? NULL : ir_float(program, left / right, call->span);
    default: return NULL;
    }
}

static Ir *fold(const Analysis *analysis, Ir *node, bool on_host);

static Ir *fold_call(const Analysis *analysis, const Ir *call, bool on_host) {
    int count = call->operands.count;
    if (!operation_of(call)) return NULL;
    Ir *right = fold(analysis, ir_operand(call, count - 1), on_host);
    Ir *left = right && count == 2 ? fold(analysis, ir_operand(call, 0), on_host) : right;
    if (!left) return NULL;
    if (call->type->kind == TYPE_INT)
        return fold_integers(analysis->program, call, count == 2 ? left->integer : 0,
                             right->integer);
    if (call->type->kind != TYPE_FLOAT) return NULL;
    if (count == 1) return fold_reals(analysis->program, call, -0.0, right->real);
    // Any other function may also run in a shader, whose arithmetic rounds differently.
    return on_host ? fold_reals(analysis->program, call, left->real, right->real) : NULL;
}

static Ir *fold(const Analysis *analysis, Ir *node, bool on_host) {
    switch (node->kind) {
    case IR_INT: return node->type->kind == TYPE_INT ? node : NULL;
    case IR_FLOAT: return node->type->kind == TYPE_FLOAT ? node : NULL;
    case IR_BOOL: return node;
    case IR_VARIABLE: return analysis->variables[node->variable->id].constant;
    case IR_CALL: return fold_call(analysis, node, on_host);
    case IR_CONVERT: {
        const Ir *from = fold(analysis, ir_operand(node, 0), on_host);
        if (!from || from->kind != IR_INT || node->type->kind != TYPE_FLOAT) return NULL;
        return ir_float(analysis->program, from->integer, node->span);
    }
    default: return NULL;
    }
}

static bool is_only_on_host(const Function *function) {
    return function && (function->kind == FUNCTION_SETUP || function->kind == FUNCTION_RENDER);
}

Ir *as_literals(const Analysis *analysis, Ir *node, const Function *function) {
    if (node->kind == IR_ZERO) return node;
    bool is_narrowed = node->kind == IR_CONVERT && node->type == analysis->program->types.float32;
    if (node->kind != IR_ARRAY && node->kind != IR_CONSTRUCT && !is_narrowed)
        return node->kind == IR_FLOAT ? node : fold(analysis, node, is_only_on_host(function));
    Ir *copy = ir_copy_head(analysis->program, node);
    EACH (operand, node->operands) {
        ir_add(analysis->program, copy, as_literals(analysis, operand, function));
        if (!LAST(copy->operands)) return NULL;
    }
    return copy;
}

static void find_in(Analysis *analysis, const Function *function) {
    bool on_host = is_only_on_host(function);
    IR_EACH_UP (node, analysis->program->arena, function->body)
        if (node->kind == IR_LET && !node->variable->is_mutated)
            analysis->variables[node->variable->id].constant =
                fold(analysis, ir_operand(node, 0), on_host);
}

static const Ir *constant_named_by(const Analysis *analysis, const Ir *node) {
    return node->kind == IR_VARIABLE ? analysis->variables[node->variable->id].constant : NULL;
}

static void show_to_shaders(const Analysis *analysis, Ir *operand) {
    while (operand->kind == IR_CONVERT)
        operand = ir_operand(operand, 0);
    const Ir *value = constant_named_by(analysis, operand);
    if (!value) return;
    // With a zero, a driver would fold away what varies, and the `nan` that it might give.
    bool is_zero = value->kind == IR_FLOAT ? value->real == 0 : !value->integer;
    operand->is_literal_in_shaders = !is_zero || value->kind == IR_BOOL;
}

// Tells whether a node is made only of literals and constants.
static bool mark_uses(const Analysis *analysis, Ir *node) {
    bool is_fixed =
        constant_named_by(analysis, node) || ir_is_literal(node) || node->operands.count;
    EACH (operand, node->operands)
        is_fixed &= mark_uses(analysis, operand);
    if (node->kind == IR_IF) show_to_shaders(analysis, ir_operand(node, 0));
    if (node->kind == IR_FOR || (node->kind == IR_CALL && node->function->builtin && !is_fixed)) {
        EACH (operand, node->operands)
            show_to_shaders(analysis, operand);
    }
    return is_fixed;
}

void find_constants(Analysis *analysis) {
    EACH (function, analysis->program->functions)
        if (function->body) find_in(analysis, function);
    EACH (function, analysis->program->functions)
        if (function->body) mark_uses(analysis, function->body);
}
