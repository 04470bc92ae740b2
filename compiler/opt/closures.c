// Which function values may outlive the statement that makes them. One that is only called, or
// passed down to parameters that are only called, keeps its captures on the stack.
#include "analyze/analysis.h"
#include "ir/lowered.h"
#include "ir/walk.h"
#include "opt/captures.h"
#include "opt/opt.h"

typedef struct {
    Diagnostics *diagnostics;
    Table arguments; // by parameter, the list of the function values that are passed to it
    const Analysis *analysis;
    bool *outlives; // by a variable's id, whether the function value in it may outlive its call
    IrList outliving;
} Search;

static bool may_hold_closure(const Ir *node) {
    TypeKind kind = node->type->kind;
    return (node->kind == IR_FUNCTION || node->kind == IR_VARIABLE) &&
           (kind == TYPE_FUNCTION || kind == TYPE_CODE || kind == TYPE_SHADER_CODE);
}

static void pass_to(Search *search, Variable *parameter, Ir *argument) {
    Arena *arena = search->diagnostics->arena;
    IrList *arguments =
        table_object(arena, &search->arguments, &parameter, sizeof(Variable *), sizeof *arguments);
    PUSH(arena, *arguments, argument);
}

static void find_flows(Search *search, const Ir *body) {
    IR_EACH_UP (value, search->diagnostics->arena, body) {
        if (!may_hold_closure(value)) continue;
        const Ir *user = IR_PARENT(value);
        if (user->kind == IR_CALL && user->function->body)
            pass_to(search, user->function->parameters.items[IR_PLACE(value)], value);
        else if (user->kind == IR_LET &&
                 variable_facts(search->analysis, user->variable)->fixed_function)
            pass_to(search, user->variable, value);
        else if ((user->kind != IR_APPLY && user->kind != IR_CAPTURED) || IR_PLACE(value) != 0)
            PUSH(search->diagnostics->arena, search->outliving, value);
    }
}

static void let_variable_outlive(Search *search, const Variable *variable) {
    if (search->outlives[variable->id]) return;
    search->outlives[variable->id] = true;
    const IrList *arguments = table_get_for(&search->arguments, variable);
    if (!arguments) return;
    EACH (argument, *arguments)
        PUSH(search->diagnostics->arena, search->outliving, argument);
}

static void refuse_inout(Diagnostics *diagnostics, const Ir *closure, const Variable *parameter) {
    Diagnostic *error =
        report(diagnostics, closure->span,
               "this may run after its function returns, so it cannot use the inout parameter `%s`",
               parameter->name);
    report_label(diagnostics, error, parameter->span, "`%s` is lent only for the call",
                 parameter->name);
    report_help(diagnostics, error, "copy it into a variable, and use that");
}

static void let_closure_outlive(Search *search, Ir *closure) {
    closure->outlives = true;
    EACH (variable, closure->function->captures) {
        if (variable->is_inout) refuse_inout(search->diagnostics, closure, variable);
        variable->is_boxed = variable->is_mutated;
        let_variable_outlive(search, variable);
    }
}

// GLSL has no heap, so a variable cannot be used after its function has returned.
static void refuse_outliving_in(Diagnostics *diagnostics, const Shader *shader) {
    for (const ShaderCode *code = shader->code; code < shader->code + STAGE_COUNT; code++) {
        if (!code->main) continue;
        EACH (variable, code->main->captures)
            report(diagnostics, variable->span,
                   "in a shader, a function or array cannot outlive the call that made it")
                ->help = "pass it down as an argument instead of returning it";
    }
}

void convert_closures(Compilation *compilation) {
    const Lowered *lowered = compilation->lowered;
    Program *program = lowered->program;
    find_captures(program, all_lowered_functions(lowered));
    EACH (shader, lowered->shaders)
        refuse_outliving_in(&compilation->diagnostics, shader);

    Search search = {.diagnostics = &compilation->diagnostics, .analysis = compilation->analysis};
    search.outlives = NEW_ARRAY(program->arena, bool, program->variable_count);
    EACH (function, lowered->functions)
        find_flows(&search, function->body);
    EACH (node, search.outliving) {
        if (node->kind == IR_FUNCTION)
            let_closure_outlive(&search, node);
        else
            let_variable_outlive(&search, node->variable);
    }
}
