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

static void put_prefixed(SscArray *text, const char *source, const char *prefix, int part) {
    for (const char *mark; (mark = strchr(source, '$')); source = mark + 1)
        ssc_put(text, part ? "%.*s%sssc_p%d_" : "%.*s%s", (int)(mark - source), source, prefix,
                part);
    ssc_put(text, "%s", source);
}

const char *ssc_glsl_prefixed(const char *text, int part) {
    SscArray *prefixed = ssc_text_new();
    put_prefixed(prefixed, text, "", part);
    return prefixed->items;
}

static const char *text_of(const SscPart *part, unsigned stage) {
    if (!part->shader || !(part->stages & stage)) return NULL;
    return stage == SSC_IN_VERTEX ? part->shader->vertex : part->shader->fragment;
}

// A piece comes after the part that splices it, and GLSL wants it defined first.
void ssc_glsl_put_parts(SscArray *text, const SscRecipe *recipe, unsigned stage,
                        const char *prefix) {
    for (int part = recipe->part_count - 1; part >= 0; part--) {
        const char *source = text_of(&recipe->parts[part], stage);
        if (!source) continue;
        ssc_put(text, "\n");
        put_prefixed(text, source, prefix, part);
    }
}

// Declarations

SscDeclaration ssc_glsl_declaration(const SscUse *use, const char *prefix) {
    const SscInput *input = use->input;
    const char *other = use->same ? use->same->name : NULL;
    if (input->kind == SSC_INPUT_CODE) other = ssc_glsl_prefixed("$main", use->number);
    return (SscDeclaration){.kind = input->kind,
                            .name = ssc_printed("%s%s", prefix, use->name),
                            .type = input->glsl_type,
                            .stands_for = other ? ssc_printed("%s%s", prefix, other) : NULL,
                            .number = use->number,
                            .is_int = input->is_int,
                            .is_forwarded = use->stages & SSC_IN_FRAGMENT};
}

static void declare_uses(const Writer *writer, const SscUses *uses, unsigned stages) {
    for (int i = 0; i < uses->count; i++) {
        SscDeclaration input = ssc_glsl_declaration(&uses->items[i], "");
        input.is_variable = input.kind == SSC_INPUT_VALUE && ssc_mask_has(writer->varying, i);
        if (uses->items[i].stages & stages) ssc_declare_input(&writer->sink, input);
    }
}

static bool reads_whole_array(const Writer *writer) {
    const SscUses *samplers = &writer->recipe->samplers;
    for (const SscUse *use = samplers->items; use < samplers->items + samplers->count; use++)
        if (use->input->kind == SSC_INPUT_ARRAY && use->stages & writer->stage) return true;
    return false;
}

void ssc_glsl_take_over_built_ins(SscArray *text, unsigned stage) {
    ssc_put(text, "#define SSC_SLOPES(at) %s\n%s",
            stage == SSC_IN_FRAGMENT ? "dFdx(at), dFdy(at)" : "at * 0.0, at * 0.0",
            ssc_self_filtering_glsl);
}

void ssc_glsl_mark_self_filtered(SscArray *text, const SscRecipe *recipe, SscProgramVariant variant,
                                 const char *prefix) {
    for (uint64_t left = variant.self_filtered; left; left &= left - 1) {
        const char *name =
            ssc_printed("%s%s", prefix, recipe->samplers.items[__builtin_ctzll(left)].name);
        ssc_put(text, "#define %s %s, %s\n", name,
                variant.self_mipmapped & left & -left ? "true" : "false", name);
    }
}

static bool fetches(const Writer *writer) {
    const SscLayout *layout = &writer->layout;
    return writer->stage == SSC_IN_VERTEX ? layout->from_texture : layout->fragment_fetches;
}

static void declare_records(const Writer *writer) {
    const SscLayout *layout = &writer->layout;
    const char *direction = writer->stage == SSC_IN_VERTEX ? "out" : "in";
    if (fetches(writer))
        ssc_put(writer->text, "uniform " SSC_GLSL_WORDS " " SSC_GLSL_RECORDS ";\n");
    if (writer->stage == SSC_IN_VERTEX && !layout->from_texture)
        for (int slot = 0; 4 * slot < layout->words; slot++)
            ssc_put(writer->text, "layout(location = %d) in ivec4 ssc_in%d;\n",
                    writer->recipe->attribute_slots + slot, slot);
    if (layout->fragment_fetches)
        ssc_put(writer->text, "flat %s int ssc_to_record;\n", direction);
    else
        for (int slot = 0; 4 * slot < layout->fragment_words; slot++)
            ssc_put(writer->text, "flat %s ivec4 ssc_to%d;\n", direction, slot);
}

static void declare_inputs(const Writer *writer) {
    const SscRecipe *recipe = writer->recipe;
    if (fetches(writer) || reads_whole_array(writer))
        ssc_define_words(&writer->sink, ssc_device()->can.row_bits);
    declare_uses(writer, &recipe->values, writer->stage);
    declare_uses(writer, &recipe->attributes, SSC_IN_VERTEX | SSC_IN_FRAGMENT);
    declare_uses(writer, &recipe->samplers, writer->stage);
    for (int i = 0; i < recipe->macros.count; i++)
        ssc_declare_input(&writer->sink, ssc_glsl_declaration(&recipe->macros.items[i], ""));
    for (int i = 0; i < recipe->shader->varying_count; i++) {
        const SscVarying *varying = &recipe->shader->varyings[i];
        ssc_declare_varying(&writer->sink, ssc_glsl_prefixed(varying->name, 0), varying->glsl_type,
                            varying->is_flat);
    }
    ssc_define_vertex_id(&writer->sink);
    declare_records(writer);
    if (writer->variant.self_filtered) ssc_glsl_take_over_built_ins(writer->text, writer->stage);
    ssc_glsl_mark_self_filtered(writer->text, recipe, writer->variant, "");
}

// Printing

static void define_log(const Writer *writer) {
    if (!(writer->variant.finish & SSC_FINISH_LOGS)) {
        ssc_put(writer->text, "void ssc_log(int word) {}\n");
        return;
    }
    for (int slot = 0; slot < SSC_LOG_OUTPUTS; slot++)
        ssc_put(writer->text, "layout(location = %d) out ivec4 ssc_log%d;\n", slot, slot);
    ssc_put(writer->text,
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
    ssc_put(writer->text, "    ssc_log0.x = ssc_log_length;\n");
    for (int i = 1; i <= SSC_LOG_PASS_WORDS; i++)
        ssc_put(writer->text, "    ssc_log%d.%c = ssc_log_words[%d];\n", i / 4, "xyzw"[i % 4],
                i - 1);
}

// main

// The place of a word in a record, and among the words that are passed to the fragment stage.
typedef struct {
    int word, passed;
} Place;

static void put_word(const Writer *writer, Place place) {
    if (fetches(writer))
        ssc_put(writer->text, "ssc_texel(" SSC_GLSL_RECORDS ", ssc_in_record + %d).x", place.word);
    else if (writer->stage == SSC_IN_VERTEX)
        ssc_put(writer->text, "ssc_in%d.%c", place.word / 4, "xyzw"[place.word % 4]);
    else
        ssc_put(writer->text, "ssc_to%d.%c", place.passed / 4, "xyzw"[place.passed % 4]);
}

static void load_value(const Writer *writer, const SscUse *use, Place place) {
    ssc_put(writer->text, "    %s = %s(", use->name, use->input->glsl_type);
    for (int i = 0; i < (int)use->words; i++) {
        ssc_put(writer->text, "%s%s(", i ? ", " : "", use->input->is_int ? "" : "intBitsToFloat");
        put_word(writer, (Place){place.word + i, place.passed + i});
        ssc_put(writer->text, ")");
    }
    ssc_put(writer->text, ");\n");
}

static void pass_value(const Writer *writer, const SscUse *use, Place place) {
    for (uint32_t i = 0; i < use->words; i++, place.word++, place.passed++) {
        ssc_put(writer->text, "    ssc_to%d.%c = ", place.passed / 4, "xyzw"[place.passed % 4]);
        put_word(writer, place);
        ssc_put(writer->text, ";\n");
    }
}

static void load_record(const Writer *writer) {
    bool passes = writer->stage == SSC_IN_VERTEX && !writer->layout.fragment_fetches;
    Place place = {0, 0};
    for (int i = 0; i < writer->recipe->values.count; i++) {
        if (!ssc_mask_has(writer->varying, i)) continue;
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
        ssc_put(writer->text, "    int ssc_in_record = gl_InstanceID * %d;\n",
                writer->layout.words);
    if (writer->layout.fragment_fetches)
        ssc_put(writer->text, "    ssc_to_record = ssc_in_record;\n");
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscUse *use = &recipe->attributes.items[i];
        if (use->stages & SSC_IN_FRAGMENT)
            ssc_put(writer->text, "    ssc_to_piece%d = %s;\n", use->number, use->name);
    }
}

void ssc_glsl_declare_depth(SscArray *text, unsigned flags) {
    if (flags & SSC_SETS_DEPTH) ssc_put(text, "invariant gl_FragDepth;\n");
}

void ssc_glsl_begin_main(SscArray *text, unsigned stage, unsigned flags) {
    ssc_put(text, "\nvoid main() {\n");
    if (stage == SSC_IN_FRAGMENT) {
        if (flags & SSC_SETS_DEPTH) ssc_put(text, "    gl_FragDepth = gl_FragCoord.z;\n");
        return;
    }
    ssc_put(text, "    gl_Position = vec4(0.0);\n");
    // OpenGL ES 3.0, 3.4: a point has no size but this.
    if (flags & SSC_SETS_POINT_SIZE || ssc_device()->can.is_es)
        ssc_put(text, "    gl_PointSize = 1.0;\n");
}

// OpenGL 3.3, 3.4: a point of no size is undefined.
void ssc_glsl_end_main(SscArray *text, unsigned stage, unsigned flags) {
    if (stage == SSC_IN_VERTEX && flags & SSC_SETS_POINT_SIZE)
        ssc_put(text, "    gl_PointSize = max(gl_PointSize, 1.0);\n");
    ssc_put(text, "}\n");
}

// A factor cannot darken what is behind a layer in colour, so its alpha does that in grey.
static void finish_color(SscArray *text, int slot, unsigned finish) {
    ssc_put(text, "    ssc_done = ssc_color%d;\n", slot);
    if (finish & SSC_FINISH_CLAMPS && finish >> slot & 1)
        ssc_put(text, "    ssc_done = clamp(ssc_done, 0.0, 1.0);\n");
    if (finish >> slot & 1) ssc_put(text, "    ssc_done.rgb *= ssc_done.a;\n");
    if (finish & SSC_FINISH_MULTIPLIES)
        ssc_put(
            text,
            "    ssc_done.rgb += 1.0 - ssc_done.a;\n"
            "    ssc_done.a = clamp(dot(1.0 - ssc_done.rgb, vec3(0.3, 0.6, 0.1)), 0.0, 1.0);\n");
    ssc_put(text, "    ssc_color%d = ssc_done;\n", slot);
}

void ssc_glsl_finish_colors(SscArray *text, unsigned outputs, unsigned finish) {
    ssc_put(text, "    vec4 ssc_done;\n");
    for (; outputs; outputs &= outputs - 1)
        finish_color(text, __builtin_ctz(outputs), finish);
}

// The log takes the outputs' locations.
static void declare_outputs(const Writer *writer) {
    ssc_declare_colors(&writer->sink, writer->recipe->outputs,
                       !(writer->variant.finish & SSC_FINISH_LOGS));
    if (writer->sink.is_invariant) ssc_glsl_declare_depth(writer->text, writer->recipe->flags);
    if (writer->recipe->prints) define_log(writer);
}

static void write_main(const Writer *writer) {
    const SscRecipe *recipe = writer->recipe;
    unsigned finish = writer->stage == SSC_IN_FRAGMENT ? writer->variant.finish : 0;
    ssc_glsl_begin_main(writer->text, writer->stage, recipe->flags);
    if (writer->stage == SSC_IN_VERTEX)
        start_vertex_main(writer);
    else if (fetches(writer))
        ssc_put(writer->text, "    int ssc_in_record = ssc_to_record;\n");
    load_record(writer);
    if (text_of(&recipe->parts[0], writer->stage)) ssc_put(writer->text, "    ssc_main();\n");
    if (finish & SSC_FINISH_LOGS)
        output_log(writer);
    else if (finish)
        ssc_glsl_finish_colors(writer->text, recipe->outputs, finish);
    ssc_glsl_end_main(writer->text, writer->stage, recipe->flags);
}

static Writer writer_for(SscArray *text, const SscRecipe *recipe, const SscGlProgram *program,
                         unsigned stage) {
    SscGlslSink sink = ssc_text_sink(text, stage, !recipe->shader->is_bound_once);
    return (Writer){text, recipe, program->varying, program->layout, stage, program->variant, sink};
}

void ssc_glsl_vertex_inputs(SscArray *text, const SscRecipe *recipe, const SscGlProgram *program) {
    Writer writer = writer_for(text, recipe, program, SSC_IN_VERTEX);
    declare_inputs(&writer);
}

const char *ssc_glsl_stage(const SscRecipe *recipe, const SscGlProgram *program, unsigned stage) {
    Writer writer = writer_for(ssc_text_new(), recipe, program, stage);
    ssc_declare_version(&writer.sink);
    // Batching picks among a shader's programs, and two passes over a mesh must get equal depths.
    if (stage == SSC_IN_VERTEX) ssc_put(writer.text, "invariant gl_Position;\n");
    declare_inputs(&writer);
    if (stage == SSC_IN_FRAGMENT) declare_outputs(&writer);
    ssc_glsl_put_parts(writer.text, recipe, stage, "");
    write_main(&writer);
    return writer.text->items;
}

const char *ssc_glsl_versioned(const char *source) {
    SscArray *text = ssc_text_new();
    SscGlslSink sink = ssc_text_sink(text, SSC_IN_VERTEX, false);
    ssc_declare_version(&sink);
    ssc_put(text, "%s", source);
    return text->items;
}
