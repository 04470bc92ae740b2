// A function captures what it uses and does not declare, and then so does each of its callers.
#include "opt/captures.h"

#include "ir/walk.h"

typedef struct {
    Function *function;
    Variable *variable;
} Capture;

typedef struct {
    Arena *arena;
    Table seen;
    LIST(Capture) captures;
    FunctionList *namers; // by a function's id, those that call it or take it as a value
} Search;

static void capture(Search *search, Function *function, Variable *variable) {
    if (variable->home == function || variable->is_global || variable->builtin ||
        variable->is_static)
        return;
    Capture found = {function, variable};
    if (!table_add(search->arena, &search->seen, &found, sizeof found)) return;
    variable->is_read = true;
    PUSH(search->arena, function->captures, variable);
    PUSH(search->arena, search->captures, found);
}

static void find_uses(Search *search, Function *function) {
    IR_EACH (node, search->arena, function->body) {
        if (node->kind == IR_VARIABLE) {
            node->variable->is_read |= !node->is_written;
            capture(search, function, node->variable);
        } else if (node->kind == IR_CALL || node->kind == IR_FUNCTION) {
            FunctionList *namers = &search->namers[node->function->id];
            if (!namers->count || LAST(*namers) != function) PUSH(search->arena, *namers, function);
        }
    }
}

static void forget_captures(Arena *arena, Function *function) {
    function->captures = (VariableList){0};
    EACH (parameter, function->parameters)
        parameter->is_read = false;
    IR_EACH (node, arena, function->body)
        if (ir_declares(node)) node->variable->is_read = false;
}

void find_captures(Program *program, FunctionList functions) {
    EACH (function, functions)
        forget_captures(program->arena, function);
    Search search = {.arena = program->arena};
    search.namers = NEW_ARRAY(program->arena, FunctionList, program->function_count);
    EACH (function, functions)
        find_uses(&search, function);
    EACH (found, search.captures)
        EACH (namer, search.namers[found.function->id])
            capture(&search, namer, found.variable);
}
