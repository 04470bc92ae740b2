// What each pass writes, and where the host may wait for one.
#include "explain/explain.h"
#include "explain/notes.h"

static const char *describe_total(Arena *arena, const Total *total) {
    static const char *const kinds[] = {"a sum", "the least", "the greatest"};
    const char *cost = "";
    if (!total->array)
        cost = ", which the host waits for";
    else if (!total->most)
        cost = "; the host may wait while a GPU counts the contributions";
    return arena_format(arena, "%s in %s`%s`%s", kinds[total->kind],
                        total->array ? "any element of " : "", total->name, cost);
}

const char *explain_write(const Compilation *compilation, const Shader *pass, const Input *input) {
    EACH (owned, pass->compute->owned)
        if (owned.array == input) return "each round's own element";
    EACH (total, pass->compute->totals)
        if (total->array == input) return describe_total(compilation->arena, total);
    return NULL;
}

void note_pass(Notes *notes, const Shader *pass) {
    const Compute *compute = pass->compute;
    Span at = pass->source->span;
    add_note(notes, at, "a pass%s, %s", pass->source->axes == 2 ? " over a grid" : "",
             compute->needs_gl ? arena_format(notes->arena, "always through GL, which has %s",
                                              describe_input(notes, compute->needs_gl))
                               : "on the GPU or on all cores");
    EACH (owned, compute->owned)
        add_note(notes, at, "each round writes its own element of %s%s",
                 describe_input(notes, owned.array),
                 owned.array->is_shared ? ", and reads the others as they were" : "");
    EACH (total, compute->totals)
        add_note(notes, at, "total: %s", describe_total(notes->arena, total));
    EACH (input, pass->inputs)
        if (input->stages && !explain_write(notes->compilation, pass, input))
            add_note(notes, at, "host to compute: %s, %s", describe_input(notes, input),
                     explain_channel(notes->compilation, input));
}

void note_waits(Notes *notes) {
    EACH (wait, notes->compilation->lowered->waits)
        add_note(notes, wait.span, "the host may wait here for %s, which a pass writes",
                 wait.name ? arena_format(notes->arena, "`%s`", wait.name) : "an array");
}
