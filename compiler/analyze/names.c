// `var f = fun …` that never changes is as good as a def: its calls are direct, and shaders can
// make them. The variable goes, unless the host takes its value: a closure that was made anew at
// each use would not equal itself.
#include "analyze/names.h"

#include "ir/walk.h"

typedef struct {
    Program *program;
    VariableFacts *facts; // by id
    FunctionList on_host;
    Table is_on_host, is_held; // sets, of functions and of variables
} Names;

static Function *function_named_by(const Names *names, const Ir *node) {
    if (node->kind == IR_VARIABLE) return names->facts[node->variable->id].fixed_function;
    return node->kind == IR_FUNCTION ? node->function : NULL;
}

static void note_initial_values(Names *names, const Ir *body) {
    IR_EACH_UP (node, names->program->arena, body) {
        if (node->kind != IR_LET || node->variable->is_mutated) continue;
        VariableFacts *facts = &names->facts[node->variable->id];
        facts->initial = ir_operand(node, 0);
        facts->fixed_function = function_named_by(names, facts->initial);
    }
}

static bool names_fixed_function(const Names *names, const Ir *node) {
    return (node->kind == IR_LET || node->kind == IR_VARIABLE) &&
           names->facts[node->variable->id].fixed_function;
}

static void reach(Names *names, Function *function) {
    Arena *arena = names->program->arena;
    if (function->body && table_add(arena, &names->is_on_host, &function, sizeof(Function *)))
        PUSH(arena, names->on_host, function);
}

// A global's function is declared at the top level, so it captures nothing and is always the same.
static void hold(Names *names, const Ir *value) {
    for (; value->kind == IR_VARIABLE && !value->variable->is_global;
         value = names->facts[value->variable->id].initial)
        table_set_for(names->program->arena, &names->is_held, value->variable, names);
}

static void find_held(Names *names, const Ir *body) {
    IR_EACH (node, names->program->arena, body) {
        if (node->kind == IR_LET && names_fixed_function(names, node)) {
            IR_SKIP(node);
            continue;
        }
        Function *function =
            node->kind == IR_CALL ? node->function : function_named_by(names, node);
        if (function) reach(names, function);
        const Ir *user = IR_PARENT(node);
        bool is_called = user && user->kind == IR_APPLY && !IR_PLACE(node);
        if (names_fixed_function(names, node) && !is_called) hold(names, node);
    }
}

static void name_directly(Names *names, Ir *node) {
    Function *callee =
        node->kind == IR_APPLY ? function_named_by(names, ir_operand(node, 0)) : NULL;
    if (callee) {
        node->kind = IR_CALL;
        node->function = callee;
        node->operands = (IrList){node->operands.items + 1, node->operands.count - 1, 0};
    } else if (names_fixed_function(names, node) &&
               !table_get_for(&names->is_held, node->variable)) {
        Function *function = names->facts[node->variable->id].fixed_function;
        IrKind kind = node->kind == IR_LET ? IR_ZERO : IR_FUNCTION;
        *node = *ir_create(names->program, kind, node->type, node->span);
        if (kind == IR_FUNCTION) node->function = function;
    }
    if (node->kind == IR_VARIABLE) names->facts[node->variable->id].uses++;
}

// A function comes after the one around it, so a variable's declaration is met before its uses.
void resolve_fixed_names(Analysis *analysis) {
    Program *program = analysis->program;
    Names names = {.program = program, .facts = analysis->variables};
    EACH (function, program->functions) {
        if (function->body) note_initial_values(&names, function->body);
        if (function == program->setup || function->is_exported) reach(&names, function);
    }
    EACH (function, names.on_host)
        find_held(&names, function->body);
    EACH (function, program->functions) {
        if (!function->body) continue;
        IR_EACH (node, program->arena, function->body)
            name_directly(&names, node);
    }
}
