// What a stage cannot do, told with the chain of calls that led there.
#include "lower/split.h"

enum { MOST_CALLS_SHOWN = 6 };

const char *stage_name(Mode mode) {
    switch (mode) {
    case MODE_HOST: return "the host";
    case MODE_VERTEX: return "the vertex stage";
    case MODE_FRAGMENT: return "the fragment stage";
    default: return "a shader";
    }
}

static void show_calls(Lowerer *l, Diagnostic *error, const CallChain *chain) {
    int shown = 0;
    for (; chain; chain = chain->caller) {
        if (!in_users_code(chain->span) || (shown++ >= MOST_CALLS_SHOWN && chain->caller)) continue;
        report_label(l->all->diagnostics, error, chain->span, "`%s` is called here%s%s",
                     chain->callee->name, chain->caller ? "" : ", by ",
                     chain->caller ? "" : stage_name(l->mode));
    }
}

Diagnostic *stage_error(Lowerer *l, Span span, const char *help, const char *format, ...) {
    Text message = {.arena = l->program->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);

    // A fault inside the library is the fault of the call that went in.
    const CallChain *chain = l->chain;
    const Function *entered = NULL;
    for (; chain && !in_users_code(span); chain = chain->caller) {
        span = chain->span;
        entered = chain->callee;
    }
    Diagnostics *diagnostics = l->all->diagnostics;
    Diagnostic *error = entered ? report(diagnostics, span, "`%s` cannot run %s %s", entered->name,
                                         l->mode == MODE_HOST ? "on" : "in", stage_name(l->mode))
                                : report(diagnostics, span, "%s", message.bytes);
    l->all->error_count++;
    if (error->labels.count || error->help) return error;
    if (entered) report_label(diagnostics, error, span, "inside it, %s", message.bytes);
    show_calls(l, error, chain);
    if (help) report_help(diagnostics, error, "%s", help);
    return error;
}

static bool check_shader_stage(Lowerer *l, const char *name, Stage only_in, Span span) {
    Shader *shader = l->split->shader;
    Stage possible = l->mode == MODE_VERTEX     ? STAGE_VERTEX
                     : l->mode == MODE_FRAGMENT ? STAGE_FRAGMENT
                                                : shader->stages;
    if (possible & only_in) {
        if (l->mode == MODE_PIECE) shader->stages = only_in;
        return true;
    }
    bool in_fragment = only_in == STAGE_FRAGMENT;
    stage_error(l, span, in_fragment ? "move it inside `fragment < … >`" : NULL,
                "`%s` exists only in the %s stage", name, in_fragment ? "fragment" : "vertex");
    return false;
}

bool is_allowed_here(Lowerer *l, const char *name, const Builtin *builtin, bool has_body,
                     Span span) {
    if (!has_body && on_gpu(l) && !builtin->glsl) {
        const char *help = l->mode == MODE_FRAGMENT
                               ? "work it out on the host and carry the result in, with %2[ ]"
                               : "work it out on the host and carry the result in, with %[ ]";
        stage_error(l, span, builtin->pure ? help : "do this before the shader is bound",
                    "`%s` runs only on the host, not in %s", name, stage_name(l->mode));
        return false;
    }
    if (!has_body && !on_gpu(l) && !builtin->c) {
        const char *where = builtin->only_in == STAGE_VERTEX     ? "the vertex stage"
                            : builtin->only_in == STAGE_FRAGMENT ? "the fragment stage"
                                                                 : "shaders";
        stage_error(l, span, NULL, "`%s` exists only in %s, not on the host", name, where);
        return false;
    }
    return !on_gpu(l) || !builtin->only_in || check_shader_stage(l, name, builtin->only_in, span);
}
