// Writes the text of a joint program. Each branch's inputs and varyings are plain variables with
// its prefix. The vertex stage fetches a record, its kind and the planes of a vertex once for all
// branches, as a software renderer runs every one. The branches share the varyings too.
#include "gpu/filter.h"
#include "gpu/glsl.h"
#include "gpu/gpu.h"
#include "gpu/joint.h"
#include "gpu/pool.h"
#include "gpu/shelf.h"

#include <string.h>

typedef struct {
    SscArray *text;
    SscGlslSink sink;
    unsigned stage;
    const SscJoint *joint;
    const SscBranch *branch;
} Writer;

// A run of words in the vectors whose names are `bank` and a number.
typedef struct {
    const char *bank;
    int next;
} Words;

static const char *next_word(Words *words) {
    int word = words->next++;
    return ssc_printed("%s%d.%c", words->bank, word / 4, "xyzw"[word % 4]);
}

static const char *name_of(const Writer *writer, const char *name) {
    return ssc_printed("%s%s", writer->branch->prefix, ssc_glsl_prefixed(name, 0));
}

const char *ssc_unit_name(const SscBranch *branch, const SscUse *sampler, int unit) {
    if (!ssc_units_vary(branch->units[sampler->number]))
        return ssc_printed("%s%s", branch->prefix, sampler->name);
    return ssc_printed("%ssampler%d_%d", branch->prefix, sampler->number, unit);
}

// Declarations

// A texture that varies is a variable of a type of its own, for which each built-in is overloaded.
static void declare_varying_texture(const Writer *writer, const SscUse *use) {
    static const struct {
        const char *head, *parameters, *arguments;
    } reads[] = {{"vec4 ssc_texture", "vec2 at", "at"},
                 {"vec4 ssc_textureLod", "vec2 at, float n", "at, n"},
                 {"vec4 ssc_textureGrad", "vec2 at, vec2 x, vec2 y", "at, x, y"},
                 {"vec4 ssc_texelFetch", "ivec2 at, int n", "at, n"},
                 {"ivec2 ssc_textureSize", "int n", "n"}};
    SscUnits units = writer->branch->units[use->number];
    int count = ssc_unit_count(units);
    const char *type = ssc_printed("%sTexture%d", writer->branch->prefix, use->number);
    ssc_put(writer->text, "struct %s { int word; };\n%s %s;\n", type, type,
            name_of(writer, use->name));
    for (int unit = 0; unit < count; unit++)
        ssc_put(writer->text, "uniform sampler2D%s %s;\n", unit < units.textures ? "" : "Array",
                ssc_unit_name(writer->branch, use, unit));
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++) {
        ssc_put(writer->text, "%s(%s t, %s) {\n", reads[i].head, type, reads[i].parameters);
        for (int unit = 0; unit < count; unit++)
            ssc_put(writer->text, "    %sreturn %s(%s, %s%s);\n",
                    unit + 1 < count ? ssc_printed("if ((t.word & 7) == %d) ", unit) : "",
                    strchr(reads[i].head, ' ') + 1, ssc_unit_name(writer->branch, use, unit),
                    unit < units.textures ? "" : "t.word, ", reads[i].arguments);
        ssc_put(writer->text, "}\n");
    }
}

static void declare_use(const Writer *writer, const SscUse *use, bool is_variable) {
    SscDeclaration input = ssc_glsl_declaration(use, writer->branch->prefix);
    input.is_variable = is_variable;
    ssc_declare_input(&writer->sink, input);
}

static void declare_branch(const Writer *writer) {
    const SscBranch *branch = writer->branch;
    const SscRecipe *recipe = branch->recipe;
    ssc_put(writer->text, "\n");
    for (int i = 0; i < recipe->values.count; i++)
        if (recipe->values.items[i].stages & writer->stage)
            declare_use(writer, &recipe->values.items[i], ssc_mask_has(branch->varying, i));
    for (int i = 0; writer->stage == SSC_IN_VERTEX && i < recipe->attributes.count; i++)
        declare_use(writer, &recipe->attributes.items[i], true);
    for (int i = 0; i < recipe->samplers.count; i++) {
        const SscUse *use = &recipe->samplers.items[i];
        if (!(use->stages & writer->stage)) continue;
        if (ssc_units_vary(branch->units[i]))
            declare_varying_texture(writer, use);
        else
            declare_use(writer, use, false);
    }
    for (int i = 0; i < recipe->macros.count; i++)
        declare_use(writer, &recipe->macros.items[i], false);
    for (int i = 0; i < recipe->shader->varying_count; i++)
        ssc_put(writer->text, "%s %s;\n", recipe->shader->varyings[i].glsl_type,
                name_of(writer, recipe->shader->varyings[i].name));
    ssc_glsl_mark_self_filtered(writer->text, recipe, branch->variant, branch->prefix);
    ssc_glsl_put_parts(writer->text, recipe, writer->stage, branch->prefix);
}

static bool takes_over_built_ins(const SscJoint *joint) {
    for (const SscBranch *branch = joint->branches; branch < joint->branches + joint->count;
         branch++)
        for (int i = 0; i < branch->recipe->samplers.count; i++)
            if (ssc_units_vary(branch->units[i]) || branch->variant.self_filtered) return true;
    return false;
}

static void declare_shared(const Writer *writer) {
    const SscJoint *joint = writer->joint;
    ssc_declare_version(&writer->sink);
    ssc_define_words(&writer->sink, ssc_device()->can.row_bits);
    if (writer->stage == SSC_IN_VERTEX) {
        ssc_put(writer->text,
                "invariant gl_Position;\n"
                "uniform " SSC_GLSL_WORDS " " SSC_GLSL_RECORDS ", " SSC_GLSL_POOL ";\n"
                "uniform int " SSC_GLSL_KINDS ";\n"
                "int SSC_VERTEX_ID;\n");
    } else {
        ssc_declare_colors(&writer->sink, joint->branches[0].recipe->outputs, true);
        ssc_glsl_declare_depth(writer->text, joint->branches[0].recipe->flags);
        ssc_put(writer->text, "void ssc_log(int word) {}\n");
    }
    for (int slot = 0; 4 * slot < joint->smooth_words; slot++)
        ssc_declare_varying(&writer->sink, ssc_printed("ssc_smooth%d", slot), "vec4", false);
    for (int slot = 0; 4 * slot < joint->flat_words; slot++)
        ssc_declare_varying(&writer->sink, ssc_printed("ssc_flat%d", slot), "ivec4", true);
    if (!takes_over_built_ins(joint)) return;
    ssc_put(writer->text, "%s", ssc_shelf_glsl);
    ssc_glsl_take_over_built_ins(writer->text, writer->stage);
}

// Branches

static void load(const Writer *writer, const char *name, const char *type, int count, bool is_bits,
                 Words *from) {
    ssc_put(writer->text, "        %s = %s(", name_of(writer, name), type);
    for (int i = 0; i < count; i++)
        ssc_put(writer->text, is_bits ? "%sintBitsToFloat(%s)" : "%s%s", i ? ", " : "",
                next_word(from));
    ssc_put(writer->text, ");\n");
}

static void load_input(const Writer *writer, const SscUse *use, Words from) {
    if (use->input->kind == SSC_INPUT_TEXTURE)
        ssc_put(writer->text, "        %s.word = %s;\n", name_of(writer, use->name),
                next_word(&from));
    else
        load(writer, use->name, use->input->glsl_type, (int)use->words, !use->input->is_int, &from);
}

// Gives a value or a texture's word to the stages that use it.
static void carry(const Writer *writer, const SscUse *use, int count, Words from, Words *flat) {
    if (use->stages & writer->stage)
        load_input(writer, use, writer->stage == SSC_IN_VERTEX ? from : *flat);
    for (int i = 0; use->stages & SSC_IN_FRAGMENT && i < count; i++) {
        const char *word = next_word(flat);
        if (writer->stage == SSC_IN_VERTEX)
            ssc_put(writer->text, "        %s = %s;\n", word, next_word(&from));
    }
}

static void carry_inputs(const Writer *writer, Words *flat) {
    const SscBranch *branch = writer->branch;
    const SscRecipe *recipe = branch->recipe;
    Words record = {"ssc_record", 1};
    for (uint64_t left = branch->varying; left; left &= left - 1) {
        const SscUse *use = ssc_lowest_value(recipe, left);
        carry(writer, use, (int)use->words, record, flat);
        record.next += (int)use->words;
    }
    for (int i = 0; i < recipe->samplers.count; i++)
        if (ssc_units_vary(branch->units[i]))
            carry(writer, &recipe->samplers.items[i], 1, (Words){"ssc_kind", branch->units[i].word},
                  flat);
}

static void load_attributes(const Writer *writer) {
    const SscUses *attributes = &writer->branch->recipe->attributes;
    int plane = 0;
    for (const SscUse *use = attributes->items; use < attributes->items + attributes->count;
         use++) {
        load_input(writer, use, (Words){"ssc_plane", 4 * plane + (int)use->input->first_word % 4});
        plane += ssc_plane_count(use);
    }
}

static void store_varying(const Writer *writer, const SscVarying *varying, bool is_bits,
                          Words *to) {
    for (int i = 0; i < varying->parts; i++)
        ssc_put(writer->text, "        %s = %s(%s%s);\n", next_word(to),
                is_bits ? "floatBitsToInt" : "", name_of(writer, varying->name),
                varying->parts > 1 ? ssc_printed(".%c", "xyzw"[i]) : "");
}

static void carry_varyings(const Writer *writer, Words *flat) {
    const SscShader *shader = writer->branch->recipe->shader;
    Words smooth = {"ssc_smooth", 0};
    for (int i = 0; i < shader->varying_count; i++) {
        const SscVarying *varying = &shader->varyings[i];
        bool is_bits = varying->is_flat && !varying->is_int;
        Words *words = varying->is_flat ? flat : &smooth;
        if (writer->stage == SSC_IN_VERTEX)
            store_varying(writer, varying, is_bits, words);
        else
            load(writer, varying->name, varying->glsl_type, varying->parts, is_bits, words);
    }
}

static void run_branch(const Writer *writer) {
    const SscBranch *branch = writer->branch;
    const SscShader *shader = branch->recipe->shader;
    Words flat = {"ssc_flat", 1};
    carry_inputs(writer, &flat);
    if (writer->stage == SSC_IN_VERTEX) {
        load_attributes(writer);
        ssc_put(writer->text, "        %sssc_main();\n", branch->prefix);
        carry_varyings(writer, &flat);
        return;
    }
    carry_varyings(writer, &flat);
    if (shader->fragment) ssc_put(writer->text, "        %sssc_main();\n", branch->prefix);
}

// main

static void fetch_vertex(const Writer *writer) {
    const SscJoint *joint = writer->joint;
    ssc_put(writer->text, "    SSC_VERTEX_ID = gl_VertexID & %d;\n",
            (1 << SSC_MIX_VERTEX_BITS) - 1);
    for (int i = 0; i < joint->record_texels; i++)
        ssc_put(writer->text,
                "    ivec4 ssc_record%d = ssc_texel(" SSC_GLSL_RECORDS
                ", (gl_VertexID >> %d) + %d);\n",
                i, SSC_MIX_VERTEX_BITS, i);
    for (int i = 0; i < joint->kind_texels; i++)
        ssc_put(writer->text,
                "    ivec4 ssc_kind%d = ssc_texel(" SSC_GLSL_RECORDS ", " SSC_GLSL_KINDS
                " + %d * ssc_record0.x + %d);\n",
                i, joint->kind_texels, i);
    Words starts = {"ssc_kind", 1};
    for (int i = 0; i < joint->planes; i++)
        ssc_put(writer->text,
                "    ivec4 ssc_plane%d = ssc_texel(" SSC_GLSL_POOL ", %s + SSC_VERTEX_ID);\n", i,
                next_word(&starts));
    for (int slot = 0; 4 * slot < joint->smooth_words; slot++)
        ssc_put(writer->text, "    ssc_smooth%d = vec4(0.0);\n", slot);
    for (int slot = 0; 4 * slot < joint->flat_words; slot++)
        ssc_put(writer->text, "    ssc_flat%d = ivec4(%s);\n", slot,
                slot ? "0" : "ssc_kind0.x, 0, 0, 0");
}

// Branches that finish their colours alike share the code.
static void finish_colors(const Writer *writer) {
    const SscJoint *joint = writer->joint;
    for (unsigned left = (1U << joint->count) - 1; left;) {
        const SscBranch *first = &joint->branches[__builtin_ctz(left)];
        unsigned alike = 0;
        for (int i = 0; i < joint->count; i++)
            if (joint->branches[i].variant.finish == first->variant.finish) alike |= 1U << i;
        left &= ~alike;
        if (!first->variant.finish) continue;
        ssc_put(writer->text, "    if ((%u >> ssc_flat0.x & 1) != 0) {\n", alike);
        ssc_glsl_finish_colors(writer->text, first->recipe->outputs, first->variant.finish);
        ssc_put(writer->text, "    }\n");
    }
}

const char *ssc_joint_glsl(const SscJoint *joint, unsigned stage) {
    SscArray *text = ssc_text_new();
    Writer writer = {text, ssc_text_sink(text, stage, true), stage, joint, NULL};
    unsigned flags = joint->branches[0].recipe->flags;
    declare_shared(&writer);
    for (writer.branch = joint->branches; writer.branch < joint->branches + joint->count;
         writer.branch++)
        declare_branch(&writer);
    ssc_glsl_begin_main(text, stage, flags);
    if (stage == SSC_IN_VERTEX) fetch_vertex(&writer);
    for (int i = 0; i < joint->count; i++) {
        writer.branch = &joint->branches[i];
        ssc_put(text, "    %s%s{\n", i ? "else " : "",
                i + 1 < joint->count
                    ? ssc_printed("if (%s0.x == %d) ",
                                  stage == SSC_IN_VERTEX ? "ssc_kind" : "ssc_flat", i)
                    : "");
        run_branch(&writer);
        ssc_put(text, "    }\n");
    }
    if (stage == SSC_IN_FRAGMENT) finish_colors(&writer);
    ssc_glsl_end_main(text, stage, flags);
    return text->items;
}
