// Writes the whole text of a stage: the version, the inputs' declarations, the pieces, the pair's
// own text, and a `main` that loads what varies between draws and calls `ssc_main`.
//
// Records travel as integers, since a GPU may alter the bits of a float that is not normal.
#include "gpu/glsl.h"

#include "gpu/alpha.h"
#include "gpu/probe.h"
#include "gpu/program.h"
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
    unsigned finish;
} Writer;

static SscArray *text_new(void) {
    SscArray *text = ssc_array_new(&ssc_type_UInt8, 1, NULL);
    text->count = 0;
    return text;
}

SSC_PRINTF(2) static void put(SscArray *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    ssc_array_reserve(text, text->count + length + 1, NULL);
    va_start(arguments, format);
    vsnprintf((char *)text->items + text->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->count += length;
}

static void put_prefixed(SscArray *text, const char *source, int part) {
    for (const char *mark; part > 0 && (mark = strchr(source, '$')); source = mark + 1)
        put(text, "%.*sssc_p%d_", (int)(mark - source), source, part);
    put(text, "%s", source);
}

const char *ssc_glsl_prefixed(const char *text, int part) {
    if (part == 0) return text;
    SscArray *prefixed = text_new();
    put_prefixed(prefixed, text, part);
    return prefixed->items;
}

const char *ssc_glsl_count_name(const SscUse *array) {
    SscArray *name = text_new();
    put(name, "%s_count", array->name);
    return name->items;
}

static const char *text_of(const SscPart *part, unsigned stage) {
    if (!part->shader || !(part->stages & stage)) return NULL;
    return stage == SSC_IN_VERTEX ? part->shader->vertex : part->shader->fragment;
}

static bool mentions(const SscRecipe *recipe, unsigned stage, const char *name) {
    for (int part = 0; part < recipe->part_count; part++) {
        const char *text = text_of(&recipe->parts[part], stage);
        if (text && strstr(text, name)) return true;
    }
    return false;
}

// OpenGL 3.3, 2.11.6: all but gl_Position count as varyings. The last three fit in one vector.
static int count_built_in_slots(const SscRecipe *recipe) {
    return (recipe->sets_depth || mentions(recipe, SSC_IN_FRAGMENT, "gl_FragCoord")) +
           (recipe->sets_point_size || mentions(recipe, SSC_IN_FRAGMENT, "gl_PointCoord") ||
            mentions(recipe, SSC_IN_FRAGMENT, "gl_FrontFacing"));
}

void ssc_glsl_find_outputs(SscRecipe *recipe) {
    for (int slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++) {
        char name[] = "ssc_colorN";
        name[sizeof name - 2] = (char)('0' + slot);
        if (mentions(recipe, SSC_IN_FRAGMENT, name)) recipe->outputs |= 1 << slot;
    }
    recipe->sets_point_size = mentions(recipe, SSC_IN_VERTEX, "gl_PointSize");
    recipe->sets_depth = mentions(recipe, SSC_IN_FRAGMENT, "gl_FragDepth");
    recipe->discards = mentions(recipe, SSC_IN_FRAGMENT, "discard;");
    recipe->built_in_slots = count_built_in_slots(recipe);
}

// Declarations

static bool varies(const Writer *writer, int value) {
    return value < 64 && writer->varying >> value & 1;
}

static void declare_values(const Writer *writer) {
    const SscUses *values = &writer->recipe->values;
    for (int i = 0; i < values->count; i++)
        if (values->items[i].stages & writer->stage)
            put(writer->text, "%s%s %s;\n", varies(writer, i) ? "" : "uniform ",
                values->items[i].input->glsl_type, values->items[i].name);
}

// A piece in the fragment stage gets its attributes through varyings made here.
static void declare_attribute(const Writer *writer, const SscUse *use) {
    const char *type = use->input->glsl_type;
    const char *flat = use->input->is_int ? "flat " : "";
    bool forwarded = use->stages & SSC_IN_FRAGMENT;
    if (writer->stage == SSC_IN_VERTEX) {
        put(writer->text, "layout(location = %d) in %s %s;\n", use->number, type, use->name);
        if (forwarded) put(writer->text, "%sout %s ssc_to_piece%d;\n", flat, type, use->number);
    } else if (forwarded) {
        put(writer->text, "%sin %s ssc_to_piece%d;\n", flat, type, use->number);
        put(writer->text, "#define %s ssc_to_piece%d\n", use->name, use->number);
    }
}

static void declare_sampler(const Writer *writer, const SscUse *use) {
    if (!(use->stages & writer->stage)) return;
    if (use->input->kind == SSC_INPUT_ARRAY)
        put(writer->text, "uniform isamplerBuffer %s;\nuniform int %s;\n", use->name,
            ssc_glsl_count_name(use));
    else
        put(writer->text, "uniform %s %s;\n",
            use->is_weighted ? "sampler2D" : use->input->glsl_type, use->name);
}

static void define_macro(const Writer *writer, const SscUse *use) {
    if (use->input->kind == SSC_INPUT_CHOICE) {
        put(writer->text, "#define %s %d\n", use->name, use->number);
    } else if (use->input->kind == SSC_INPUT_CODE) {
        put(writer->text, "#define %s %s\n", use->name, ssc_glsl_prefixed("$main", use->number));
    } else {
        put(writer->text, "#define %s %s\n", use->name, use->same->name);
        if (use->input->kind == SSC_INPUT_ARRAY)
            put(writer->text, "#define %s %s\n", ssc_glsl_count_name(use),
                ssc_glsl_count_name(use->same));
    }
}

static bool fetches(const Writer *writer) {
    const SscLayout *layout = &writer->layout;
    return writer->stage == SSC_IN_VERTEX ? layout->from_texture : layout->fragment_fetches;
}

static void declare_records(const Writer *writer) {
    const SscLayout *layout = &writer->layout;
    const char *direction = writer->stage == SSC_IN_VERTEX ? "out" : "in";
    if (fetches(writer)) put(writer->text, "uniform isamplerBuffer " SSC_GLSL_RECORDS ";\n");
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
    declare_values(writer);
    for (int i = 0; i < recipe->attributes.count; i++)
        declare_attribute(writer, &recipe->attributes.items[i]);
    for (int i = 0; i < recipe->samplers.count; i++)
        declare_sampler(writer, &recipe->samplers.items[i]);
    for (int i = 0; i < recipe->macros.count; i++)
        define_macro(writer, &recipe->macros.items[i]);
    declare_records(writer);
}

// Printing

static void define_log(const Writer *writer) {
    if (!(writer->finish & SSC_FINISH_LOGS)) {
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

// The log takes the outputs' locations, so the colours become plain variables.
static void hide_colors(SscArray *text) {
    for (int slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++) {
        char declaration[64];
        snprintf(declaration, sizeof declaration, "layout(location = %d) out vec4 ssc_color", slot);
        char *found = strstr(text->items, declaration);
        if (found) memset(found, ' ', (size_t)(strstr(found, "vec4") - found));
    }
}

static void output_log(const Writer *writer) {
    put(writer->text, "    ssc_log0.x = ssc_log_length;\n");
    for (int i = 1; i <= SSC_LOG_PASS_WORDS; i++)
        put(writer->text, "    ssc_log%d.%c = ssc_log_words[%d];\n", i / 4, "xyzw"[i % 4], i - 1);
    hide_colors(writer->text);
}

// main

// The place of a word in a record, and among the words that are passed to the fragment stage.
typedef struct {
    int word, passed;
} Place;

static void put_word(const Writer *writer, Place place) {
    if (fetches(writer))
        put(writer->text, "texelFetch(" SSC_GLSL_RECORDS ", ssc_in_record + %d).x", place.word);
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
    if (recipe->sets_point_size) put(writer->text, "    gl_PointSize = 1.0;\n");
}

static void start_fragment_main(const Writer *writer) {
    if (fetches(writer)) put(writer->text, "    int ssc_in_record = ssc_to_record;\n");
    if (writer->recipe->sets_depth) put(writer->text, "    gl_FragDepth = gl_FragCoord.z;\n");
}

// A factor cannot darken what is behind a layer in colour, so its alpha does that in grey.
static void finish_color(const Writer *writer, int slot) {
    put(writer->text, "    ssc_done = ssc_color%d;\n", slot);
    if (writer->finish & SSC_FINISH_CLAMPS && writer->finish >> slot & 1)
        put(writer->text, "    ssc_done = clamp(ssc_done, 0.0, 1.0);\n");
    if (writer->finish >> slot & 1) put(writer->text, "    ssc_done.rgb *= ssc_done.a;\n");
    if (writer->finish & SSC_FINISH_MULTIPLIES)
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

static const char *write_stage(const SscRecipe *recipe, uint64_t varying, unsigned stage,
                               unsigned finish) {
    Writer writer = {text_new(), recipe, varying, ssc_layout(recipe, varying), stage, finish};
    put(writer.text, "#version 330 core\n");
    // Batching picks among a shader's programs, and two passes over a mesh must get equal depths.
    if (stage == SSC_IN_VERTEX) put(writer.text, "invariant gl_Position;\n");
    declare_inputs(&writer);
    if (stage == SSC_IN_FRAGMENT && recipe->prints) define_log(&writer);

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
    if (stage == SSC_IN_VERTEX && recipe->sets_point_size)
        put(writer.text, "    gl_PointSize = max(gl_PointSize, 1.0);\n");
    if (finish) (finish & SSC_FINISH_LOGS ? output_log : finish_colors)(&writer);
    put(writer.text, "}\n");
    return writer.text->items;
}

const char *ssc_glsl_vertex(const SscRecipe *recipe, uint64_t varying) {
    return write_stage(recipe, varying, SSC_IN_VERTEX, 0);
}

const char *ssc_glsl_fragment(const SscRecipe *recipe, uint64_t varying, unsigned finish) {
    return write_stage(recipe, varying, SSC_IN_FRAGMENT, finish);
}
