// What a stage cannot do, told with the chain of calls that led there.
#include "lower/split.h"

enum { MOST_CALLS_SHOWN = 6 };

static void show_calls(Lowerer *l, Diagnostic *error, const CallChain *chain) {
    int shown = 0;
    for (; chain; chain = chain->caller) {
        if (!in_users_code(chain->span) || (shown++ >= MOST_CALLS_SHOWN && chain->caller)) continue;
        report_label(l->all->diagnostics, error, chain->span, "`%s` is called here%s%s",
                     chain->callee->name, chain->caller ? "" : ", by ",
                     chain->caller ? "" : stages[l->stage].phrase);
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
    // One in a pass of the library's own is the fault of the host's call.
    for (const CallChain *call = l->split ? l->split->host.chain : NULL;
         call && !in_users_code(span); call = call->caller) {
        span = call->span;
        entered = NULL;
    }
    Diagnostics *diagnostics = l->all->diagnostics;
    Diagnostic *error = entered ? report(diagnostics, span, "`%s` cannot run %s", entered->name,
                                         stages[l->stage].where)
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
    bool is_piece = l->stage == STAGE_SPLICED;
    if ((is_piece ? shader->stages : stage_set(l->stage)) & stage_set(only_in)) {
        if (is_piece) shader->stages = stage_set(only_in);
        return true;
    }
    const char *help =
        arena_format(l->program->arena, "move it inside `%s < … >`", stages[only_in].word);
    stage_error(l, span, stages[only_in].follows && !in_pass(l) ? help : NULL,
                "`%s` exists only %s", name, stages[only_in].where);
    return false;
}

bool is_allowed_here(Lowerer *l, const char *name, const Builtin *builtin, bool has_body,
                     Span span) {
    if (!has_body && on_gpu(l) && !builtin->glsl) {
        const char *help = arena_format(l->program->arena,
                                        "work it out on the host and carry the result in, with %s",
                                        stages[l->stage].to_host);
        stage_error(l, span,
                    builtin->instead ? builtin->instead
                    : builtin->pure  ? help
                    : in_pass(l)     ? "do this before the pass, and let its rounds use the result"
                                     : "do this before the shader is bound",
                    "`%s` runs only on the host, not in %s", name, stages[l->stage].phrase);
        return false;
    }
    if (!has_body && !on_gpu(l) && !builtin->c) {
        const char *where = builtin->only_in ? stages[builtin->only_in].phrase : "shaders";
        stage_error(l, span, NULL, "`%s` exists only in %s, not on the host", name, where);
        return false;
    }
    return !on_gpu(l) || !builtin->only_in || check_shader_stage(l, name, builtin->only_in, span);
}
