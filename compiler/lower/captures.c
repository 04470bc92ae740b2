// A function captures what it uses and does not declare, and then so does each of its callers.
#include "lower/captures.h"

typedef struct {
    Function *function;
    Variable *variable;
} Capture;

typedef struct {
    Arena *arena;
    Table seen;
    LIST(Capture) captures;
} Search;

static void find_homes(Function *function, const Ir *node) {
    if (node->kind == IR_LET || node->kind == IR_FOR) node->variable->facts->home = function;
    EACH (operand, node->operands)
        find_homes(function, operand);
}

static void capture(Search *search, Function *function, Variable *variable) {
    const VariableFacts *facts = variable->facts;
    if (facts->home == function || variable->is_global || variable->builtin || facts->is_static)
        return;
    Capture found = {function, variable};
    if (!table_add(search->arena, &search->seen, &found, sizeof found)) return;
    variable->facts->is_read = true;
    PUSH(search->arena, function->facts->captures, variable);
    PUSH(search->arena, search->captures, found);
}

static void find_uses(Search *search, Function *function, const Ir *node) {
    if (node->kind == IR_VARIABLE) {
        node->variable->facts->is_read |= !node->is_written;
        capture(search, function, node->variable);
    } else if (node->kind == IR_CALL || node->kind == IR_FUNCTION) {
        FunctionList *callers = &node->function->facts->callers;
        if (!callers->count || LAST(*callers) != function) PUSH(search->arena, *callers, function);
    }
    EACH (operand, node->operands)
        find_uses(search, function, operand);
}

void find_captures(Arena *arena, FunctionList functions) {
    Search search = {.arena = arena};
    EACH (function, functions) {
        EACH (parameter, function->parameters)
            parameter->facts->home = function;
        find_homes(function, function->body);
    }
    EACH (function, functions)
        find_uses(&search, function, function->body);
    EACH (found, search.captures) {
        EACH (caller, found.function->facts->callers)
            capture(&search, caller, found.variable);
    }
}
