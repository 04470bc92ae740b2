// Flattens the inputs of a pair and its pieces into one recipe, and checks it against GL's limits.
#include "gpu/recipe.h"
#include "gpu/glsl.h"

#include <string.h>

typedef struct {
    SscRecipe *recipe;
    const char *values;
    int next_part;
} Builder;

bool ssc_inputs_alike(const SscInput *a, const SscInput *b) {
    return a->kind == b->kind && a->first_word == b->first_word && a->flags == b->flags &&
           (a->kind == SSC_INPUT_ARRAY || strcmp(a->glsl_type, b->glsl_type) == 0);
}

static void append(SscUses *uses, SscUse use) {
    uses->items[uses->count++] = use;
}

// Many pieces may read one array or texture, which must take only one of GL's few slots.
static void add_resource(Builder *builder, SscUses *uses, SscUse use) {
    const void *held = ssc_use_pointer(&use, builder->values);
    for (int i = 0; i < uses->count && builder->recipe->part_count > 1; i++) {
        SscUse *earlier = &uses->items[i];
        if (ssc_use_pointer(earlier, builder->values) != held) continue;
        if (!ssc_inputs_alike(earlier->input, use.input)) continue;
        earlier->stages |= use.stages;
        use.same = earlier;
        uses = &builder->recipe->macros;
        break;
    }
    append(uses, use);
}

static SscUse use_of(const SscRecipe *recipe, int part, const SscInput *input) {
    return (SscUse){.offset = recipe->parts[part].offset + input->offset,
                    .words = (uint32_t)input->rows * input->columns,
                    .input = input,
                    .name = ssc_glsl_prefixed(input->name, part),
                    .stages = part == 0 ? input->stages : recipe->parts[part].stages};
}

static void add_input(Builder *builder, SscUse use) {
    SscRecipe *recipe = builder->recipe;
    switch (use.input->kind) {
    case SSC_INPUT_VALUE: append(&recipe->values, use); break;
    case SSC_INPUT_ATTRIBUTE: add_resource(builder, &recipe->attributes, use); break;
    case SSC_INPUT_ARRAY:
    case SSC_INPUT_TEXTURE: add_resource(builder, &recipe->samplers, use); break;
    case SSC_INPUT_CHOICE:
        memcpy(&use.number, builder->values + use.offset, sizeof use.number);
        append(&recipe->macros, use);
        recipe->has_choices = true;
        break;
    case SSC_INPUT_CODE: break;
    }
}

static void check_stages(const SscRecipe *recipe, const SscPart *piece) {
    const char *stage = NULL;
    if (piece->stages & SSC_IN_VERTEX && !piece->shader->vertex) stage = "vertex";
    if (piece->stages & SSC_IN_FRAGMENT && !piece->shader->fragment) stage = "fragment";
    if (stage)
        ssc_fault(piece->shader->site, "this code cannot run in a %s shader, where %s splices it",
                  stage, recipe->shader->site);
}

// Pieces were joined depth first, so the next one fills the next splice.
static void add_part(Builder *builder, uint8_t stages) {
    SscRecipe *recipe = builder->recipe;
    int part = builder->next_part++;
    if (part == recipe->part_count) ssc_fault(recipe->shader->site, "a fault cut this bind short");
    const SscShader *shader = recipe->parts[part].shader;
    if (!shader) return;
    recipe->parts[part].stages = stages;
    recipe->flags |= shader->flags;
    if (stages & SSC_IN_FRAGMENT) recipe->outputs |= shader->outputs;
    if (shader->prints) recipe->prints = shader->prints;
    if (part > 0) check_stages(recipe, &recipe->parts[part]);
    for (int i = 0; i < shader->input_count; i++)
        add_input(builder, use_of(recipe, part, &shader->inputs[i]));
    for (int i = 0; i < shader->input_count; i++) {
        if (shader->inputs[i].kind != SSC_INPUT_CODE) continue;
        SscUse splice = use_of(recipe, part, &shader->inputs[i]);
        splice.number = builder->next_part;
        append(&recipe->macros, splice);
        add_part(builder, splice.stages);
    }
}

static void allocate_tables(SscRecipe *recipe) {
    size_t counts[SSC_INPUT_CODE + 1] = {0};
    size_t total = 0;
    for (int part = 0; part < recipe->part_count; part++) {
        const SscShader *shader = recipe->parts[part].shader;
        for (int i = 0; shader && i < shader->input_count; i++, total++)
            counts[shader->inputs[i].kind]++;
    }
    size_t samplers = counts[SSC_INPUT_ARRAY] + counts[SSC_INPUT_TEXTURE];
    recipe->values.items = ssc_allocate(counts[SSC_INPUT_VALUE] * sizeof(SscUse));
    recipe->attributes.items = ssc_allocate(counts[SSC_INPUT_ATTRIBUTE] * sizeof(SscUse));
    recipe->samplers.items = ssc_allocate(samplers * sizeof(SscUse));
    recipe->macros.items = ssc_allocate((total - counts[SSC_INPUT_VALUE]) * sizeof(SscUse));
}

// OpenGL 3.3, 2.11.6: all but gl_Position count as varyings. The last three fit in one vector.
static int count_built_in_slots(unsigned flags) {
    return ((flags & (SSC_SETS_DEPTH | SSC_READS_PLACE)) != 0) +
           ((flags & (SSC_SETS_POINT_SIZE | SSC_READS_POINT | SSC_READS_FACING)) != 0);
}

static void assign_slots(SscRecipe *recipe) {
    recipe->built_in_slots = count_built_in_slots(recipe->flags);
    recipe->varying_slots = recipe->shader->varying_count;
    for (int i = 0; i < recipe->attributes.count; i++) {
        SscUse *use = &recipe->attributes.items[i];
        use->number = recipe->attribute_slots;
        recipe->attribute_slots += use->input->columns;
        if (use->stages & SSC_IN_FRAGMENT) recipe->varying_slots += use->input->columns;
    }
    for (int i = 0; i < recipe->samplers.count; i++) {
        SscUse *use = &recipe->samplers.items[i];
        use->number = i;
        use->is_weighted = use->input->flags & SSC_IS_WEIGHTED;
        recipe->vertex_textures += (use->stages & SSC_IN_VERTEX) != 0;
        recipe->fragment_textures += (use->stages & SSC_IN_FRAGMENT) != 0;
    }
}

static void check_limit(const SscRecipe *recipe, int used, int limit, const char *what) {
    if (used > limit)
        ssc_fault(recipe->shader->site, "this shader uses %d %s, and the GPU takes at most %d",
                  used, what, limit);
}

static void check_limits(const SscRecipe *recipe, const SscAbilities *can) {
    check_limit(recipe, recipe->attribute_slots, SSC_GL_ATTRIBUTES,
                "numbers or vectors of each vertex");
    check_limit(recipe, recipe->vertex_textures, can->vertex_textures,
                "textures and whole arrays in its vertex stage");
    check_limit(recipe, recipe->fragment_textures, can->fragment_textures,
                "textures and whole arrays in its fragment stage");
    check_limit(recipe, recipe->samplers.count, can->texture_units, "textures and whole arrays");
}

static uint64_t first_bits(int count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

SscRecipe *ssc_recipe_new(const SscBound *bound, const SscAbilities *can) {
    SscRecipe *recipe = ssc_allocate(sizeof *recipe);
    recipe->shader = bound->shader;
    recipe->part_count = 1 + bound->piece_count;
    recipe->parts = ssc_allocate((size_t)recipe->part_count * sizeof(SscPart));
    for (int part = 0; part < recipe->part_count; part++)
        recipe->parts[part] = ssc_bound_part(bound, part);

    allocate_tables(recipe);
    add_part(&(Builder){recipe, bound->values, 0}, SSC_IN_VERTEX | SSC_IN_FRAGMENT);
    assign_slots(recipe);
    check_limits(recipe, can);

    // A composed shader has no fast path to lose.
    recipe->fast = first_bits(recipe->shader->per_draw_count);
    recipe->may_vary = recipe->part_count > 1 ? first_bits(recipe->values.count) : recipe->fast;
    recipe->first_frame = ssc->frame;
    recipe->plain = recipe->macros.count == 0;
    return recipe;
}
