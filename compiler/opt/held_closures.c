// A closure that was made elsewhere has its captures with it. Its function is *opened*: the body
// moves to one that takes them as parameters, and a caller reads them out of the closure.
#include "ir/walk.h"
#include "opt/callees.h"

enum { MOST_CAPTURES = 32 };

// A function value goes to a variable, or is a function's result.
typedef struct {
    const Ir *value; // NULL for any at all
    const void *holder;
} Flow;

typedef struct {
    Ir *application;
    Function *closure;
} Site;

typedef struct {
    Program *program;
    FunctionList *functions;
    Function several;
    Table held; // by a holder, its one function or `several`
    LIST(Flow) flows;
    Table namers; // by a function, the list of those that call it or take it as a value
    Table opened; // by a closure's function, the open one, or itself if there can be none
} Pass;

static bool is_callable(const Type *type) {
    return type->kind == TYPE_FUNCTION || type->kind == TYPE_CODE;
}

static void add_flow(Pass *pass, const Ir *value, const void *holder, const Type *type) {
    if (!is_callable(type)) return;
    if (value && value->kind == IR_IF) {
        add_flow(pass, ir_operand(value, 1), holder, type);
        add_flow(pass, ir_operand(value, 2), holder, type);
    } else {
        PUSH(pass->program->arena, pass->flows, ((Flow){value, holder}));
    }
}

static FunctionList *namers_of(Pass *pass, const Function *function) {
    return table_object(pass->program->arena, &pass->namers, &function, sizeof(Function *),
                        sizeof(FunctionList));
}

static void note_node(Pass *pass, Function *function, const Ir *node) {
    const Variable *written = ir_written_variable(node);
    if (written && node->operands.count)
        add_flow(pass, node->kind == IR_ADDRESS ? NULL : LAST(node->operands), written,
                 written->type);
    if (node->kind == IR_RETURN && node->operands.count)
        add_flow(pass, ir_operand(node, 0), function, function->result);
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
        PUSH(pass->program->arena, *namers_of(pass, node->function), function);
    for (int i = 0; node->kind == IR_CALL && i < node->operands.count; i++)
        add_flow(pass, ir_operand(node, i), node->function->parameters.items[i],
                 node->function->parameters.items[i]->type);
}

static void find_flows(Pass *pass, Function *function) {
    if (function->is_value || function->is_exported) {
        EACH (parameter, function->parameters)
            add_flow(pass, NULL, parameter, parameter->type);
    }
    IR_EACH (node, pass->program->arena, function->body)
        note_node(pass, function, node);
}

static Function *function_in(Pass *pass, const Ir *value) {
    if (value && value->kind == IR_FUNCTION) return value->function;
    if (value && value->kind == IR_VARIABLE && !value->variable->builtin)
        return table_get_for(&pass->held, value->variable);
    if (value && value->kind == IR_CALL && value->function->body)
        return table_get_for(&pass->held, value->function);
    return &pass->several;
}

static void follow_flows(Pass *pass) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        EACH (flow, pass->flows) {
            Function *old = table_get_for(&pass->held, flow.holder);
            Function *more = function_in(pass, flow.value);
            if (!more || more == old || old == &pass->several) continue;
            table_set_for(pass->program->arena, &pass->held, flow.holder,
                          old ? &pass->several : more);
            has_changed = true;
        }
    }
}

static int place_among(VariableList variables, const Variable *variable) {
    for (int i = 0; i < variables.count; i++)
        if (variables.items[i] == variable) return i;
    return -1;
}

static bool shares_a_capture(const Function *function, const Function *closure) {
    EACH (variable, function->captures)
        if (place_among(closure->captures, variable) >= 0) return true;
    return false;
}

// The closure's function and all that it hands its captures on to, as a list and as a set.
static FunctionList users_of_captures(Arena *arena, Function *closure, Table *set) {
    FunctionList users = {0};
    PUSH(arena, users, closure);
    table_set_for(arena, set, closure, closure);
    EACH (user, users) {
        IR_EACH (node, arena, user->body) {
            if (node->kind != IR_CALL && node->kind != IR_FUNCTION) continue;
            if (table_get_for(set, node->function) || !shares_a_capture(node->function, closure))
                continue;
            table_set_for(arena, set, node->function, closure);
            PUSH(arena, users, node->function);
        }
    }
    return users;
}

// The users will take the captures from the open function, so nothing else may lead to them.
static bool may_open(Pass *pass, const Function *closure, FunctionList users, const Table *set) {
    if (closure->captures.count > MOST_CAPTURES) return false;
    EACH (variable, closure->captures)
        if (variable->is_mutated || variable->is_inout) return false;
    EACH (user, users)
        EACH (namer, *namers_of(pass, user))
            if ((table_get_for(set, namer) != NULL) == (user == closure)) return false;
    return true;
}

static void rename_in(Arena *arena, Function *user, VariableList from, Variable **to) {
    IR_EACH (node, arena, user->body) {
        int place = node->kind == IR_VARIABLE ? place_among(from, node->variable) : -1;
        if (place >= 0) node->variable = to[place];
    }
    for (int i = 0; i < user->captures.count; i++) {
        int place = place_among(from, user->captures.items[i]);
        if (place >= 0) user->captures.items[i] = to[place];
    }
}

// All that is left of the closure's function. It names the captures in their order, so they keep
// it.
static void forward_to(Program *program, Function *closure, Function *open) {
    Ir *call = ir_create(program, IR_CALL, open->result, closure->span);
    call->function = open;
    for (int i = 0; i < closure->parameters.count; i++) {
        closure->parameters.items[i] = variable_like(program, closure->parameters.items[i]);
        ir_add(program, call, ir_variable(program, closure->parameters.items[i], call->span));
    }
    EACH (variable, closure->captures)
        ir_add(program, call, ir_variable(program, variable, call->span));
    if (!type_is_empty(call->type))
        call = ir_unary(program, IR_RETURN, program->types.unit, call->span, call);
    closure->body = ir_unary(program, IR_BLOCK, program->types.unit, (Span){0}, call);
    claim_variables(program->arena, closure);
}

static Function *open_closure(Pass *pass, Function *closure) {
    Arena *arena = pass->program->arena;
    Table set = {0};
    FunctionList users = users_of_captures(arena, closure, &set);
    if (!may_open(pass, closure, users, &set)) return closure;
    Function *open = users.items[0] = lowered_function_like(pass->program, closure);
    open->body = closure->body;
    EACH (parameter, closure->parameters)
        PUSH(arena, open->parameters, parameter);
    EACH (variable, closure->captures)
        PUSH(arena, open->parameters, variable_like(pass->program, variable));
    EACH (user, users)
        rename_in(arena, user, closure->captures,
                  open->parameters.items + closure->parameters.count);
    claim_variables(arena, open);
    forward_to(pass->program, closure, open);
    PUSH(arena, *pass->functions, open);
    return open;
}

static void call_open(Program *program, Ir *application, Function *closure, Function *open) {
    const Ir *value = ir_operand(application, 0);
    call_directly(application, open);
    for (int i = 0; i < closure->captures.count; i++) {
        Ir *read = ir_binary(program, IR_CAPTURED, closure->captures.items[i]->type, value->span,
                             ir_copy(program, value, NULL, NULL), ir_int(program, i, value->span));
        read->function = closure;
        ir_add(program, application, read);
    }
}

static void resolve(Pass *pass, Ir *application, Function *closure) {
    if (!closure->captures.count) {
        call_directly(application, closure);
        return;
    }
    if (!table_get_for(&pass->opened, closure))
        table_set_for(pass->program->arena, &pass->opened, closure, open_closure(pass, closure));
    Function *open = table_get_for(&pass->opened, closure);
    if (open != closure) call_open(pass->program, application, closure, open);
}

void open_held_closures(Program *program, FunctionList *functions) {
    Pass pass = {program, functions, .held = {0}};
    EACH (function, *functions)
        find_flows(&pass, function);
    follow_flows(&pass);
    LIST(Site) sites = {0};
    EACH (function, *functions) {
        IR_EACH (node, program->arena, function->body) {
            Function *closure =
                node->kind == IR_APPLY ? function_in(&pass, ir_operand(node, 0)) : NULL;
            if (closure && closure != &pass.several && may_call_directly(node, closure))
                PUSH(program->arena, sites, ((Site){node, closure}));
        }
    }
    EACH (site, sites)
        resolve(&pass, site.application, site.closure);
}
