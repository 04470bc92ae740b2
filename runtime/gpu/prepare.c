// Checks the first draw of a batch, and brings all that it reads up to date on the GPU. GL leaves
// reads out of bounds undefined, so they are faults here.
#include "gpu/array.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"

#include <string.h>

// The compiler names an input after the user's variable, behind a prefix such as `a_`.
static const char *source_name(const SscUse *use) {
    const char *mark = strchr(use->input->name, '_');
    return mark ? mark + 1 : use->input->name;
}

// An input that only unchosen open code uses may hold anything.
static bool is_used(SscRecipe *recipe, const SscUse *use) {
    return !recipe->has_choices || ssc_program_uses(ssc_program_for(recipe, 0), use);
}

// Finds a vertex of the draw that is not below `limit`.
static bool reaches(const SscDraw *draw, ptrdiff_t limit, int32_t *vertex, ptrdiff_t *place) {
    if (draw->indices) {
        *place =
            ssc_array_find_index(draw->indices, draw->first, draw->count, (uint32_t)limit, vertex);
        return *place >= 0;
    }
    *vertex = draw->first + (draw->count - 1);
    return *vertex >= limit;
}

SSC_SELDOM static void check_vertices(SscRecipe *recipe, const SscUse *use, const SscArray *array,
                                      const SscDraw *draw) {
    int32_t vertex;
    ptrdiff_t place = 0;
    if (!reaches(draw, array->count, &vertex, &place) || !is_used(recipe, use)) return;
    if (draw->indices)
        ssc_fault(draw->site,
                  "index %td of this draw is %d, but the shader's `%s` has %td elements", place,
                  vertex, source_name(use), array->count);
    ssc_fault(draw->site, "this draw reaches vertex %d, but the shader's `%s` has %td elements",
              vertex, source_name(use), array->count);
}

static void prepare_range(const SscDraw *draw) {
    int64_t end = (int64_t)draw->first + draw->count;
    if (draw->first < 0 || draw->count < 0 || end > INT32_MAX)
        ssc_fault(draw->site, "cannot draw %d vertices starting at %d", draw->count, draw->first);
    if (!draw->indices) return;
    const SscGpuArray *copy = ssc_array_upload(draw->indices, draw->site);
    ptrdiff_t available = copy->count * (ptrdiff_t)copy->words;
    if (end > available)
        ssc_fault(draw->site, "this draw needs %ld indices, but the array has %td", (long)end,
                  available);
}

static void prepare_whole_array(SscGpu *gpu, const SscUse *use, SscArray *array, SscSite site) {
    if (array) ssc_array_upload_whole(array, site);
    if (array && array->count > 0 && array->gpu->texture) return;
    ptrdiff_t texels = (ptrdiff_t)ssc_packed_words(use->input->element) + 1;
    if (!gpu->zeros || gpu->zeros->count < texels)
        gpu->zeros = ssc_array_new(&ssc_type_Int4, texels, NULL);
    ssc_array_upload_whole(gpu->zeros, site);
}

static void prepare_absent_texture(SscGpu *gpu, SscSite site) {
    static const uint32_t white[6] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    if (gpu->white) return;
    gpu->white_cube = ssc_cube_texture_new(1, SSC_RGBA8, white, site);
    gpu->white = ssc_texture_new(1, 1, SSC_RGBA8, white, site);
}

static void prepare_sampler(SscGpu *gpu, SscRecipe *recipe, const SscUse *use, SscSite site) {
    void *held = ssc_use_pointer(use, gpu->bound.values);
    if (use->input->kind == SSC_INPUT_ARRAY) {
        prepare_whole_array(gpu, use, held, site);
    } else if (!held) {
        prepare_absent_texture(gpu, site);
    } else {
        if (ssc_target_holds(gpu->settings.target, held) && is_used(recipe, use))
            ssc_fault(site,
                      "the shader reads `%s` while this draw writes it; draw to another target, "
                      "and let the two take turns",
                      source_name(use));
        if (ssc_texture_is_stale(held)) ssc_texture_refresh(held, site);
    }
}

void ssc_prepare(SscGpu *gpu, SscRecipe *recipe, const SscDraw *draw) {
    prepare_range(draw);
    SscTarget *target = gpu->settings.target;
    if (!target->built || target->resizes != gpu->resizes || gpu->clear_due)
        ssc_target_prepare(gpu, target, draw->site);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscUse *use = &recipe->attributes.items[i];
        SscArray *array = ssc_use_pointer(use, gpu->bound.values);
        if (!array) continue;
        ssc_array_upload(array, draw->site);
        if (!draw->indices || !ssc_array_is_below(draw->indices, array->count))
            check_vertices(recipe, use, array, draw);
    }
    for (int i = 0; i < recipe->samplers.count; i++)
        prepare_sampler(gpu, recipe, &recipe->samplers.items[i], draw->site);
}
