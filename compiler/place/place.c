// An expression is *level* if it is the same for a whole draw. Where one that is not uses one that
// is, `settle` weighs moving it.
#include "place/place.h"

#include "analyze/cost.h"
#include "place/sight.h"

enum { WORTH_A_FLAT_VARYING = 4 };

typedef struct {
    Program *program;
    Function *function;
    FunctionList *pending;
} Placer;

typedef struct {
    Ir *node;
    bool is_level;
    int cost; // of what has not moved already
} Placed;

static Placed place(const Placer *placer, Ir *node);

// A variable of the vertex stage is interpolated, even if every vertex gives it the same value.
static bool is_level_variable(const Placer *placer, const Variable *variable) {
    if (placer->function->kind != FUNCTION_FRAGMENT) return false;
    if (variable->builtin) return !variable->builtin->glsl;
    if (variable->owner == placer->function) return variable->facts->placed;
    return !function_is_inside(variable->owner, placer->function->parent);
}

// A matrix would take more varyings than it saves work, and cutting a product would regroup it.
static Ir *settle(const Placer *placer, Placed placed) {
    Ir *node = placed.node;
    bool is_worth_moving = placed.cost >= WORTH_A_FLAT_VARYING && type_is_plain_data(node->type) &&
                           !type_holds(node->type, TYPE_MATRIX);
    if (!placed.is_level || !node->is_unseen || !is_worth_moving) return node;
    return ir_unary(placer->program, IR_MOVED, node->type, node->span, node);
}

static Placed combine(const Placer *placer, const Ir *node, const Placed *operands) {
    Placed result = {.node = ir_copy_head(placer->program, node), .cost = move_cost(node)};
    result.is_level =
        result.cost != CANNOT_MOVE && (node->kind != IR_CALL || function_is_smooth(node->function));
    if (node->kind == IR_CALL && node->function->builtin && node->function->builtin->hoisted)
        result.cost = 0;
    for (int i = 0; i < node->operands.count; i++) {
        result.is_level &= operands[i].is_level;
        result.cost += operands[i].cost;
    }
    for (int i = 0; i < node->operands.count; i++)
        ir_add(placer->program, result.node,
               result.is_level ? operands[i].node : settle(placer, operands[i]));
    if (!result.is_level) result.cost = 0;
    return result;
}

static void forget_uses(const Ir *node) {
    if (node->kind == IR_VARIABLE) node->variable->facts->uses--;
    EACH (operand, node->operands)
        forget_uses(operand);
}

static bool is_unused(const Ir *node) {
    return node->kind == IR_LET && node->variable->facts->uses == 0 &&
           !(node->effects & EFFECT_ACTS);
}

// Backwards, so that what only an unused variable used is unused too.
static Ir *without_unused_variables(const Placer *placer, const Ir *block) {
    bool *dropped = NEW_ARRAY(placer->program->arena, bool, block->operands.count);
    for (int i = block->operands.count - 1; i >= 0; i--) {
        dropped[i] = is_unused(ir_operand(block, i));
        if (dropped[i]) forget_uses(ir_operand(block, i));
    }
    Ir *kept = ir_copy_head(placer->program, block);
    for (int i = 0; i < block->operands.count; i++)
        if (!dropped[i]) ir_add(placer->program, kept, ir_operand(block, i));
    return kept;
}

static Placed place_let(const Placer *placer, const Ir *node) {
    Placed value = place(placer, ir_operand(node, 0));
    Ir *let = ir_copy_head(placer->program, node);
    ir_add(placer->program, let, settle(placer, value));
    if (value.is_level && !node->variable->is_mutated &&
        placer->function->kind == FUNCTION_FRAGMENT)
        node->variable->facts->placed = ir_operand(let, 0);
    return (Placed){.node = let};
}

static void place_later(const Placer *placer, Function *function) {
    if (!function->body || function->facts->shader_body) return;
    function->facts->shader_body = function->body;
    PUSH(placer->program->arena, *placer->pending, function);
}

static Placed place(const Placer *placer, Ir *node) {
    switch (node->kind) {
    case IR_VARIABLE: return (Placed){node, is_level_variable(placer, node->variable), 0};
    case IR_LET: return place_let(placer, node);
    case IR_BLOCK: node = without_unused_variables(placer, node); break;
    case IR_INDEX:
        if (!node->is_loop_element) break;
        return (Placed){node, is_level_variable(placer, ir_operand(node, 1)->variable), 0};
    case IR_CALL:
    case IR_FUNCTION:
    case IR_FRAGMENT: place_later(placer, node->function); break;
    default: break;
    }
    Placed *operands = NEW_ARRAY(placer->program->arena, Placed, node->operands.count);
    for (int i = 0; i < node->operands.count; i++)
        operands[i] = place(placer, ir_operand(node, i));
    return combine(placer, node, operands);
}

void place_program(Program *program) {
    FunctionList pending = {0};
    Placer placer = {.program = program, .pending = &pending};
    find_unseen_values(program);
    EACH (function, program->functions) {
        if (function_is_shader_quote(function)) place_later(&placer, function);
    }
    EACH (function, pending) {
        placer.function = function;
        function->facts->shader_body = place(&placer, function->body).node;
    }
}
