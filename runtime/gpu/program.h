// Linked programs. A recipe has one for each set of values that has varied in its batches,
// and each variant.
#pragma once

#include "device/program.h"
#include "gpu/recipe.h"

// How a batch's records reach the shaders. The vertex stage takes them as instanced attributes or,
// when too few are free, from a texture. It passes on what the fragment stage uses as flat
// varyings or, when too few are free, just the record's place in that texture.
typedef struct {
    bool fits;
    bool from_texture, fragment_fetches;
    int words, fragment_words;
} SscLayout;

SscLayout ssc_layout(const SscRecipe *recipe, uint64_t varying);

typedef struct {
    int location;
    uint32_t offset;
    SscUniformType type;
    char last[64]; // what GL has
} SscUniform;

// The uniform that holds the count of a whole array.
typedef struct {
    int32_t location, last;
} SscCount;

typedef struct SscGlProgram {
    uint64_t varying;
    SscProgramVariant variant;
    SscGlName name;
    SscLayout layout;
    SscUniform *uniforms; // those that the linker kept
    int uniform_count;
    int unsteady_count;    // the others come after them
    uint64_t steady_epoch; // of the values that those others have
    SscCount *counts;      // one for each of the recipe's samplers
    SscGlObject *object;
    struct SscGlProgram *next;
} SscGlProgram;

static inline bool ssc_program_is(const SscGlProgram *program, uint64_t varying,
                                  SscProgramVariant variant) {
    return program->varying == varying &&
           ssc_same_bits(&program->variant, &variant, sizeof variant);
}

SscGlProgram *ssc_program_find(SscRecipe *recipe, uint64_t varying, SscProgramVariant variant);

// Of the linked programs in which at least these values vary, the one with the shortest records, or
// NULL.
const SscGlProgram *ssc_program_covering(const SscRecipe *recipe, uint64_t varying,
                                         SscProgramVariant variant);

static inline SscGlProgram *ssc_program_for(SscRecipe *recipe, uint64_t varying,
                                            SscProgramVariant variant) {
    SscGlProgram *latest = recipe->programs;
    return latest && ssc_program_is(latest, varying, variant)
               ? latest
               : ssc_program_find(recipe, varying, variant);
}

// Gives NULL if the driver refuses the source.
SscGlObject *ssc_program_link(SscGlSource *source, void *owner);

// Links a program of a recipe and makes its tables, or faults.
void ssc_program_build(SscGlProgram *program, const SscRecipe *recipe, SscGlSource *source);

// Makes the tables of a linked program, in whose text the recipe's names have a prefix.
void ssc_program_find_uniforms(SscGlProgram *program, const SscRecipe *recipe, const char *prefix);

// Whether the linker kept an attribute or a sampler.
bool ssc_program_uses(const SscGlProgram *program, const SscUse *use);

// Deletes a list of programs, and empties it.
void ssc_programs_delete(SscGlProgram **programs);
