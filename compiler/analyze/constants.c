// Constant variables. Lowering writes their values in place of their names, so that the C and
// GLSL compilers can fold the rest.
//
// A driver works out `sin` of a literal otherwise than the GPU would, and a hash makes much of
// that. So a shader gets the literal only beside something that varies, as in `x % size`, or as a
// loop's bound or a condition. That still shapes what the driver makes, so it holds at -O0 too.
#include "analyze/constants.h"

#include <string.h>

// The operator of a call to built-in arithmetic on numbers of one type, or 0. Going by what GLSL
// calls it also finds `float(x)` and the like, which are a `+` there.
static char arithmetic_operator(const Ir *call) {
    const Function *function = call->function;
    if (!function->builtin || !function->builtin->glsl) return 0;
    EACH (operand, call->operands) {
        if (operand->type != call->type) return 0;
    }
    const char *spelling = function->builtin->glsl;
    return strlen(spelling) == 1 && strchr("+-*/", *spelling) ? *spelling : 0;
}

static Ir *fold_integers(Program *program, const Ir *call, uint32_t left, uint32_t right) {
    switch (arithmetic_operator(call)) {
    case '+': return ir_int(program, (int32_t)(left + right), call->span);
    case '-': return ir_int(program, (int32_t)(left - right), call->span);
    case '*': return ir_int(program, (int32_t)(left * right), call->span);
    default: return NULL;
    }
}

static Ir *fold_reals(Program *program, const Ir *call, double left, double right) {
    switch (arithmetic_operator(call)) {
    case '+': return ir_float(program, left + right, call->span);
    case '-': return ir_float(program, left - right, call->span);
    case '*': return ir_float(program, left * right, call->span);
    case '/': return right == 0 ? NULL : ir_float(program, left / right, call->span);
    default: return NULL;
    }
}

static Ir *fold(Program *program, Ir *node, bool on_host);

static Ir *fold_call(Program *program, const Ir *call, bool on_host) {
    int count = call->operands.count;
    if (!arithmetic_operator(call)) return NULL;
    Ir *right = fold(program, ir_operand(call, count - 1), on_host);
    Ir *left = right && count == 2 ? fold(program, ir_operand(call, 0), on_host) : right;
    if (!left) return NULL;
    if (call->type->kind == TYPE_INT)
        return fold_integers(program, call, count == 2 ? left->integer : 0, right->integer);
    if (call->type->kind != TYPE_FLOAT) return NULL;
    if (count == 1) return fold_reals(program, call, -0.0, right->real);
    // Any other function may also run in a shader, whose arithmetic rounds differently.
    return on_host ? fold_reals(program, call, left->real, right->real) : NULL;
}

static Ir *fold(Program *program, Ir *node, bool on_host) {
    switch (node->kind) {
    case IR_INT: return node->type->kind == TYPE_INT ? node : NULL;
    case IR_FLOAT: return node->type->kind == TYPE_FLOAT ? node : NULL;
    case IR_BOOL: return node;
    case IR_VARIABLE: return node->variable->facts->constant;
    case IR_CALL: return fold_call(program, node, on_host);
    case IR_CONVERT: {
        const Ir *from = fold(program, ir_operand(node, 0), on_host);
        if (!from || from->kind != IR_INT || node->type->kind != TYPE_FLOAT) return NULL;
        return ir_float(program, from->integer, node->span);
    }
    default: return NULL;
    }
}

static void find_in(Program *program, const Ir *node, bool on_host) {
    EACH (operand, node->operands)
        find_in(program, operand, on_host);
    if (node->kind == IR_LET && !node->variable->is_mutated)
        node->variable->facts->constant = fold(program, ir_operand(node, 0), on_host);
}

static void show_to_shaders(Ir *operand) {
    while (operand->kind == IR_CONVERT)
        operand = ir_operand(operand, 0);
    const Ir *value = operand->kind == IR_VARIABLE ? operand->variable->facts->constant : NULL;
    if (!value) return;
    // With a zero, a driver would fold away what varies, and the `nan` that it might give.
    bool is_zero = value->kind == IR_FLOAT ? value->real == 0 : !value->integer;
    operand->is_literal_in_shaders = !is_zero || value->kind == IR_BOOL;
}

// Tells whether a node is made only of literals and constants.
static bool mark_uses(Ir *node) {
    bool is_fixed = node->kind == IR_VARIABLE ? node->variable->facts->constant != NULL
                                              : ir_is_literal(node) || node->operands.count;
    EACH (operand, node->operands)
        is_fixed &= mark_uses(operand);
    if (node->kind == IR_IF) show_to_shaders(ir_operand(node, 0));
    if (node->kind == IR_FOR || (node->kind == IR_CALL && node->function->builtin && !is_fixed)) {
        EACH (operand, node->operands)
            show_to_shaders(operand);
    }
    return is_fixed;
}

void find_constants(Program *program) {
    EACH (function, program->functions) {
        bool on_host = function->kind == FUNCTION_SETUP || function->kind == FUNCTION_RENDER;
        if (function->body) find_in(program, function->body, on_host);
    }
    EACH (function, program->functions) {
        if (function->body) mark_uses(function->body);
    }
}
