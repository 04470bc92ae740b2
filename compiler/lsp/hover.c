// Hover text: a name's signature and documentation, and for a variable its stage and how its value
// reaches the shaders. The last comes from lowering, so it is what the compiler really does.
#include <string.h>

#include "explain/explain.h"
#include "lsp/cursor.h"

enum { MAX_SIGNATURES = 8 };

static const char *describe_stage(Arena *arena, const Function *function) {
    while (function->kind == FUNCTION_LAMBDA && function->parent &&
           function->parent->kind != FUNCTION_SETUP)
        function = function->parent;
    switch (function->kind) {
    case FUNCTION_SETUP: return "setup";
    case FUNCTION_RENDER: return "render";
    case FUNCTION_SHADER:
        return function->stage == STAGE_SPLICED ? "the shader that splices this code"
                                                : stages[function->stage].word;
    case FUNCTION_QUOTE: return "quoted host code";
    case FUNCTION_LAMBDA: return "that of this function's caller";
    default: return arena_format(arena, "that of the caller of `%s`", function->name);
    }
}

static void write_stage(Text *out, const NameUse *use) {
    const Variable *variable = use->variable;
    if (!variable->owner) {
        Stage only_in = variable->builtin ? variable->builtin->only_in : 0;
        if (only_in) text_format(out, "\n\nStage: %s.", stages[only_in].word);
        return;
    }
    const char *home = describe_stage(out->arena, variable->owner);
    const char *here = use->user ? describe_stage(out->arena, use->user) : home;
    text_format(out, "\n\nStage: %s.", home);
    if (!same_text(home, here) && use->user->kind != FUNCTION_DEF &&
        use->user->kind != FUNCTION_LAMBDA)
        text_format(out, " Used here in %s.", here);
}

static const char *describe_crossing(const Compilation *compilation, const Input *input) {
    const char *role = input->kind == INPUT_VALUE ? " as a uniform" : "";
    if (input->kind == INPUT_ATTRIBUTE) role = " as an attribute";
    return arena_format(compilation->arena, "\n- Reaches the GPU%s: %s.", role,
                        explain_channel(compilation, input));
}

static bool is_within(Span inner, Span outer) {
    return inner.source && inner.source == outer.source && inner.start >= outer.start &&
           inner.end <= outer.end;
}

static void write_once(Text *out, const char *line) {
    if (!strstr(out->bytes, line)) text_append(out, line);
}

static void write_crossings(Text *out, const Compilation *compilation, const Shader *shader,
                            const NameUse *use) {
    Span home = use->variable->span;
    EACH (input, shader->inputs) {
        if (!same_span(home, input->span)) continue;
        const char *written = shader->compute ? explain_write(compilation, shader, input) : NULL;
        write_once(out, written ? arena_format(out->arena, "\n- A pass writes %s.", written)
                                : describe_crossing(compilation, input));
    }
    EACH (slot, shader->slots)
        EACH (varying, slot->varyings)
            if (same_span(home, varying->span))
                write_once(out, slot->is_flat
                                    ? "\n- Reaches the fragment stage as a flat varying."
                                    : "\n- Reaches the fragment stage as a varying, interpolated.");
    EACH (move, shader->moves)
        if (is_within(use->span, move.span))
            write_once(out, arena_format(out->arena, "\n- The work around this use is moved to %s.",
                                         stages[move.stage].phrase));
}

static void write_waits(Text *out, const Compilation *compilation, const NameUse *use) {
    EACH (wait, compilation->lowered->waits)
        if (is_within(use->span, wait.span) && wait.name &&
            same_text(wait.name, use->variable->name))
            write_once(out, "\n- The host may wait here for what a pass wrote.");
}

static void write_signatures(Text *out, NameUseList uses, bool is_fenced) {
    StringList shown = {0};
    EACH (use, uses)
        if (shown.count < MAX_SIGNATURES && !strings_contain(shown, use.signature))
            PUSH(out->arena, shown, use.signature);
    if (is_fenced) text_append(out, "```ssc\n");
    for (int i = 0; i < shown.count; i++)
        text_format(out, "%s%s", i ? "\n" : "", shown.items[i]);
    if (is_fenced) text_append(out, "\n```");
}

json_t *answer_hover(Query *query) {
    NameUseList uses = meanings_at_cursor(query);
    if (!uses.count) return NULL;
    const NameUse *use = &uses.items[0];
    const Lowered *lowered = query->analysis->compilation->lowered;

    Text out = {.arena = query->arena};
    Markup markup = query->workspace->client.hover_markup;
    write_signatures(&out, uses, markup != MARKUP_PLAIN); // here a bare string is Markdown
    if (use->documentation) text_format(&out, "\n\n%s", use->documentation);
    if (use->variable) write_stage(&out, use);
    if (use->variable && lowered)
        EACH (shader, lowered->shaders)
            write_crossings(&out, query->analysis->compilation, shader, use);
    if (use->variable && lowered) write_waits(&out, query->analysis->compilation, use);
    return json_pack("{so so}", "contents", json_markup(query->arena, markup, out.bytes), "range",
                     json_range(query->file, use->span));
}
