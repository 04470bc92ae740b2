// Writes the whole text of a stage: the version, the inputs' declarations, the pieces, the pair's
// own text, and a `main` that loads what varies between draws and calls `ssc_main`.
//
// Records travel as integers, since a GPU may alter the bits of a float that is not normal.
#include "gpu/glsl.h"

#include "gpu/alpha.h"
#include "gpu/declare.h"
#include "gpu/filter.h"
#include "gpu/gpu.h"
#include "gpu/probe.h"
#include "ssc/access.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    SscArray *text; // of bytes, with a zero after the last
    const SscRecipe *recipe;
    uint64_t varying;
    SscLayout layout;
    unsigned stage;
    SscProgramVariant variant;
    SscGlslSink sink;
} Writer;

static SscArray *text_new(void) {
    SscArray *text = ssc_array_new(&ssc_type_UInt8, 1, NULL);
    text->count = 0;
    return text;
}

static void add(void *to, const char *format, va_list arguments) {
    SscArray *text = to;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    ssc_array_reserve(text, text->count + length + 1, NULL);
    vsnprintf((char *)text->items + text->count, (size_t)length + 1, format, arguments);
    text->count += length;
}

SSC_PRINTF(2) static void put(SscArray *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(text, format, arguments);
    va_end(arguments);
}

static void put_prefixed(SscArray *text, const char *source, int part) {
    for (const char *mark; (mark = strchr(source, '$')); source = mark + 1)
        put(text, part ? "%.*sssc_p%d_" : "%.*s", (int)(mark - source), source, part);
    put(text, "%s", source);
}

const char *ssc_glsl_prefixed(const char *text, int part) {
    SscArray *prefixed = text_new();
    put_prefixed(prefixed, text, part);
    return prefixed->items;
}

const char *ssc_glsl_count_name(const SscUse *array) {
    SscArray *name = text_new();
    put(name, "%s" SSC_GLSL_COUNT, array->name);
    return name->items;
}

static const char *text_of(const SscPart *part, unsigned stage) {
    if (!part->shader || !(part->stages & stage)) return NULL;
    return stage == SSC_IN_VERTEX ? part->shader->vertex : part->shader->fragment;
}

// Declarations

static bool varies(const Writer *writer, int value) {
    return value < 64 && writer->varying >> value & 1;
}

static SscDeclaration declaration_of(const SscUse *use) {
    const SscInput *input = use->input;
    SscDeclaration declaration = {.kind = input->kind,
                                  .name = use->name,
                                  .type = input->glsl_type,
                                  .stands_for = use->same ? use->same->name : NULL,
                                  .number = use->number,
                                  .is_int = input->is_int,
                                  .is_forwarded = use->stages & SSC_IN_FRAGMENT};
    if (input->kind == SSC_INPUT_CODE)
        declaration.stands_for = ssc_glsl_prefixed("$main", use->number);
    return declaration;
}

static void declare_uses(const Writer *writer, const SscUses *uses, unsigned stages) {
    for (int i = 0; i < uses->count; i++) {
        SscDeclaration input = declaration_of(&uses->items[i]);
        input.is_variable = input.kind == SSC_INPUT_VALUE && varies(writer, i);
        if (uses->items[i].stages & stages) ssc_declare_input(&writer->sink, input);
    }
}

static bool reads_whole_array(const Writer *writer) {
    const SscUses *samplers = &writer->recipe->samplers;
    for (const SscUse *use = samplers->items; use < samplers->items + samplers->count; use++)
        if (use->input->kind == SSC_INPUT_ARRAY && use->stages & writer->stage) return true;
    return false;
}

static void define_filtering(const Writer *writer) {
    put(writer->text, "#define SSC_SLOPES(at) %s\n%s",
        writer->stage == SSC_IN_FRAGMENT ? "dFdx(at), dFdy(at)" : "at * 0.0, at * 0.0",
        ssc_self_filtering_glsl);
    for (uint64_t left = writer->variant.self_filtered; left; left &= left - 1) {
        const char *name = writer->recipe->samplers.items[__builtin_ctzll(left)].name;
        put(writer->text, "#define %s %s, %s\n", name,
            writer->variant.self_mipmapped & left & -left ? "true" : "false", name);
    }
}

static bool fetches(const Writer *writer) {
    const SscLayout *layout = &writer->layout;
    return writer->stage == SSC_IN_VERTEX ? layout->from_texture : layout->fragment_fetches;
}

static void declare_records(const Writer *writer) {
    const SscLayout *layout = &writer->layout;
    const char *direction = writer->stage == SSC_IN_VERTEX ? "out" : "in";
    if (fetches(writer)) put(writer->text, "uniform " SSC_GLSL_WORDS " " SSC_GLSL_RECORDS ";\n");
    if (writer->stage == SSC_IN_VERTEX && !layout->from_texture)
        for (int slot = 0; 4 * slot < layout->words; slot++)
            put(writer->text, "layout(location = %d) in ivec4 ssc_in%d;\n",
                writer->recipe->attribute_slots + slot, slot);
    if (layout->fragment_fetches)
        put(writer->text, "flat %s int ssc_to_record;\n", direction);
    else
        for (int slot = 0; 4 * slot < layout->fragment_words; slot++)
            put(writer->text, "flat %s ivec4 ssc_to%d;\n", direction, slot);
}

static void declare_inputs(const Writer *writer) {
    const SscRecipe *recipe = writer->recipe;
    if (fetches(writer) || reads_whole_array(writer))
        ssc_define_words(&writer->sink, ssc_device()->can.row_bits);
    declare_uses(writer, &recipe->values, writer->stage);
    declare_uses(writer, &recipe->attributes, SSC_IN_VERTEX | SSC_IN_FRAGMENT);
    declare_uses(writer, &recipe->samplers, writer->stage);
    for (int i = 0; i < recipe->macros.count; i++)
        ssc_declare_input(&writer->sink, declaration_of(&recipe->macros.items[i]));
    for (int i = 0; i < recipe->shader->varying_count; i++) {
        const SscVarying *varying = &recipe->shader->varyings[i];
        ssc_declare_varying(&writer->sink, ssc_glsl_prefixed(varying->name, 0), varying->glsl_type,
                            varying->is_flat);
    }
    ssc_define_vertex_id(&writer->sink);
    declare_records(writer);
    if (writer->variant.self_filtered) define_filtering(writer);
}

// Printing

static void define_log(const Writer *writer) {
    if (!(writer->variant.finish & SSC_FINISH_LOGS)) {
        put(writer->text, "void ssc_log(int word) {}\n");
        return;
    }
    for (int slot = 0; slot < SSC_LOG_OUTPUTS; slot++)
        put(writer->text, "layout(location = %d) out ivec4 ssc_log%d;\n", slot, slot);
    put(writer->text,
        "uniform int " SSC_GLSL_LOG_FIRST ";\n"
        "int ssc_log_length = 0;\n"
        "int ssc_log_words[%d];\n"
        "void ssc_log(int word) {\n"
        "    int at = ssc_log_length++ - " SSC_GLSL_LOG_FIRST ";\n"
        "    if (at >= 0 && at < ssc_log_words.length()) ssc_log_words[at] = word;\n"
        "}\n",
        SSC_LOG_PASS_WORDS);
}

static void output_log(const Writer *writer) {
    put(writer->text, "    ssc_log0.x = ssc_log_length;\n");
    for (int i = 1; i <= SSC_LOG_PASS_WORDS; i++)
        put(writer->text, "    ssc_log%d.%c = ssc_log_words[%d];\n", i / 4, "xyzw"[i % 4], i - 1);
}

// main

// The place of a word in a record, and among the words that are passed to the fragment stage.
typedef struct {
    int word, passed;
} Place;

static void put_word(const Writer *writer, Place place) {
    if (fetches(writer))
        put(writer->text, "ssc_texel(" SSC_GLSL_RECORDS ", ssc_in_record + %d).x", place.word);
    else if (writer->stage == SSC_IN_VERTEX)
        put(writer->text, "ssc_in%d.%c", place.word / 4, "xyzw"[place.word % 4]);
    else
        put(writer->text, "ssc_to%d.%c", place.passed / 4, "xyzw"[place.passed % 4]);
}

static void load_value(const Writer *writer, const SscUse *use, Place place) {
    put(writer->text, "    %s = %s(", use->name, use->input->glsl_type);
    for (int i = 0; i < (int)use->words; i++) {
        put(writer->text, "%s%s(", i ? ", " : "", use->input->is_int ? "" : "intBitsToFloat");
        put_word(writer, (Place){place.word + i, place.passed + i});
        put(writer->text, ")");
    }
    put(writer->text, ");\n");
}

static void pass_value(const Writer *writer, const SscUse *use, Place place) {
    for (uint32_t i = 0; i < use->words; i++, place.word++, place.passed++) {
        put(writer->text, "    ssc_to%d.%c = ", place.passed / 4, "xyzw"[place.passed % 4]);
        put_word(writer, place);
        put(writer->text, ";\n");
    }
}

static void load_record(const Writer *writer) {
    bool passes = writer->stage == SSC_IN_VERTEX && !writer->layout.fragment_fetches;
    Place place = {0, 0};
    for (int i = 0; i < writer->recipe->values.count; i++) {
        if (!varies(writer, i)) continue;
        const SscUse *use = &writer->recipe->values.items[i];
        if (use->stages & writer->stage) load_value(writer, use, place);
        if (use->stages & SSC_IN_FRAGMENT) {
            if (passes) pass_value(writer, use, place);
            place.passed += (int)use->words;
        }
        place.word += (int)use->words;
    }
}

static void start_vertex_main(const Writer *writer) {
    const SscRecipe *recipe = writer->recipe;
    if (fetches(writer))
        put(writer->text, "    int ssc_in_record = gl_InstanceID * %d;\n", writer->layout.words);
    if (writer->layout.fragment_fetches) put(writer->text, "    ssc_to_record = ssc_in_record;\n");
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscUse *use = &recipe->attributes.items[i];
        if (use->stages & SSC_IN_FRAGMENT)
            put(writer->text, "    ssc_to_piece%d = %s;\n", use->number, use->name);
    }
    put(writer->text, "    gl_Position = vec4(0.0);\n");
    // OpenGL ES 3.0, 3.4: a point has no size but this.
    if (recipe->flags & SSC_SETS_POINT_SIZE || ssc_device()->can.is_es)
        put(writer->text, "    gl_PointSize = 1.0;\n");
}

static void start_fragment_main(const Writer *writer) {
    if (fetches(writer)) put(writer->text, "    int ssc_in_record = ssc_to_record;\n");
    if (writer->recipe->flags & SSC_SETS_DEPTH)
        put(writer->text, "    gl_FragDepth = gl_FragCoord.z;\n");
}

// A factor cannot darken what is behind a layer in colour, so its alpha does that in grey.
static void finish_color(const Writer *writer, int slot) {
    put(writer->text, "    ssc_done = ssc_color%d;\n", slot);
    if (writer->variant.finish & SSC_FINISH_CLAMPS && writer->variant.finish >> slot & 1)
        put(writer->text, "    ssc_done = clamp(ssc_done, 0.0, 1.0);\n");
    if (writer->variant.finish >> slot & 1) put(writer->text, "    ssc_done.rgb *= ssc_done.a;\n");
    if (writer->variant.finish & SSC_FINISH_MULTIPLIES)
        put(writer->text,
            "    ssc_done.rgb += 1.0 - ssc_done.a;\n"
            "    ssc_done.a = clamp(dot(1.0 - ssc_done.rgb, vec3(0.3, 0.6, 0.1)), 0.0, 1.0);\n");
    put(writer->text, "    ssc_color%d = ssc_done;\n", slot);
}

static void finish_colors(const Writer *writer) {
    put(writer->text, "    vec4 ssc_done;\n");
    for (unsigned left = writer->recipe->outputs; left; left &= left - 1)
        finish_color(writer, __builtin_ctz(left));
}

// The log takes the outputs' locations.
static void declare_outputs(const Writer *writer) {
    ssc_declare_colors(&writer->sink, writer->recipe->outputs,
                       !(writer->variant.finish & SSC_FINISH_LOGS));
    if (writer->recipe->prints) define_log(writer);
}

const char *ssc_glsl_stage(const SscRecipe *recipe, const SscGlProgram *program, unsigned stage) {
    SscArray *whole = text_new();
    SscGlslSink sink = {add, whole, stage == SSC_IN_FRAGMENT};
    Writer writer = {whole, recipe, program->varying, program->layout, stage, program->variant,
                     sink};
    unsigned finish = stage == SSC_IN_FRAGMENT ? program->variant.finish : 0;
    ssc_declare_version(&sink, ssc_device()->can.is_es);
    // Batching picks among a shader's programs, and two passes over a mesh must get equal depths.
    if (stage == SSC_IN_VERTEX) put(writer.text, "invariant gl_Position;\n");
    declare_inputs(&writer);
    if (stage == SSC_IN_FRAGMENT) declare_outputs(&writer);

    // A piece comes after the part that splices it, and GLSL wants it defined first.
    for (int part = recipe->part_count - 1; part >= 0; part--) {
        const char *text = text_of(&recipe->parts[part], stage);
        put(writer.text, "%s", text ? "\n" : "");
        if (text) put_prefixed(writer.text, text, part);
    }

    put(writer.text, "\nvoid main() {\n");
    (stage == SSC_IN_VERTEX ? start_vertex_main : start_fragment_main)(&writer);
    load_record(&writer);
    if (text_of(&recipe->parts[0], stage)) put(writer.text, "    ssc_main();\n");
    // OpenGL 3.3, 3.4: a point of no size is undefined.
    if (stage == SSC_IN_VERTEX && recipe->flags & SSC_SETS_POINT_SIZE)
        put(writer.text, "    gl_PointSize = max(gl_PointSize, 1.0);\n");
    if (finish) (finish & SSC_FINISH_LOGS ? output_log : finish_colors)(&writer);
    put(writer.text, "}\n");
    return writer.text->items;
}

const char *ssc_glsl_versioned(const char *source) {
    SscArray *text = text_new();
    ssc_declare_version(&(SscGlslSink){.add = add, .text = text}, ssc_device()->can.is_es);
    put(text, "%s", source);
    return text->items;
}
