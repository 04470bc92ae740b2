// A recipe is a pair of shaders with its choices made and its pieces joined: all that decides a
// program's text, but for which values vary. Its inputs are in flat tables, by kind.
#pragma once

#include "device/device.h"

enum { SSC_MAX_PIECES = 1024, SSC_RECIPE_BUCKETS = 256 };

// The pair, which comes first, or a piece. A piece that is not needed has a NULL shader.
typedef struct {
    SscShader *shader;
    uint32_t offset; // of its block among the values
    uint8_t stages;  // set in a recipe
} SscPart;

typedef struct SscGpu SscGpu;
typedef struct SscShaderState SscRecipe;

// What was bound last.
typedef struct {
    SscShader *shader; // NULL before the first bind
    SscRecipe *recipe; // NULL until a draw needs it
    char *values;      // the pair's own block, or `joined`
    uint32_t size;

    SscPart *pieces;
    int piece_count, piece_capacity;
    char *joined; // the parts' blocks, one after another
    uint32_t capacity;
} SscBound;

static inline SscPart ssc_bound_part(const SscBound *bound, int part) {
    return part == 0 ? (SscPart){.shader = bound->shader} : bound->pieces[part - 1];
}

// An input of one of the parts.
typedef struct SscUse {
    uint32_t offset; // among the values
    uint32_t words;  // of a value
    const SscInput *input;
    const char *name; // with its part's prefix
    uint8_t stages;
    bool is_weighted; // of a texture

    // An attribute's location, a sampler's unit, a choice's value, or the part that fills a splice.
    int32_t number;
    const struct SscUse *same; // the earlier input that holds the same array or texture
} SscUse;

typedef struct {
    SscUse *items;
    int count;
} SscUses;

// What a draw needs of a program, beyond its recipe and the values that vary.
typedef struct {
    // Bit i stands for sampler i; see filter.h. Sharing a word keeps two variants quick to compare.
    uint64_t self_filtered;
    uint64_t self_mipmapped : SSC_GL_TEXTURE_UNITS;
    uint64_t finish : 64 - SSC_GL_TEXTURE_UNITS; // see alpha.h
} SscProgramVariant;

// The draws of one frame that went alone for want of a program.
typedef struct {
    ptrdiff_t draws;
    int32_t frame;
} SscLosses;

// Adds to them, and says whether they now make a link worth its wait.
static inline bool ssc_has_earned_a_link(SscLosses *losses, ptrdiff_t draws) {
    enum { DRAWS_OF_A_LINK = 32 };
    ptrdiff_t total = draws + (losses->frame == ssc->frame ? losses->draws : 0);
    *losses = (SscLosses){total < DRAWS_OF_A_LINK ? total : 0, ssc->frame};
    return total >= DRAWS_OF_A_LINK;
}

struct SscShaderState {
    SscShader *shader;
    bool plain; // its shader has no other recipe

    SscUses values, attributes, samplers;
    uint64_t attribute_layout;     // the same for recipes that read their vertices alike
    uint8_t outputs;               // the colour slots that it writes
    uint8_t flags;                 // those of all its parts
    struct SscGlProgram *programs; // the latest first

    // Bit i of a mask stands for values.items[i].
    uint64_t fast;     // those that generated code can store by itself
    uint64_t may_vary; // those that can vary at no further cost
    uint64_t learned;  // those that varied in earlier plain batches
    uint64_t mixed;    // those that have varied in mixed ones
    int32_t learned_frame, first_frame;
    SscLosses losses;
    bool is_joined; // a joint program has a branch for it

    SscUses macros; // choices, splices, and inputs that are the same as others
    SscPart *parts;
    int part_count;
    int attribute_slots, varying_slots, built_in_slots, vertex_textures, fragment_textures;
    bool has_choices;
    const SscPrint *prints; // NULL unless a part prints

    uintptr_t *key;
    int key_length;
    uint32_t hash;
    int32_t used_frame;
    uint64_t used_order;
    SscRecipe *next; // in its bucket
};

typedef struct {
    SscRecipe *buckets[SSC_RECIPE_BUCKETS];
    int count; // of those that are not plain
    uint64_t uses;
    SscArray *key; // scratch
} SscRecipes;

static inline void *ssc_use_pointer(const SscUse *use, const char *values) {
    return *(void *const *)(values + use->offset);
}

static inline bool ssc_mask_has(uint64_t mask, int value) {
    return value < 64 && mask >> value & 1;
}

// Of its field in a block.
static inline size_t ssc_input_size(const SscInput *input) {
    if (input->kind == SSC_INPUT_VALUE) return sizeof(float) * input->rows * input->columns;
    return input->kind == SSC_INPUT_CHOICE ? sizeof(int32_t) : sizeof(void *);
}

// Things begin to move in a shader's first few frames. A link after those is a stall in mid-play.
static inline bool ssc_recipe_has_settled(const SscRecipe *recipe) {
    return ssc->frame - recipe->first_frame >= 4;
}

// Whether two inputs that hold one array or texture can be declared as one.
bool ssc_inputs_alike(const SscInput *a, const SscInput *b);

// Makes the tables for what is bound. Faults if GL cannot take it.
SscRecipe *ssc_recipe_new(const SscBound *bound, const SscAbilities *can);

// Finds or makes the recipe for what is bound.
SscRecipe *ssc_recipe_find(SscGpu *gpu);
void ssc_recipes_clear(SscRecipes *recipes);
