// The copy lacks the parameter, and names the closure's function in its place. It then captures
// what that does, as any caller of an inner function would, and so it serves only callers that have
// those variables. The inner functions that use the original's variables are copied with it.
#include "ir/walk.h"
#include "opt/callees.h"
#include "opt/copies.h"
#include "opt/outliving.h"

// In nodes. All the copies may be as large as the program, and this much more.
enum { LARGEST_COPY = 1000, SPARE_SIZE = 50000 };

// The functions whose copies led to one, the latest first.
typedef struct Lineage {
    const Function *original;
    const struct Lineage *before;
} Lineage;

typedef struct {
    const Ir *body;         // as it was before any call in it was changed
    FunctionList capturers; // of its variables
    const Lineage *lineage;
} Notes;

typedef struct {
    Program *program;
    FunctionList *functions;
    Table notes;       // by function
    Table only_called; // the set of the parameters that a function's name can stand in for
    Table copies;      // by the original and the function of each argument
    long room;
} Pass;

static Notes *notes_on(Pass *pass, const Function *function) {
    return table_object(pass->program->arena, &pass->notes, &function, sizeof(Function *),
                        sizeof(Notes));
}

static bool takes_function(const Pass *pass, const Function *function) {
    EACH (parameter, function->parameters)
        if (table_get_for(&pass->only_called, parameter)) return true;
    return false;
}

static void take_notes(Pass *pass, Function *function) {
    Arena *arena = pass->program->arena;
    EACH (variable, function->captures) {
        FunctionList *capturers = &notes_on(pass, variable->home)->capturers;
        if (!capturers->count || LAST(*capturers) != function) PUSH(arena, *capturers, function);
    }
    if ((function->captures.count || takes_function(pass, function)) &&
        ir_size(function->body, LARGEST_COPY) < LARGEST_COPY)
        notes_on(pass, function)->body = ir_copy(pass->program, function->body, NULL, NULL);
}

// A shader has one table, which names the original's variables.
static bool names_shader(const Ir *node) {
    return node->kind == IR_BIND || node->kind == IR_COMPUTE || node->kind == IR_INPUT;
}

// The function and those that are copied with it, or none if it cannot be. Each gets a head.
static FunctionList start_family(Pass *pass, Copier *copier, Function *function) {
    Arena *arena = pass->program->arena;
    FunctionList found = {0}, family = {0};
    int size = 0;
    PUSH(arena, found, function);
    EACH (member, found) {
        if (table_get_for(&copier->functions, member)) continue;
        const Notes *notes = notes_on(pass, member);
        if (!notes->body || member->kind >= FUNCTION_RENDER || ir_any(notes->body, names_shader))
            return (FunctionList){0};
        size += ir_size(notes->body, LARGEST_COPY);
        if (size > LARGEST_COPY || size > pass->room) return (FunctionList){0};
        table_set_for(arena, &copier->functions, member,
                      lowered_function_like(pass->program, member));
        PUSH(arena, family, member);
        EACH (capturer, notes->capturers)
            PUSH(arena, found, capturer);
    }
    pass->room -= size;
    return family;
}

static void copy_variables(Pass *pass, Copier *copier, const Function *member) {
    Arena *arena = pass->program->arena;
    Function *copy = table_get_for(&copier->functions, member);
    EACH (parameter, member->parameters) {
        if (table_get_for(&copier->values, parameter)) continue;
        PUSH(arena, copy->parameters, copy_variable(copier, parameter));
        if (table_get_for(&pass->only_called, parameter))
            table_set_for(arena, &pass->only_called, LAST(copy->parameters), copy);
    }
    copy_declared(copier, notes_on(pass, member)->body);
}

// `given` has a closure for each parameter that it replaces. NULL if there can be no copy.
static Function *copy_function(Pass *pass, Function *original, IrList given,
                               const Lineage *lineage) {
    Arena *arena = pass->program->arena;
    Copier copier = {.program = pass->program};
    FunctionList family = start_family(pass, &copier, original), copies = {0};
    for (int i = 0; i < given.count; i++)
        if (given.items[i])
            table_set_for(arena, &copier.values, original->parameters.items[i], given.items[i]);
    EACH (member, family) {
        copy_variables(pass, &copier, member);
        PUSH(arena, copies, table_get_for(&copier.functions, member));
    }
    table_set_for(arena, &copier.functions, original, NULL); // its calls of itself come later
    for (int i = 0; i < family.count; i++) {
        Function *copy = copies.items[i];
        copy->body = copy_code(&copier, notes_on(pass, family.items[i])->body);
        claim_variables(arena, copy);
        EACH (variable, family.items[i]->captures)
            if (table_get_for(&copier.variables, variable))
                PUSH(arena, copy->captures, table_get_for(&copier.variables, variable));
    }
    EACH (copy, copies) {
        take_notes(pass, copy);
        notes_on(pass, copy)->lineage = lineage;
        PUSH(arena, *pass->functions, copy);
    }
    return copies.count ? copies.items[0] : NULL;
}

// A function that gives itself ever new closures would be copied without end. One of the library
// that draws and has no loop sets something around the call, which no run gets past.
static bool is_worth_copying(const Function *function, const Lineage *lineage) {
    for (; lineage; lineage = lineage->before)
        if (lineage->original == function) return false;
    return !in_library(function->span) || !(function->effects & EFFECT_USES_GPU) ||
           ir_any(function->body, ir_is_loop);
}

static void specialize_call(Pass *pass, const Function *caller, Ir *call) {
    Arena *arena = pass->program->arena;
    Function *callee = call->function;
    IrList given = {0}, kept = {0};
    FunctionList key = {0};
    for (int i = 0; i < call->operands.count; i++) {
        Ir *argument = ir_operand(call, i);
        bool is_named = argument->kind == IR_FUNCTION &&
                        table_get_for(&pass->only_called, callee->parameters.items[i]);
        PUSH(arena, given, is_named ? argument : NULL);
        PUSH(arena, key, is_named ? argument->function : NULL);
        if (!is_named) PUSH(arena, kept, argument);
    }
    if (kept.count == call->operands.count) return;
    PUSH(arena, key, callee);
    Function **copy = table_object(arena, &pass->copies, key.items, key.count * sizeof(Function *),
                                   sizeof(Function *));
    Lineage *lineage = NEW(arena, Lineage);
    *lineage = (Lineage){callee, notes_on(pass, caller)->lineage};
    if (!*copy && is_worth_copying(callee, lineage->before))
        *copy = copy_function(pass, callee, given, lineage);
    if (!*copy) return;
    call->function = *copy;
    call->operands = kept;
}

static void specialize_in(Pass *pass, const Function *function) {
    IR_EACH_UP (node, pass->program->arena, function->body) {
        if (node->kind == IR_CALL && takes_function(pass, node->function))
            specialize_call(pass, function, node);
        const Ir *applied = node->kind == IR_APPLY ? ir_operand(node, 0) : NULL;
        if (applied && applied->kind == IR_FUNCTION && may_call_directly(node, applied->function))
            call_directly(node, applied->function);
    }
}

void specialize_functions(Program *program, FunctionList *functions) {
    Pass pass = {program, functions, .room = SPARE_SIZE};
    const bool *outlives = find_outliving(program, *functions).variables;
    EACH (function, *functions) {
        EACH (parameter, function->parameters)
            if ((parameter->type->kind == TYPE_FUNCTION || parameter->type->kind == TYPE_CODE) &&
                parameter->is_read && is_fixed_local(parameter) && !outlives[parameter->id])
                table_set_for(program->arena, &pass.only_called, parameter, function);
        pass.room += ir_size(function->body, SPARE_SIZE * 100);
        take_notes(&pass, function);
    }
    EACH (function, *functions)
        specialize_in(&pass, function);
}
