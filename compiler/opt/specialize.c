// The copy calls the closure's function by name. It then captures what that does, as any caller of
// an inner function would, and so it serves only callers that have those variables.
#include "ir/walk.h"
#include "opt/callees.h"

enum { LARGEST_COPY = 500, MOST_COPIES = 1000 };

typedef struct {
    Program *program;
    FunctionList *functions;
    Table unfit;     // the set of the functions whose variables are captured, and of the copies
    Table given;     // by a copy's parameter, the function that it is for
    Table copies;    // by the original and the function of each argument
    Table variables; // of the copy that is being made, by the original's
} Pass;

static Function *function_written_as(const Pass *pass, const Ir *value) {
    Function *function = value->kind == IR_FUNCTION   ? value->function
                         : value->kind == IR_VARIABLE ? table_get_for(&pass->given, value->variable)
                                                      : NULL;
    return function && (function->effects & EFFECT_DRAWS) ? function : NULL;
}

// The library's functions without a loop set something around the call, which no run gets past.
static bool may_copy(const Pass *pass, const Function *function) {
    return function->body && (function->effects & EFFECT_DRAWS) &&
           !table_get_for(&pass->unfit, function) &&
           ir_size(function->body, LARGEST_COPY) < LARGEST_COPY &&
           (!in_library(function->span) || ir_any(function->body, ir_is_loop));
}

static Variable *copy_variable(Pass *pass, const Variable *variable) {
    Variable *copy = variable_like(pass->program, variable);
    table_set_for(pass->program->arena, &pass->variables, variable, copy);
    return copy;
}

static Ir *with_own_variables(void *context, Ir *node) {
    const Pass *pass = context;
    if (node->kind != IR_VARIABLE && !ir_declares(node)) return node;
    Variable *copy = table_get_for(&pass->variables, node->variable);
    if (copy) node->variable = copy;
    return node;
}

static Function *copy_function(Pass *pass, const Function *original) {
    Arena *arena = pass->program->arena;
    Function *copy = lowered_function_like(pass->program, original);
    pass->variables = (Table){0};
    EACH (parameter, original->parameters)
        PUSH(arena, copy->parameters, copy_variable(pass, parameter));
    IR_EACH (node, arena, original->body)
        if (ir_declares(node)) copy_variable(pass, node->variable);
    copy->body = ir_copy(pass->program, original->body, with_own_variables, pass);
    claim_variables(arena, copy);
    PUSH(arena, *pass->functions, copy);
    return copy;
}

static void specialize_call(Pass *pass, Ir *call) {
    Arena *arena = pass->program->arena;
    Function *callee = call->function;
    FunctionList key = {0};
    bool knows_any = false;
    for (int i = 0; i < call->operands.count; i++) {
        bool is_fixed = !callee->parameters.items[i]->is_mutated;
        PUSH(arena, key, is_fixed ? function_written_as(pass, ir_operand(call, i)) : NULL);
        knows_any |= LAST(key) != NULL;
    }
    if (!knows_any || !may_copy(pass, callee) || pass->copies.count >= MOST_COPIES) return;
    PUSH(arena, key, callee);
    Function **copy = table_object(arena, &pass->copies, key.items, key.count * sizeof(Function *),
                                   sizeof(Function *));
    if (!*copy) *copy = copy_function(pass, callee);
    for (int i = 0; i < call->operands.count; i++)
        table_set_for(arena, &pass->given, (*copy)->parameters.items[i], key.items[i]);
    call->function = *copy;
    table_set_for(arena, &pass->unfit, *copy, *copy);
}

static void specialize_in(Pass *pass, const Function *function) {
    IR_EACH_UP (node, pass->program->arena, function->body) {
        if (node->kind == IR_CALL && (node->effects & EFFECT_DRAWS)) specialize_call(pass, node);
        if (node->kind != IR_APPLY) continue;
        Function *named = function_written_as(pass, ir_operand(node, 0));
        if (named && may_call_directly(node, named)) call_directly(node, named);
    }
}

void specialize_functions(Program *program, FunctionList *functions) {
    Pass pass = {program, functions, .given = {0}};
    EACH (function, *functions)
        EACH (variable, function->captures)
            table_set_for(program->arena, &pass.unfit, variable->home, variable);
    EACH (function, *functions)
        specialize_in(&pass, function);
}
