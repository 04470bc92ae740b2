// The recipes made so far. A shader without choices or pieces has one, which it points at. The
// others are found by a key, and the least recently used are dropped.
#include "gpu/gpu.h"
#include "gpu/program.h"

#include <string.h>

// Above the first limit, recipes that the last two frames did not use are dropped. Above the
// second, any are.
enum { RECIPES_KEPT = 256, MAX_RECIPES = 2048 };

// The distinct arrays and textures of a composed shader. No recipe can have more than these.
typedef struct {
    struct {
        const void *held;
        const SscInput *input;
    } items[SSC_GL_ATTRIBUTES + SSC_GL_TEXTURE_UNITS];
    size_t count;
} Resources;

static uintptr_t number_resource(Resources *seen, const SscInput *input, const void *held) {
    size_t i = 0;
    while (i < seen->count &&
           !(seen->items[i].held == held && ssc_inputs_alike(seen->items[i].input, input)))
        i++;
    if (i == seen->count && i < sizeof seen->items / sizeof *seen->items) {
        seen->items[i].held = held;
        seen->items[seen->count++].input = input;
    }
    return i;
}

static void add_word(SscArray *key, uintptr_t word) {
    ssc_push(key, &word, sizeof word, NULL);
}

static void add_input(SscArray *key, Resources *seen, const SscInput *input, const char *block) {
    const void *field = block + input->offset;
    if (input->kind == SSC_INPUT_CHOICE)
        add_word(key, *(const uint32_t *)field);
    else if (seen && input->kind != SSC_INPUT_VALUE && input->kind != SSC_INPUT_CODE)
        add_word(key, number_resource(seen, input, *(void *const *)field));
}

// The key has each part's shader and choices, and which of their arrays and textures are the same.
static void make_key(SscArray *key, const SscBound *bound) {
    Resources seen;
    seen.count = 0;
    key->count = 0;
    for (int part = 0; part <= bound->piece_count; part++) {
        const SscShader *shader = ssc_bound_part(bound, part).shader;
        uint32_t offset = ssc_bound_part(bound, part).offset;
        add_word(key, (uintptr_t)shader);
        for (int i = 0; shader && i < shader->input_count; i++)
            add_input(key, bound->piece_count ? &seen : NULL, &shader->inputs[i],
                      bound->values + offset);
    }
}

static uint32_t hash_key(const SscArray *key) {
    uint64_t hash = 0;
    for (ptrdiff_t i = 0; i < key->count; i++)
        hash = (hash + SSC_ITEMS(uintptr_t, key)[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(hash >> 32);
}

static bool has_key(const SscRecipe *recipe, const SscArray *key, uint32_t hash) {
    return recipe->hash == hash && recipe->key_length == key->count &&
           memcmp(recipe->key, key->items, (size_t)key->count * sizeof(uintptr_t)) == 0;
}

static void drop(SscRecipes *recipes, SscRecipe **link) {
    SscRecipe *recipe = *link;
    *link = recipe->next;
    recipe->next = NULL;
    recipes->count -= !recipe->plain;
    if (recipe->shader->state == recipe) recipe->shader->state = NULL;
    ssc_programs_delete(&recipe->programs);
}

static SscRecipe **least_recent(SscRecipes *recipes) {
    SscRecipe **least = NULL;
    for (int i = 0; i < SSC_RECIPE_BUCKETS; i++)
        for (SscRecipe **link = &recipes->buckets[i]; *link; link = &(*link)->next)
            if (!(*link)->plain && (!least || (*link)->used_order < (*least)->used_order))
                least = link;
    return least;
}

static void make_room(SscRecipes *recipes) {
    while (recipes->count >= RECIPES_KEPT) {
        SscRecipe **least = least_recent(recipes);
        if (!least) return;
        if (recipes->count < MAX_RECIPES && ssc->frame - (*least)->used_frame < 2) return;
        drop(recipes, least);
    }
}

static bool read_vertices_alike(const SscUses *a, const SscUses *b) {
    for (int i = 0; i < a->count && a->count == b->count; i++)
        if (!ssc_inputs_alike(a->items[i].input, b->items[i].input)) return false;
    return a->count == b->count;
}

static uint64_t number_attribute_layout(SscGpu *gpu, const SscUses *attributes) {
    for (int i = 0; i < SSC_RECIPE_BUCKETS; i++)
        for (const SscRecipe *other = gpu->recipes.buckets[i]; other; other = other->next)
            if (read_vertices_alike(attributes, &other->attributes)) return other->attribute_layout;
    return ++gpu->serials;
}

static SscRecipe *add_recipe(SscGpu *gpu, uint32_t hash) {
    SscRecipes *recipes = &gpu->recipes;
    ssc_gpu_flushed();
    make_room(recipes);
    SscRecipe *recipe = ssc_recipe_new(&gpu->bound, &gpu->device.can);
    size_t size = (size_t)recipes->key->count * sizeof(uintptr_t);
    recipe->key = memcpy(ssc_allocate(size), recipes->key->items, size);
    recipe->key_length = (int)recipes->key->count;
    recipe->hash = hash;
    recipe->attribute_layout = number_attribute_layout(gpu, &recipe->attributes);
    recipe->next = recipes->buckets[hash % SSC_RECIPE_BUCKETS];
    recipes->buckets[hash % SSC_RECIPE_BUCKETS] = recipe;
    recipes->count += !recipe->plain;
    if (recipe->plain) recipe->shader->state = recipe;
    return recipe;
}

SscRecipe *ssc_recipe_find(SscGpu *gpu) {
    SscRecipes *recipes = &gpu->recipes;
    if (!recipes->key) recipes->key = ssc_array_new(&ssc_type_Size, 0, NULL);
    make_key(recipes->key, &gpu->bound);
    uint32_t hash = hash_key(recipes->key);
    SscRecipe *recipe = recipes->buckets[hash % SSC_RECIPE_BUCKETS];
    while (recipe && !has_key(recipe, recipes->key, hash))
        recipe = recipe->next;
    if (!recipe) recipe = add_recipe(gpu, hash);
    recipe->used_frame = ssc->frame;
    recipe->used_order = ++recipes->uses;
    return recipe;
}

void ssc_recipes_clear(SscRecipes *recipes) {
    for (int i = 0; i < SSC_RECIPE_BUCKETS; i++)
        while (recipes->buckets[i])
            drop(recipes, &recipes->buckets[i]);
}
