// Holds a shader to the limits that OpenGL 3.3 guarantees on every driver.
#include "lower/split.h"

static int input_size(const Input *input) {
    int columns = input->type->kind == TYPE_MATRIX ? input->type->size : 1;
    if (input->kind != INPUT_VALUE) return columns;
    return columns > 1 ? 4 * columns : packed_words(input->type);
}

static int total(const Shader *shader, InputKind kind, Stage stage) {
    int sum = 0;
    EACH (input, shader->inputs) {
        if (input->kind == kind && (!input->stages || (input->stages & stage_set(stage))))
            sum += input_size(input);
    }
    return sum;
}

static const char *too_many(Arena *arena, int count, int limit, const char *what) {
    if (count <= limit) return NULL;
    return arena_format(arena, "this shader needs %d %s, and OpenGL promises only %d", count, what,
                        limit);
}

static const char *exceeded_in_stage(Arena *arena, const Shader *shader, Stage stage) {
    int arrays = total(shader, INPUT_ARRAY, stage);
    int textures = total(shader, INPUT_TEXTURE, stage) + arrays;
    int numbers = total(shader, INPUT_VALUE, stage) + arrays;
    const char *problem =
        too_many(arena, textures, SSC_GL_STAGE_TEXTURES, "textures and whole arrays");
    return problem ? problem
                   : too_many(arena, numbers, SSC_GL_STAGE_UNIFORM_PARTS, "numbers from the host");
}

const char *exceeded_limit(Arena *arena, const Shader *shader) {
    const char *problem = too_many(arena, total(shader, INPUT_ATTRIBUTE, STAGE_VERTEX),
                                   SSC_GL_ATTRIBUTES, "vectors for each vertex");
    if (!problem)
        problem = too_many(arena, shader->slots.count, SSC_GL_VARYING_SLOTS,
                           "vectors between its two stages");
    EACH_SHADER_STAGE (stage)
        if (!problem) problem = exceeded_in_stage(arena, shader, stage);
    return problem;
}
