#include "declare.h"

__attribute__((format(printf, 2, 3))) static void put(const SscGlslSink *sink, const char *format,
                                                      ...) {
    va_list arguments;
    va_start(arguments, format);
    sink->add(sink->text, format, arguments);
    va_end(arguments);
}

// GLSL ES 3.00, 4.5.4: by default, ints in fragments and all that samplers give have fewer bits.
void ssc_declare_version(const SscGlslSink *sink) {
    static const char *const types[] = {"float", "int", "sampler2D", "samplerCube", "isampler2D"};
    put(sink, "#version %s\n", sink->is_es ? "300 es" : "330 core");
    for (unsigned i = 0; sink->is_es && i < sizeof types / sizeof *types; i++)
        put(sink, "precision highp %s;\n", types[i]);
}

static void declare_attribute(const SscGlslSink *sink, SscDeclaration input) {
    if (!sink->is_fragment)
        put(sink, "layout(location = %d) in %s %s;\n", input.number, input.type, input.name);
    if (!input.is_forwarded) return;
    put(sink, "%s%s %s ssc_to_piece%d;\n", input.is_int ? "flat " : "",
        sink->is_fragment ? "in" : "out", input.type, input.number);
    if (sink->is_fragment) put(sink, "#define %s ssc_to_piece%d\n", input.name, input.number);
}

static void declare_alias(const SscGlslSink *sink, SscDeclaration input) {
    put(sink, "#define %s %s\n", input.name, input.stands_for);
    if (input.kind == SSC_INPUT_ARRAY)
        put(sink, "#define %s" SSC_GLSL_COUNT " %s" SSC_GLSL_COUNT "\n", input.name,
            input.stands_for);
}

void ssc_declare_input(const SscGlslSink *sink, SscDeclaration input) {
    if (input.stands_for)
        declare_alias(sink, input);
    else if (input.kind == SSC_INPUT_ATTRIBUTE && !input.is_variable)
        declare_attribute(sink, input);
    else if (input.kind == SSC_INPUT_CHOICE)
        put(sink, "#define %s %d\n", input.name, input.number);
    else
        put(sink, "%s%s %s;\n", input.is_variable ? "" : "uniform ", input.type, input.name);
    if (input.kind == SSC_INPUT_ARRAY && !input.stands_for)
        put(sink, "uniform int %s" SSC_GLSL_COUNT ";\n", input.name);
}

// GLSL 3.30, 4.6.1, wants `invariant` on both sides, and GLSL ES 3.00 forbids it on an input.
void ssc_declare_varying(const SscGlslSink *sink, const char *name, const char *type,
                         bool is_flat) {
    bool is_invariant = sink->is_invariant && !(sink->is_fragment && sink->is_es);
    put(sink, "%s%s%s %s %s;\n", is_invariant ? "invariant " : "", is_flat ? "flat " : "",
        sink->is_fragment ? "in" : "out", type, name);
}

void ssc_define_vertex_id(const SscGlslSink *sink) {
    if (!sink->is_fragment) put(sink, "#define SSC_VERTEX_ID gl_VertexID\n");
}

void ssc_declare_colors(const SscGlslSink *sink, unsigned colors, bool are_outputs) {
    for (int slot = 0; colors >> slot; slot++) {
        if (!(colors >> slot & 1)) continue;
        if (are_outputs) put(sink, "layout(location = %d) out ", slot);
        put(sink, "vec4 " SSC_GLSL_COLOR "%d;\n", slot);
        if (are_outputs && sink->is_invariant) put(sink, "invariant " SSC_GLSL_COLOR "%d;\n", slot);
    }
}

void ssc_define_words(const SscGlslSink *sink, int row_bits) {
    put(sink, "#define " SSC_GLSL_WORDS " %s\n", row_bits ? "isampler2D" : "isamplerBuffer");
    put(sink, "ivec4 ssc_texel(" SSC_GLSL_WORDS " words, int i) { return texelFetch(words, ");
    if (row_bits)
        put(sink, "ivec2(i & %d, i >> %d), 0); }\n", (1 << row_bits) - 1, row_bits);
    else
        put(sink, "i); }\n");
}
