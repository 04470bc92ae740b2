// A variable is steady unless some write makes it restless. One that is not steady itself may be
// derived: made only of steady values, as `eye(view)` is, with nothing happening between its
// declaration and a bind. The bind can then work it out again from those, when they change.
#include "analyze/steady.h"

#include "ir/walk.h"

static bool is_set_seldom(const Analysis *analysis, const Variable *variable) {
    if (variable->builtin) return !variable->builtin->is_extern;
    const FunctionFacts *owner = &analysis->functions[variable->owner->id];
    return !variable->is_inout && (variable->is_global || !(owner->is_hot || owner->may_recurse));
}

// A change is announced when its statement ends, which is too late for a callee that draws. A
// camera that is set in a loop of viewports still changes far less often than draws do.
static void note_writes(const Ir *node, bool is_frequent, bool *is_restless) {
    bool is_unannounced = node->kind == IR_CALL && (node->function->effects & EFFECT_DRAWS);
    for (int i = 0; i < node->operands.count; i++) {
        const Variable *variable =
            ir_writes_operand(node, i) ? ir_place_variable(ir_operand(node, i)) : NULL;
        if (variable && (is_unannounced || (is_frequent && !variable->builtin)))
            is_restless[variable->id] = true;
    }
}

void find_steady_variables(Analysis *analysis) {
    Arena *arena = analysis->program->arena;
    bool *is_restless = NEW_ARRAY(arena, bool, analysis->variable_count);
    const Variable **used = NEW_ARRAY(arena, const Variable *, analysis->variable_count);
    EACH (function, analysis->program->functions) {
        if (!function->body) continue;
        const FunctionFacts *facts = &analysis->functions[function->id];
        IR_EACH (node, arena, function->body) {
            if (node->kind == IR_VARIABLE)
                used[node->variable->id] = node->variable;
            else if (ir_declares(node))
                is_restless[node->variable->id] |= ir_is_loop(node) || IR_IN_LOOP(node);
            else if (node->effects & (EFFECT_WRITES_OWN | EFFECT_WRITES_OUTER))
                note_writes(node, facts->is_hot || (facts->runs_in_frame && IR_IN_LOOP(node)),
                            is_restless);
        }
    }
    for (int id = 0; id < analysis->variable_count; id++)
        analysis->variables[id].is_steady =
            used[id] && !is_restless[id] && is_set_seldom(analysis, used[id]);
}

bool is_steady_everywhere(const Analysis *analysis, const Variable *variable) {
    bool is_shared = variable->builtin ? !variable->builtin->glsl : variable->is_global;
    return is_shared && variable_facts(analysis, variable)->is_steady;
}

bool is_steady_in(const Analysis *analysis, const Variable *variable, const Function *function) {
    return variable->owner == function ? variable_facts(analysis, variable)->is_steady
                                       : is_steady_everywhere(analysis, variable);
}

static bool is_made_of_steady_values(const Analysis *analysis, const Ir *value,
                                     const Function *quote) {
    if (value->effects & ~EFFECT_READS) return false;
    IR_EACH (node, analysis->program->arena, value) {
        if (node->kind != IR_VARIABLE) {
            if (move_cost(analysis, node) == CANNOT_MOVE) return false;
            continue;
        }
        const VariableFacts *facts = &analysis->variables[node->variable->id];
        if (!facts->constant && facts->derived_for != quote &&
            !is_steady_everywhere(analysis, node->variable))
            return false;
    }
    return true;
}

static void mark_before(Analysis *analysis, const Ir *block, int end, const Function *quote) {
    int first = end;
    while (first > 0 && !(ir_operand(block, first - 1)->effects & EFFECT_ACTS))
        first--;
    for (int i = first; i < end; i++) {
        const Ir *let = ir_operand(block, i);
        if (let->kind != IR_LET || let->variable->is_mutated) continue;
        VariableFacts *facts = &analysis->variables[let->variable->id];
        if (!facts->is_steady && type_is_plain_data(let->variable->type) &&
            is_made_of_steady_values(analysis, ir_operand(let, 0), quote))
            facts->derived_for = quote;
    }
}

// The quote that a statement binds before anything else happens. Its escapes come in a block.
static const Function *first_bound(const Ir *node) {
    if (node->kind == IR_SHADER) return node->function;
    if (node->kind != IR_BLOCK) return NULL;
    EACH (statement, node->operands)
        if (statement->effects & EFFECT_ACTS) return first_bound(statement);
    return NULL;
}

void find_derived_variables(Analysis *analysis) {
    EACH (function, analysis->program->functions) {
        if (!function->body) continue;
        IR_EACH (node, analysis->program->arena, function->body) {
            if (!(node->effects & EFFECT_DRAWS)) IR_SKIP(node);
            const Ir *block = IR_PARENT(node);
            const Function *quote = block && block->kind == IR_BLOCK ? first_bound(node) : NULL;
            if (quote) mark_before(analysis, block, IR_PLACE(node), quote);
        }
    }
}
