#include "opt/copies.h"

#include "ir/walk.h"

Variable *copy_variable(Copier *copier, const Variable *variable) {
    Variable *copy = variable_like(copier->program, variable);
    table_set_for(copier->program->arena, &copier->variables, variable, copy);
    return copy;
}

void copy_declared(Copier *copier, const Ir *code) {
    IR_EACH (node, copier->program->arena, code)
        if (ir_declares(node)) copy_variable(copier, node->variable);
}

static Ir *renamed(void *context, Ir *node) {
    const Copier *copier = context;
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION) {
        Function *copy = table_get_for(&copier->functions, node->function);
        if (copy) node->function = copy;
    } else if (node->kind == IR_VARIABLE || ir_declares(node)) {
        const Ir *value = table_get_for(&copier->values, node->variable);
        if (value) return ir_copy(copier->program, value, NULL, NULL);
        Variable *copy = table_get_for(&copier->variables, node->variable);
        if (copy) node->variable = copy;
    }
    return node;
}

Ir *copy_code(Copier *copier, const Ir *code) {
    return ir_copy(copier->program, code, renamed, copier);
}

static void reach(Arena *arena, Table *seen, FunctionList *reached, Function *function) {
    if (function->body && table_add(arena, seen, &function, sizeof(Function *)))
        PUSH(arena, *reached, function);
}

void drop_unreached_functions(Lowered *lowered) {
    Arena *arena = lowered->program->arena;
    Table seen = {0};
    FunctionList reached = {0};
    EACH (function, lowered->functions) {
        function->is_value = false;
        if (function == lowered->setup || function->is_exported)
            reach(arena, &seen, &reached, function);
    }
    EACH (function, reached) {
        IR_EACH (node, arena, function->body) {
            if (node->kind == IR_FUNCTION) node->function->is_value = true;
            if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
                reach(arena, &seen, &reached, node->function);
        }
    }
    lowered->functions = reached;
}
