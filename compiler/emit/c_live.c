// In a build for live reload, the tables of ssc/live.h stand in place of `main`.
#include <inttypes.h>
#include <string.h>

#include "emit/c.h"
#include "live/live.h"

static Live *live_of(const Writer *w) {
    return w->emitter->compilation->live;
}

static int add_live_text(Writer *w, const char *text) {
    StringList *texts = &w->emitter->compilation->live_texts;
    PUSH(w->emitter->arena, *texts, text);
    return texts->count - 1;
}

static int add_bits(Writer *w, uint64_t bits) {
    return add_live_text(w, arena_format(w->emitter->arena, "%" PRIx64, bits));
}

static const char *late_index(Writer *w, int index) {
    return late_constant(w, "int", "", arena_format(w->emitter->arena, "%d", index));
}

void write_live_site(Writer *w, Span span) {
    write_text(w, "ssc_live_module.texts[%s]", late_index(w, add_live_text(w, site_text(w, span))));
}

// So that tuning a number needs no C compiler. Thousands of them are data, which as loads would
// take the C compiler far longer.
bool write_live_number(Writer *w, const Ir *literal) {
    enum { MOST_TEXTS = 4000 };
    if (!live_of(w) || !in_users_code(literal->span) ||
        w->emitter->compilation->live_texts.count > MOST_TEXTS)
        return false;
    uint64_t bits;
    memcpy(&bits, &literal->real, sizeof bits);
    write_text(w, "((%s)ssc_live_module.numbers[%s])", c_type(w, literal->type),
               late_index(w, add_bits(w, bits)));
    return true;
}

void write_live_round(Writer *w, const Ir *loop) {
    if (!live_of(w) || !in_users_code(loop->span)) return;
    text_append(w->out, "ssc_live_round(");
    write_live_site(w, loop->span);
    text_append(w->out, "), ");
}

void write_live_data(Writer *w) {
    VariableList globals = {0};
    EACH (kept, live_of(w)->variables)
        PUSH(w->emitter->arena, globals, kept.variable);
    write_globals(w, globals);
}

void write_live_handover(Writer *w, const Function *function) {
    const char *name = function_name(w, function);
    int index = *live_function_number(live_of(w), function);
    write_text(w, "    SSC_LIVE_HAND_OVER(%s, entry_%s, ssc_captures", late_index(w, index), name);
    EACH (parameter, function->parameters)
        write_text(w, ", %s", variable_name(w, parameter));
    text_append(w->out, ");\n");
}

static void write_variable_table(Writer *w) {
    text_append(w->out, "    .variables = (SscLiveVariable[]){\n");
    EACH (kept, live_of(w)->variables) {
        const char *name = global_name(w, kept.variable);
        write_text(w, "        {0x%" PRIx64 "u, sizeof *%s, &%s, false},\n", kept.key, name, name);
    }
    text_append(w->out, "        {0}},\n");
}

static void write_function_table(Writer *w) {
    text_append(w->out, "    .functions = (SscLiveFunction[]){\n");
    EACH (value, live_of(w)->functions)
        write_text(w, "        {0x%" PRIx64 "u, %d, .code = (void (*)(void))entry_%s},\n",
                   value.key, add_bits(w, value.fingerprint), function_name(w, value.function));
    text_append(w->out, "        {0}},\n");
}

static void write_shader(Writer *w, const Shader *shader) {
    const ShaderText *text = &w->emitter->shader_texts[shader->number];
    write_text(w, "        {&%s, %s", shader_name(w, shader), shader_block_address(w, shader));
    const char *texts[] = {site_text(w, shader->source->span), text->stages[STAGE_VERTEX],
                           text->stages[STAGE_FRAGMENT]};
    for (int i = 0; i < COUNT_OF(texts); i++)
        write_text(w, ", %d", add_live_text(w, texts[i] ? texts[i] : ""));
    text_append(w->out, "},\n");
}

void write_live_module(Writer *w) {
    const Lowered *lowered = w->emitter->lowered;
    text_append(w->out, "\nSscLiveModule ssc_live_module = {\n");
    write_text(w, "    .program = {.setup = %s, .literal = %d},\n",
               function_name(w, lowered->setup), lowered->literal);
    write_text(w, "    .setup_fingerprint = %d,\n", add_bits(w, live_of(w)->setup_fingerprint));
    write_variable_table(w);
    write_function_table(w);
    text_append(w->out, "    .shaders = (const SscLiveShader[]){\n");
    EACH (shader, lowered->shaders)
        write_shader(w, shader);
    text_append(w->out, "        {0}},\n};\n");
}
