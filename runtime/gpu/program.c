// Lays out a batch's records within GL's guaranteed limits, and links the program that reads them.
#include "gpu/program.h"

#include "device/buffer.h"
#include "gpu/glsl.h"
#include "gpu/gpu.h"
#include "os/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRAMS_OF_A_RECIPE = 16 };

static int slots_for(int words) {
    return (words + 3) / 4;
}

SscLayout ssc_layout(const SscRecipe *recipe, uint64_t varying) {
    SscLayout layout = {.fits = true};
    for (; varying; varying &= varying - 1) {
        const SscUse *use = &recipe->values.items[__builtin_ctzll(varying)];
        layout.words += (int)use->words;
        if (use->stages & SSC_IN_FRAGMENT) layout.fragment_words += (int)use->words;
    }
    int free_varyings = SSC_GL_VARYING_SLOTS - recipe->varying_slots - recipe->built_in_slots;
    layout.fragment_fetches =
        layout.fragment_words > 0 && slots_for(layout.fragment_words) > free_varyings;
    layout.from_texture = layout.fragment_fetches || layout.words > SSC_GL_STRIDE_WORDS ||
                          recipe->attribute_slots + slots_for(layout.words) > SSC_GL_ATTRIBUTES;
    if (layout.from_texture)
        layout.fits = recipe->vertex_textures < SSC_GL_STAGE_TEXTURES &&
                      recipe->samplers.count < ssc_device()->can.texture_units;
    if (layout.fragment_fetches)
        layout.fits &= free_varyings > 0 && recipe->fragment_textures < SSC_GL_STAGE_TEXTURES;
    return layout;
}

static void dump(const char *text, uint64_t number, const char *extension) {
    const char *folder = getenv("SSC_DUMP_SHADERS");
    if (!folder || !*folder) return;
    char path[4096];
    snprintf(path, sizeof path, "%s/%lu.%s", folder, (unsigned long)number, extension);
    int error = ssc_os_make_folder(folder);
    if (!error) error = ssc_os_write_file(path, text, strlen(text));
    if (error) ssc_fault(NULL, "cannot write `%s`: %s", path, strerror(error));
}

static int count_words(const SscUses *values, unsigned stage) {
    int words = 0;
    for (int i = 0; i < values->count; i++)
        if (values->items[i].stages & stage) words += (int)values->items[i].words;
    return words;
}

// The driver's words are the last resort, since they are about GLSL that the user never saw.
static _Noreturn void explain_failure(const SscRecipe *recipe, const char *log) {
    const SscAbilities *can = &ssc_device()->can;
    SscSite site = recipe->shader->site;
    if (4 * recipe->varying_slots > can->varyings)
        ssc_fault(site,
                  "this shader passes %d vectors from its vertex stage to its fragment stage, and "
                  "the GPU takes at most %d",
                  recipe->varying_slots, can->varyings / 4);
    for (unsigned stage = SSC_IN_VERTEX; stage <= SSC_IN_FRAGMENT; stage++) {
        int limit = stage == SSC_IN_VERTEX ? can->vertex_uniforms : can->fragment_uniforms;
        if (count_words(&recipe->values, stage) > limit)
            ssc_fault(site,
                      "this shader takes %d numbers from the host, and the GPU takes at most %d; "
                      "an array can hold any number",
                      count_words(&recipe->values, stage), limit);
    }
    ssc_fault(site, "the GPU's driver cannot build this shader: %.*s", (int)strcspn(log, "\n"),
              log);
}

SscGlObject *ssc_program_link(SscGlSource *source, void *owner) {
    uint64_t number = ++ssc_gpu()->serials;
    dump(source->vertex, number, source->fragment ? "vert" : "comp");
    if (source->fragment) dump(source->fragment, number, "frag");
    return ssc_gl_link(ssc_device(), source, owner);
}

static SscUniformType type_of(const SscInput *input) {
    if (input->columns == 3 && input->rows == 4) return SSC_MAT3X4;
    if (input->columns > 1) return SSC_MAT2 + input->columns - 2;
    return (input->is_int ? SSC_INT : SSC_FLOAT) + input->rows - 1;
}

static void find_counts(SscGlProgram *program, const SscUses *samplers, const char *prefix) {
    program->counts = ssc_allocate((size_t)samplers->count * sizeof(SscCount));
    for (int i = 0; i < samplers->count; i++)
        if (samplers->items[i].input->kind == SSC_INPUT_ARRAY)
            program->counts[i].location = ssc_gl_find_uniform(
                program->name, ssc_printed("%s%s" SSC_GLSL_COUNT, prefix, samplers->items[i].name));
}

// GL starts every uniform as zero, as `last` does.
void ssc_program_find_uniforms(SscGlProgram *program, const SscRecipe *recipe, const char *prefix) {
    find_counts(program, &recipe->samplers, prefix);
    const SscUses *values = &recipe->values;
    bool has_steady = recipe->part_count == 1 && recipe->fast != UINT64_MAX;
    program->steady_epoch = UINT64_MAX;
    program->uniforms = ssc_allocate((size_t)values->count * sizeof(SscUniform));
    for (int i = 0; i < values->count; i++) {
        const SscUse *use = &values->items[i];
        int location = ssc_gl_find_uniform(program->name, ssc_printed("%s%s", prefix, use->name));
        if (location < 0) continue;
        program->uniforms[program->uniform_count++] =
            (SscUniform){.location = location, .offset = use->offset, .type = type_of(use->input)};
        if (!has_steady || i < recipe->shader->per_draw_count) program->unsteady_count++;
    }
}

static void assign_units(SscGlProgram *program, const SscUses *samplers) {
    for (int i = 0; i < samplers->count; i++)
        ssc_gl_set_int(program->object, samplers->items[i].name, i);
    if (program->layout.from_texture)
        ssc_gl_set_int(program->object, SSC_GLSL_RECORDS, samplers->count);
}

void ssc_program_build(SscGlProgram *program, const SscRecipe *recipe, SscGlSource *source) {
    program->object = ssc_program_link(source, program);
    if (!program->object) explain_failure(recipe, source->complaint);
    program->name = program->object->name;
    ssc_program_find_uniforms(program, recipe, "");
    assign_units(program, &recipe->samplers);
}

static SscGlProgram *program_new(const SscRecipe *recipe, uint64_t varying,
                                 SscProgramVariant variant) {
    SscGlProgram *program = ssc_allocate(sizeof *program);
    program->varying = varying;
    program->variant = variant;
    program->layout = ssc_layout(recipe, varying);
    SscGlSource source = {.vertex = ssc_glsl_stage(recipe, program, SSC_IN_VERTEX),
                          .fragment = ssc_glsl_stage(recipe, program, SSC_IN_FRAGMENT),
                          .captured = &(const char *){"gl_Position"},
                          .captured_count = (variant.finish & SSC_FINISH_CAPTURES) != 0};
    ssc_program_build(program, recipe, &source);
    return program;
}

SscGlProgram *ssc_program_find(SscRecipe *recipe, uint64_t varying, SscProgramVariant variant) {
    SscGlProgram **link = &recipe->programs;
    for (int place = 1; *link && !ssc_program_is(*link, varying, variant); place++) {
        if (place == PROGRAMS_OF_A_RECIPE)
            ssc_programs_delete(link);
        else
            link = &(*link)->next;
    }
    SscGlProgram *program = *link ? *link : program_new(recipe, varying, variant);
    *link = program->next;
    program->next = recipe->programs;
    return recipe->programs = program;
}

const SscGlProgram *ssc_program_covering(const SscRecipe *recipe, uint64_t varying,
                                         SscProgramVariant variant) {
    const SscGlProgram *best = NULL;
    for (const SscGlProgram *program = recipe->programs; program; program = program->next)
        if (ssc_program_is(program, program->varying | varying, variant) &&
            (!best || program->layout.words < best->layout.words))
            best = program;
    return best;
}

bool ssc_program_uses(const SscGlProgram *program, const SscUse *use) {
    if (use->input->kind == SSC_INPUT_ATTRIBUTE)
        return ssc_gl_has_attribute(program->name, use->name);
    return ssc_gl_find_uniform(program->name, use->name) >= 0;
}

void ssc_programs_delete(SscGlProgram **programs) {
    for (; *programs; *programs = (*programs)->next)
        ssc_gl_delete(&(*programs)->object);
}
