// An expression is *level* if it is the same for a whole draw. Where one that is not uses one that
// is, `settle` weighs moving it.
#include "place/place.h"

#include "ir/walk.h"
#include "place/sight.h"

enum { WORTH_A_FLAT_VARYING = 4 };

typedef struct {
    Program *program;
    const Analysis *analysis;
    Placement *placement;
    Sight sight;
    int *dropped_uses; // of variables, by id
    const Function *function;
    FunctionList pending;
} Placer;

typedef struct {
    Ir *node;
    bool is_level;
    int cost; // of what has not moved already
} Placed;

static Placed place(Placer *placer, Ir *node);

// A variable of the vertex stage is interpolated, even if every vertex gives it the same value.
static bool is_level_variable(Placer *placer, const Variable *variable) {
    if (!stages[placer->function->stage].follows) return false;
    if (variable->builtin) return !variable->builtin->glsl;
    if (variable->owner == placer->function) return placer->placement->values[variable->id];
    return !function_is_inside(variable->owner, placer->function->parent);
}

// A matrix would take more varyings than it saves work, and cutting a product would regroup it.
static Ir *settle(Placer *placer, Placed placed) {
    Ir *node = placed.node;
    bool is_worth_moving = placed.cost >= WORTH_A_FLAT_VARYING && type_is_plain_data(node->type) &&
                           !type_holds(node->type, TYPE_MATRIX);
    if (!placed.is_level || !node->is_unseen || !is_worth_moving) return node;
    Ir *moved = ir_unary(placer->program, IR_MOVED, node->type, node->span, node);
    moved->effects = node->effects;
    return moved;
}

static Placed combine(Placer *placer, const Ir *node, const Placed *operands) {
    Placed result = {.node = ir_copy_head(placer->program, node),
                     .cost = move_cost(placer->analysis, node)};
    result.is_level = result.cost != CANNOT_MOVE &&
                      (node->kind != IR_CALL || function_is_smooth(&placer->sight, node->function));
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

static void forget_uses(Placer *placer, const Ir *dropped) {
    IR_EACH (node, placer->program->arena, dropped)
        if (node->kind == IR_VARIABLE) placer->dropped_uses[node->variable->id]++;
}

static bool is_unused(const Placer *placer, const Ir *node) {
    if (node->kind != IR_LET || (node->effects & EFFECT_ACTS)) return false;
    const Variable *variable = node->variable;
    return variable_facts(placer->analysis, variable)->uses == placer->dropped_uses[variable->id];
}

// Backwards, so that what only an unused variable used is unused too.
static Ir *without_unused_variables(Placer *placer, const Ir *block) {
    bool *dropped = NEW_ARRAY(placer->program->arena, bool, block->operands.count);
    for (int i = block->operands.count - 1; i >= 0; i--) {
        dropped[i] = is_unused(placer, ir_operand(block, i));
        if (dropped[i]) forget_uses(placer, ir_operand(block, i));
    }
    Ir *kept = ir_copy_head(placer->program, block);
    for (int i = 0; i < block->operands.count; i++)
        if (!dropped[i]) ir_add(placer->program, kept, ir_operand(block, i));
    return kept;
}

static Placed place_let(Placer *placer, const Ir *node) {
    Placed value = place(placer, ir_operand(node, 0));
    Ir *let = ir_copy_head(placer->program, node);
    ir_add(placer->program, let, settle(placer, value));
    if (value.is_level && !node->variable->is_mutated && stages[placer->function->stage].follows)
        placer->placement->values[node->variable->id] = ir_operand(let, 0);
    return (Placed){.node = let};
}

static void place_later(Placer *placer, Function *function) {
    if (!function->body || placer->placement->bodies[function->id]) return;
    placer->placement->bodies[function->id] = function->body;
    PUSH(placer->program->arena, placer->pending, function);
}

static Placed place(Placer *placer, Ir *node) {
    switch (node->kind) {
    case IR_VARIABLE: return (Placed){node, is_level_variable(placer, node->variable), 0};
    case IR_LET: return place_let(placer, node);
    case IR_BLOCK: node = without_unused_variables(placer, node); break;
    case IR_INDEX:
        if (!node->is_loop_element) break;
        return (Placed){node, is_level_variable(placer, ir_operand(node, 1)->variable), 0};
    case IR_CALL:
    case IR_FUNCTION:
    case IR_NEXT_STAGE: place_later(placer, node->function); break;
    default: break;
    }
    Placed *operands = NEW_ARRAY(placer->program->arena, Placed, node->operands.count);
    for (int i = 0; i < node->operands.count; i++)
        operands[i] = place(placer, ir_operand(node, i));
    return combine(placer, node, operands);
}

void place_program(Compilation *compilation) {
    Program *program = compilation->program;
    Placement *placement = NEW(program->arena, Placement);
    placement->bodies = NEW_ARRAY(program->arena, Ir *, program->function_count);
    placement->values = NEW_ARRAY(program->arena, Ir *, program->variable_count);
    Placer placer = {program, compilation->analysis, placement,
                     find_unseen_values(compilation->analysis),
                     .dropped_uses = NEW_ARRAY(program->arena, int, program->variable_count)};
    EACH (function, program->functions)
        if (function->kind == FUNCTION_SHADER && !function->axes) place_later(&placer, function);
    EACH (function, placer.pending) {
        placer.function = function;
        placement->bodies[function->id] = place(&placer, function->body).node;
    }
    compilation->placement = placement;
}
