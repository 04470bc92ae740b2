#include "check/pass_functions.h"

#include "ir/kinds.h"
#include "ir/walk.h"

// Recursion that makes a new function at each level would never end.
enum { MOST_COPIES = 2000 };

typedef struct {
    Program *program;
    Table leading; // the set of the defs that lead to a pass, and take functions
    Table named;   // by a variable that never changes, the function that it holds
    Table bodies;  // by a function, its body as it was before any call in it went to a copy
    Table copies;  // by the original and the function of each argument

    // Of the copy that is being made, by the original's.
    Table functions, variables;
    Table given; // the function for each parameter that has one
} Copier;

static bool takes_functions(const Function *function) {
    EACH (parameter, function->parameters)
        if (parameter->type->kind == TYPE_FUNCTION) return function->kind == FUNCTION_DEF;
    return false;
}

static bool mark_around(Copier *c, Function *inner) {
    bool has_news = false;
    for (Function *function = inner; function; function = function->parent) {
        if (!takes_functions(function) || table_get_for(&c->leading, function)) continue;
        table_set_for(c->program->arena, &c->leading, function, function);
        has_news = true;
    }
    return has_news;
}

static void find_leading(Copier *c) {
    bool has_news = false;
    EACH (function, c->program->functions)
        if (function->axes) has_news |= mark_around(c, function);
    while (has_news) {
        has_news = false;
        EACH (function, c->program->functions) {
            if (!function->body) continue;
            IR_EACH (node, c->program->arena, function->body)
                if (node->kind == IR_CALL && table_get_for(&c->leading, node->function))
                    has_news |= mark_around(c, function);
        }
    }
}

static Function *function_in(const Copier *c, const Ir *value) {
    if (value->kind == IR_VARIABLE) return table_get_for(&c->named, value->variable);
    return value->kind == IR_FUNCTION ? value->function : NULL;
}

static Variable *copy_of_variable(Copier *c, Variable *variable) {
    Function *owner = table_get_for(&c->functions, variable->owner);
    if (!owner) return variable;
    Variable *copy = table_get_for(&c->variables, variable);
    if (copy) return copy;
    copy = NEW(c->program->arena, Variable);
    *copy = *variable;
    copy->id = c->program->variable_count++;
    copy->owner = owner;
    table_set_for(c->program->arena, &c->variables, variable, copy);
    return copy;
}

static Ir *with_own_names(void *copier, Ir *node) {
    Copier *c = copier;
    Payload payload = ir_kinds[node->kind].payload;
    Function *given = node->kind == IR_VARIABLE ? table_get_for(&c->given, node->variable) : NULL;
    if (given) {
        node->kind = IR_FUNCTION;
        node->function = given;
    } else if (payload == HOLDS_VARIABLE) {
        node->variable = copy_of_variable(c, node->variable);
    } else if (payload == HOLDS_FUNCTION) {
        Function *copy = table_get_for(&c->functions, node->function);
        // A call of the def by itself may give it other functions.
        if (copy && table_get_for(&c->functions, node->function->parent)) node->function = copy;
    }
    return node;
}

static Function *start_copy(Copier *c, const Function *original) {
    Function *parent = table_get_for(&c->functions, original->parent);
    Function *copy =
        function_create(c->program, original->kind, original->name, NULL, original->span);
    int id = copy->id;
    *copy = *original;
    copy->id = id;
    if (parent) copy->parent = parent;
    Ir *as_written = table_get_for(&c->bodies, original);
    if (as_written) copy->body = as_written;
    table_set_for(c->program->arena, &c->functions, original, copy);
    if (parent && table_get_for(&c->leading, original))
        table_set_for(c->program->arena, &c->leading, copy, copy);
    return copy;
}

// With all that is inside it.
static Function *copy_def(Copier *c, const Function *def, Function *const *given) {
    Program *program = c->program;
    c->functions = c->variables = c->given = (Table){0};
    for (int i = 0; i < def->parameters.count; i++)
        table_set_for(program->arena, &c->given, def->parameters.items[i], given[i]);
    int first = program->functions.count;
    for (int i = 0; i < first; i++)
        if (function_is_inside(program->functions.items[i], def))
            start_copy(c, program->functions.items[i]);
    for (int i = first; i < program->functions.count; i++) {
        Function *copy = program->functions.items[i];
        VariableList parameters = copy->parameters;
        copy->parameters = (VariableList){0};
        EACH (parameter, parameters)
            PUSH(program->arena, copy->parameters, copy_of_variable(c, parameter));
        if (copy->body) copy->body = ir_copy(program, copy->body, with_own_names, c);
    }
    return table_get_for(&c->functions, def);
}

// The argument goes, as what a pass calls need not be able to run on the host.
static void give_functions(Copier *c, Ir *call) {
    Arena *arena = c->program->arena;
    FunctionList key = {0};
    bool knows_any = false;
    for (int i = 0; i < call->operands.count; i++) {
        const Variable *parameter = call->function->parameters.items[i];
        bool is_fixed = parameter->type->kind == TYPE_FUNCTION && !parameter->is_mutated &&
                        !parameter->is_inout;
        PUSH(arena, key, is_fixed ? function_in(c, ir_operand(call, i)) : NULL);
        knows_any |= LAST(key) != NULL;
    }
    if (!knows_any || c->copies.count >= MOST_COPIES) return;
    PUSH(arena, key, call->function);
    Function **copy = table_object(arena, &c->copies, key.items, key.count * sizeof(Function *),
                                   sizeof(Function *));
    if (!*copy) *copy = copy_def(c, call->function, key.items);
    call->function = *copy;
    for (int i = 0; i < call->operands.count; i++)
        if (key.items[i])
            call->operands.items[i] = ir_create(c->program, IR_ZERO, ir_operand(call, i)->type,
                                                ir_operand(call, i)->span);
}

static bool may_be_copied(const Copier *c, const Function *function) {
    while (function && !table_get_for(&c->leading, function))
        function = function->parent;
    return function != NULL;
}

static void give_functions_in(Copier *c, const Function *function) {
    Program *program = c->program;
    if (may_be_copied(c, function))
        table_set_for(program->arena, &c->bodies, function,
                      ir_copy(program, function->body, NULL, NULL));
    IR_EACH_UP (node, program->arena, function->body) {
        if (node->kind == IR_LET && !node->variable->is_mutated)
            table_set_for(program->arena, &c->named, node->variable,
                          function_in(c, ir_operand(node, 0)));
        if (node->kind == IR_CALL && table_get_for(&c->leading, node->function))
            give_functions(c, node);
    }
}

void give_passes_their_functions(Program *program) {
    Copier c = {.program = program};
    find_leading(&c);
    for (int i = 0; c.leading.count && i < program->functions.count; i++)
        if (program->functions.items[i]->body) give_functions_in(&c, program->functions.items[i]);
}
