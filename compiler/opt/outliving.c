#include "opt/outliving.h"

#include "ir/walk.h"

typedef struct {
    Arena *arena;
    Table given; // by a variable, the list of the function values that it is given
    IrList pending;
    Outliving found;
} Search;

static bool may_hold_closure(const Ir *node) {
    TypeKind kind = node->type->kind;
    return (node->kind == IR_FUNCTION || node->kind == IR_VARIABLE) &&
           (kind == TYPE_FUNCTION || kind == TYPE_CODE || kind == TYPE_SHADER_CODE);
}

static void give(Search *search, Variable *variable, Ir *value) {
    IrList *given =
        table_object(search->arena, &search->given, &variable, sizeof(Variable *), sizeof *given);
    PUSH(search->arena, *given, value);
}

static void find_flows(Search *search, const Ir *body) {
    IR_EACH_UP (value, search->arena, body) {
        if (!may_hold_closure(value)) continue;
        const Ir *user = IR_PARENT(value);
        if (user->kind == IR_CALL && user->function->body)
            give(search, user->function->parameters.items[IR_PLACE(value)], value);
        else if (user->kind == IR_LET && is_fixed_local(user->variable))
            give(search, user->variable, value);
        else if ((user->kind != IR_APPLY && user->kind != IR_CAPTURED) || IR_PLACE(value) != 0)
            PUSH(search->arena, search->pending, value);
    }
}

static void let_outlive(Search *search, const Variable *variable) {
    if (search->found.variables[variable->id]) return;
    search->found.variables[variable->id] = true;
    const IrList *given = table_get_for(&search->given, variable);
    if (!given) return;
    EACH (value, *given)
        PUSH(search->arena, search->pending, value);
}

Outliving find_outliving(Program *program, FunctionList functions) {
    Search search = {.arena = program->arena};
    search.found.variables = NEW_ARRAY(program->arena, bool, program->variable_count);
    EACH (function, functions)
        find_flows(&search, function->body);
    EACH (value, search.pending) {
        if (value->kind == IR_VARIABLE) {
            let_outlive(&search, value->variable);
            continue;
        }
        PUSH(program->arena, search.found.closures, value);
        EACH (variable, value->function->captures)
            let_outlive(&search, variable);
    }
    return search.found;
}
