// In a build for live reload, the tables of ssc/live.h stand in place of `main`.
#include <inttypes.h>

#include "emit/c.h"
#include "live/live.h"

static const Live *live_of(const Writer *w) {
    return w->emitter->compilation->live;
}

void write_live_data(Writer *w) {
    text_append(w->out, "\n#include <ssc/live.h>\n\nstatic struct {\n    char never_empty;\n");
    EACH (kept, live_of(w)->variables)
        write_text(w, "    %s *%s;\n", c_type(w, kept.variable->type),
                   variable_name(w, kept.variable));
    text_append(w->out, "} state;\n");
}

void write_live_handover(Writer *w, const Function *function) {
    const char *name = function->facts->emitted_name;
    int index = 0;
    while (live_of(w)->functions.items[index].function != function)
        index++;
    write_text(w, "    SSC_LIVE_HAND_OVER(%d, entry_%s, ssc_captures", index, name);
    EACH (parameter, function->parameters)
        write_text(w, ", %s", variable_name(w, parameter));
    text_append(w->out, ");\n");
}

static void write_variable_table(Writer *w) {
    text_append(w->out, "    .variables = (SscLiveVariable[]){\n");
    EACH (kept, live_of(w)->variables) {
        const char *name = variable_name(w, kept.variable);
        write_text(w, "        {0x%" PRIx64 "u, sizeof *state.%s, &state.%s, false},\n", kept.key,
                   name, name);
    }
    text_append(w->out, "        {0}},\n");
}

static void write_function_table(Writer *w) {
    text_append(w->out, "    .functions = (SscLiveFunction[]){\n");
    EACH (value, live_of(w)->functions)
        write_text(w,
                   "        {0x%" PRIx64 "u, 0x%" PRIx64 "u, .code = (void (*)(void))entry_%s},\n",
                   value.key, value.fingerprint, value.function->facts->emitted_name);
    text_append(w->out, "        {0}},\n");
}

static void write_scratch_table(Writer *w) {
    text_append(w->out, "    .scratch = (const SscLiveScratch[]){\n");
    EACH (shader, w->emitter->lowered->shaders)
        if (shader_has_block(shader))
            write_text(w, "        {&shader_%d_values, sizeof shader_%d_values},\n", shader->number,
                       shader->number);
    text_append(w->out, "        {0}},\n");
}

void write_live_module(Writer *w) {
    const Lowered *lowered = w->emitter->lowered;
    write_text(
        w, "\nSscLiveModule ssc_live_module = {\n    .program = {.setup = %s, .literal = %d},\n",
        lowered->setup->facts->emitted_name, lowered->literal);
    write_text(w, "    .setup_fingerprint = 0x%" PRIx64 "u,\n", live_of(w)->setup_fingerprint);
    write_variable_table(w);
    write_function_table(w);
    write_scratch_table(w);
    text_append(w->out, "};\n");
}
