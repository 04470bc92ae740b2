// Linked programs. A recipe has one for each set of values that has varied in its batches,
// and each finish.
#pragma once

#include "gpu/recipe.h"

// How a batch's records reach the shaders. The vertex stage takes them as instanced attributes or,
// when too few are free, from a buffer texture. It passes on what the fragment stage uses as flat
// varyings or, when too few are free, just the record's place in that texture.
typedef struct {
    bool fits;
    bool from_texture, fragment_fetches;
    int words, fragment_words;
} SscLayout;

SscLayout ssc_layout(const SscRecipe *recipe, uint64_t varying);

// clang-format off
typedef enum {
    SSC_FLOAT, SSC_VEC2, SSC_VEC3, SSC_VEC4,
    SSC_INT, SSC_IVEC2, SSC_IVEC3, SSC_IVEC4,
    SSC_MAT2, SSC_MAT3, SSC_MAT4,
} SscUniformType;
// clang-format on

typedef struct {
    GLint location;
    uint32_t offset;
    SscUniformType type;
    char last[64]; // what GL has
} SscUniform;

// The uniform that holds the count of a whole array.
typedef struct {
    GLint location, last;
} SscCount;

typedef struct SscGlProgram {
    uint64_t varying;
    unsigned finish;
    GLuint name;
    SscLayout layout;
    SscUniform *uniforms; // those that the linker kept
    int uniform_count;
    int unsteady_count;    // the others come after them
    uint64_t steady_epoch; // of the values that those others have
    SscCount *counts;      // one for each of the recipe's samplers
    SscGlObject *object;
    struct SscGlProgram *next;
} SscGlProgram;

SscGlProgram *ssc_program_find(SscRecipe *recipe, uint64_t varying, unsigned finish);

static inline SscGlProgram *ssc_program_for(SscRecipe *recipe, uint64_t varying, unsigned finish) {
    SscGlProgram *latest = recipe->programs;
    return latest && latest->varying == varying && latest->finish == finish
               ? latest
               : ssc_program_find(recipe, varying, finish);
}

static inline void ssc_program_use(SscBindings *bound, const SscGlProgram *program) {
    if (bound->program != program->name) glUseProgram(bound->program = program->name);
}

// Whether the linker kept an attribute or a sampler.
bool ssc_program_uses(const SscGlProgram *program, const SscUse *use);

// Returns NULL if the driver refuses, with its first complaint in `log`, which must start empty.
SscGlObject *ssc_gl_link(const char *vertex, const char *fragment, void *owner, char *log,
                         GLsizei size);

// Deletes a list of programs, and empties it.
void ssc_programs_delete(SscGlProgram **programs);
