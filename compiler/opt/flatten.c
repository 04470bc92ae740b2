// The copy has variables of its own, so it can run, and be given up, before the original does.
#include "opt/flatten.h"

#include "analyze/effects.h"
#include "ir/lowered.h"
#include "ir/walk.h"

enum { LARGEST_COPY = 600 };

static Variable *declare_copy(Flattened *flat, Variable *variable) {
    Program *program = flat->analysis->program;
    Variable *copy = variable_create(program, NULL, variable->name, variable->type, variable->span);
    copy->is_mutated = variable->is_mutated;
    copy->home = flat->function;
    table_set_for(program->arena, &flat->copies, variable, copy);
    table_set_for(program->arena, &flat->copies, copy, copy);
    // The announcement of its new value would be lost.
    flat->has_failed |= variable->owner && flat->is_refreshed_from[variable->id];
    return copy;
}

// An inner function would go on using the originals of the variables that are copied.
static bool may_see_originals(const Flattened *flat, const Function *function) {
    EACH (variable, function->captures)
        if (table_get_for(&flat->copies, variable)) return true;
    return false;
}

static bool only_gives_value(const Flattened *flat, const Ir *node) {
    return !(own_effects(flat->function, node) & ~(EFFECT_FAULTS | EFFECT_READS));
}

static bool may_copy(const Flattened *flat, const Ir *node) {
    switch (node->kind) {
    case IR_CALL: return only_gives_value(flat, node) && !may_see_originals(flat, node->function);
    case IR_SPELLED: return only_gives_value(flat, node);
    case IR_ASSIGN: return table_get_for(&flat->copies, ir_written_variable(node));
    case IR_LET: return !node->variable->is_global && !node->variable->is_static;
    case IR_VARIABLE:
    case IR_CONSTRUCT:
    case IR_FIELD:
    case IR_SWIZZLE:
    case IR_INDEX:
    case IR_COUNT:
    case IR_CAPTURED:
    case IR_CONVERT:
    case IR_AND:
    case IR_OR:
    case IR_BLOCK:
    case IR_IF: return true;
    default: return ir_is_literal(node);
    }
}

static Ir *with_own_variables(void *flattened, Ir *node) {
    Flattened *flat = flattened;
    flat->has_failed |= !may_copy(flat, node);
    if (!in_users_code(node->span)) node->span = flat->site;
    if (node->kind == IR_LET) node->variable = declare_copy(flat, node->variable);
    Variable *copy =
        node->kind == IR_VARIABLE ? table_get_for(&flat->copies, node->variable) : NULL;
    if (copy) node->variable = copy;
    return node;
}

static Ir *copy(Flattened *flat, const Ir *node) {
    flat->size += ir_size(node, LARGEST_COPY);
    flat->has_failed |= flat->size > LARGEST_COPY;
    return flat->has_failed ? NULL
                            : ir_copy(flat->analysis->program, node, with_own_variables, flat);
}

// The node itself is only noted, so it may be of any kind.
static Ir *copy_operands(Flattened *flat, const Ir *node, int first) {
    Ir *result = ir_copy_head(flat->analysis->program, node);
    if (!in_users_code(node->span)) result->span = flat->site;
    for (int i = first; i < node->operands.count; i++)
        ir_add(flat->analysis->program, result, copy(flat, ir_operand(node, i)));
    return result;
}

static void flatten_statement(Flattened *flat, const Ir *statement);

static void flatten_call(Flattened *flat, const Ir *call) {
    Program *program = flat->analysis->program;
    const Function *callee = call->function;
    const Ir *arguments = copy_operands(flat, call, 0);
    flat->has_failed |=
        !callee->body || callee->takes_refs || function_facts(flat->analysis, callee)->may_recurse;
    if (flat->has_failed) return;
    for (int i = 0; i < callee->parameters.count; i++) {
        Variable *parameter = declare_copy(flat, callee->parameters.items[i]);
        Ir *let = ir_let(program, parameter, ir_operand(arguments, i));
        let->span = arguments->span;
        ir_add(program, flat->work, let);
    }
    Span site = flat->site;
    flat->site = arguments->span;
    EACH (statement, callee->body->operands)
        flatten_statement(flat, statement);
    flat->site = site;
}

// A refresh is left out: nothing steady has changed while a batch is open.
static void flatten_statement(Flattened *flat, const Ir *statement) {
    flat->has_failed |= flat->draw || ++flat->size > LARGEST_COPY;
    if (flat->has_failed || statement->kind == IR_REFRESH) return;
    const Builtin *builtin = statement->kind == IR_SPELLED ? statement->spelled.builtin : NULL;
    if (statement->kind == IR_BIND) {
        flat->has_failed |= flat->bind || !statement->shader->is_batched;
        flat->bind = copy_operands(flat, statement, 1);
    } else if (builtin && builtin->batched) {
        flat->has_failed |= !flat->bind;
        flat->draw = copy_operands(flat, statement, 0);
    } else if (statement->kind == IR_CALL && (statement->function->effects & EFFECT_DRAWS)) {
        flatten_call(flat, statement);
    } else {
        ir_add(flat->analysis->program, flat->work, copy(flat, statement));
    }
}

bool flatten(Flattened *flat, const Ir *statement) {
    flat->site = statement->span;
    flatten_statement(flat, statement);
    return !flat->has_failed;
}
