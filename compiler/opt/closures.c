// A closure keeps its captures on the stack, unless it may outlive the statement that makes it.
#include "opt/captures.h"
#include "opt/opt.h"
#include "opt/outliving.h"

static void refuse_inout(Diagnostics *diagnostics, const Ir *closure, const Variable *parameter) {
    Diagnostic *error =
        report(diagnostics, closure->span,
               "this may run after its function returns, so it cannot use the inout parameter `%s`",
               parameter->name);
    report_label(diagnostics, error, parameter->span, "`%s` is lent only for the call",
                 parameter->name);
    report_help(diagnostics, error, "copy it into a variable, and use that");
}

static void keep_on_heap(Diagnostics *diagnostics, Ir *closure) {
    closure->outlives = true;
    EACH (variable, closure->function->captures) {
        if (variable->is_inout) refuse_inout(diagnostics, closure, variable);
        variable->is_boxed = variable->is_mutated;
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
    IrList outliving = find_outliving(program, lowered->functions).closures;
    EACH (closure, outliving)
        keep_on_heap(&compilation->diagnostics, closure);
}
