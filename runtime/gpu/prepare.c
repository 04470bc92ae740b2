// Checks the first draw of a batch, and brings all that it reads up to date on the GPU. GL leaves
// reads out of bounds undefined, so they are faults here.
#include "gpu/array.h"
#include "gpu/filter.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"
#include "gpu/view.h"

#include <string.h>

// The compiler names an input after the user's variable, behind a prefix such as `a_`.
static const char *source_name(const SscUse *use) {
    const char *mark = strchr(use->input->name, '_');
    return mark ? mark + 1 : use->input->name;
}

// An input that only unchosen open code uses may hold anything.
static bool is_used(SscRecipe *recipe, const SscUse *use) {
    return !recipe->has_choices ||
           ssc_program_uses(ssc_program_for(recipe, 0, (SscProgramVariant){0}), use);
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

static void check_vertices(SscRecipe *recipe, const SscUse *use, const SscArray *array,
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

static void check_width(const SscGpu *gpu, const SscUse *use, const SscArray *array, SscSite site) {
    if (array->gpu->words > gpu->device.can.vertex_words)
        ssc_fault(
            site,
            "`%s` is in an array with %zu numbers for each vertex, and a browser takes at most "
            "%zu; keep some of the fields in another array",
            source_name(use), array->gpu->words, gpu->device.can.vertex_words);
}

static void prepare_range(const SscDraw *draw) {
    int64_t end = (int64_t)draw->first + draw->count;
    if (draw->first < 0 || draw->count < 0 || end > INT32_MAX)
        ssc_fault(draw->site, "cannot draw %d vertices starting at %d", draw->count, draw->first);
    if (!draw->indices) return;
    ssc_array_upload(draw->indices, SSC_AS_INDICES, draw->site);
    ptrdiff_t available = draw->indices->count * (ptrdiff_t)draw->indices->gpu->words;
    if (end > available)
        ssc_fault(draw->site, "this draw needs %ld indices, but the array has %td", (long)end,
                  available);
    ssc_array_find_index(draw->indices, 0, 0, UINT32_MAX, &(int32_t){0}); // finds the largest
}

static void prepare_whole_array(SscGpu *gpu, const SscUse *use, SscArray *array, SscSite site) {
    if (array && ssc_array_upload(array, SSC_AS_WHOLE, site)->serial && array->count > 0) return;
    ptrdiff_t texels = (ptrdiff_t)ssc_packed_words(use->input->element) + 1;
    if (!gpu->zeros || gpu->zeros->count < texels)
        gpu->zeros = ssc_array_new(&ssc_type_Int4, texels, NULL);
    ssc_array_upload(gpu->zeros, SSC_AS_WHOLE, site);
}

static void prepare_absent_texture(SscGpu *gpu, SscSite site) {
    static const uint32_t white[6] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    if (gpu->white) return;
    gpu->white_cube = ssc_cube_texture_new(1, SSC_RGBA8, white, site);
    gpu->white = ssc_texture_new(1, 1, SSC_RGBA8, white, site);
}

void ssc_prepare_sampler(SscGpu *gpu, const SscUse *use, const char *values, SscForm form,
                         SscSite site) {
    void *held = ssc_use_pointer(use, values);
    if (use->input->kind == SSC_INPUT_ARRAY)
        prepare_whole_array(gpu, use, held, site);
    else if (!held)
        prepare_absent_texture(gpu, site);
    else
        ssc_view_refresh(held, ssc_form_for(form, use), site);
}

static void check_not_drawn_to(const SscGpu *gpu, const SscUse *use, SscSite site) {
    const void *held = ssc_use_pointer(use, gpu->bound.values);
    if (use->input->kind == SSC_INPUT_TEXTURE && held &&
        ssc_target_holds(gpu->settings.target, held) && is_used(gpu->bound.recipe, use))
        ssc_fault(site,
                  "the shader reads `%s` while this draw writes it; draw to another target, "
                  "and let the two take turns",
                  source_name(use));
}

void ssc_prepare_arrays(SscGpu *gpu, const SscDraw *draw) {
    SscRecipe *recipe = gpu->bound.recipe;
    prepare_range(draw);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscUse *use = &recipe->attributes.items[i];
        SscArray *array = ssc_use_pointer(use, gpu->bound.values);
        if (!array) continue;
        ssc_array_upload(array, SSC_AS_VERTICES, draw->site);
        check_width(gpu, use, array, draw->site);
        check_vertices(recipe, use, array, draw);
    }
}

SSC_SELDOM static void prepare_all(SscGpu *gpu, const SscDraw *draw, SscForm form) {
    SscRecipe *recipe = gpu->bound.recipe;
    ssc_prepare_arrays(gpu, draw);
    ssc_target_prepare(gpu, gpu->settings.target, draw->site);
    for (int i = 0; i < recipe->samplers.count; i++) {
        check_not_drawn_to(gpu, &recipe->samplers.items[i], draw->site);
        ssc_prepare_sampler(gpu, &recipe->samplers.items[i], gpu->bound.values, form, draw->site);
    }
}

// Most draws need none of that, which the rest finds out without a call.

int64_t ssc_vertices_needed(const SscDraw *draw) {
    int64_t end = (int64_t)draw->first + draw->count;
    if (draw->first < 0 || draw->count < 0 || end > INT32_MAX) return -1;
    if (!draw->indices) return end;
    const SscGpuArray *copy = draw->indices->gpu;
    bool known = ssc_array_is_current(draw->indices, SSC_AS_INDICES) &&
                 copy->largest_version == copy->version &&
                 end <= draw->indices->count * (ptrdiff_t)copy->words;
    return known ? (int64_t)copy->largest + 1 : -1;
}

int32_t ssc_vertices_shaded(const SscDraw *draw) {
    int64_t needed = ssc_vertices_needed(draw);
    return needed >= 0 && needed < draw->count ? (int32_t)needed : draw->count;
}

bool ssc_arrays_are_current(const SscRecipe *recipe, const char *values, const SscDraw *draw) {
    int64_t needed = ssc_vertices_needed(draw);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscArray *array = ssc_use_pointer(&recipe->attributes.items[i], values);
        if (!array || !ssc_array_is_current(array, SSC_AS_VERTICES) || array->count < needed)
            return false;
    }
    return needed >= 0;
}

static bool whole_array_is_ready(const SscGpu *gpu, const SscUse *use, const SscArray *array) {
    if (array && !ssc_array_is_current(array, SSC_AS_WHOLE)) return false;
    if (array && array->count > 0 && array->gpu->stores[SSC_AS_WHOLE].serial) return true;
    return gpu->zeros && gpu->zeros->count > (ptrdiff_t)ssc_packed_words(use->input->element) &&
           ssc_array_is_current(gpu->zeros, SSC_AS_WHOLE);
}

static bool sampler_is_ready(const SscGpu *gpu, const SscUse *use, SscForm form) {
    const void *held = ssc_use_pointer(use, gpu->bound.values);
    if (use->input->kind == SSC_INPUT_ARRAY) return whole_array_is_ready(gpu, use, held);
    if (!held) return gpu->white != NULL;
    return !ssc_view_is_stale(held, ssc_form_for(form, use)) &&
           !ssc_target_holds(gpu->settings.target, held);
}

static bool is_ready(const SscGpu *gpu, const SscDraw *draw, SscForm form) {
    const SscTarget *target = gpu->settings.target;
    const SscRecipe *recipe = gpu->bound.recipe;
    if (!target->built || target->resizes != gpu->resizes ||
        (gpu->clear_due && target->is_screen) ||
        !ssc_arrays_are_current(recipe, gpu->bound.values, draw))
        return false;
    for (int i = 0; i < recipe->samplers.count; i++)
        if (!sampler_is_ready(gpu, &recipe->samplers.items[i], form)) return false;
    return true;
}

// A filter's fringes show only where alpha decides what is drawn.
static SscForm form_for(const SscRecipe *recipe, SscWriting writing) {
    if (writing.blend == SSC_BLEND_OFF)
        return recipe->flags & SSC_DISCARDS ? SSC_AS_FRINGELESS : SSC_AS_PLAIN;
    if (writing.blend == SSC_BLEND_PREMULTIPLIED) return SSC_AS_STORED;
    return writing.is_picture ? SSC_AS_WEIGHTED : SSC_AS_FRINGELESS;
}

static bool reads_layer(const SscUses *samplers, const char *values) {
    for (const SscUse *use = samplers->items; use < samplers->items + samplers->count; use++) {
        if (use->input->kind != SSC_INPUT_TEXTURE) continue;
        const SscTexture *texture = ssc_use_pointer(use, values);
        if (texture && ssc_texture_is_weighted(texture) && !texture->has_backdrop) return true;
    }
    return false;
}

SSC_SELDOM static void prepare_target(SscGpu *gpu, SscWriting writing, SscSite site) {
    SscTarget *target = gpu->settings.target;
    if (writing.blend != SSC_BLEND_OFF && writing.outputs & target->unblended_slots)
        ssc_fault(site, "this GPU cannot blend into Rgba32f or R32f; use Rgba16f");
    ssc_target_catch_up(target, site);
    gpu->finish = ssc_alpha_expect_draw(target, writing, site);
    // Weighing changes a texture or its samples, and leaves the other behind.
    ssc_target_catch_up(target, site);
    gpu->marked = NULL;
    gpu->writing = writing;
}

static SscWriting writing_for(const SscGpu *gpu, const SscDraw *draw) {
    const SscSettings *settings = &gpu->settings;
    return (SscWriting){.outputs = settings->color_write ? gpu->bound.recipe->outputs : 0,
                        .blend = (uint8_t)ssc_blend_of(settings, (unsigned)draw->how),
                        .is_picture = draw->how & SSC_HOW_PICTURE};
}

// Its textures must be ready. Under Alpha and Add, the target cannot tell a picture from other
// draws.
static SscWriting as_the_target_sees(const SscGpu *gpu, SscWriting writing, SscForm form) {
    writing.shows_layer =
        form == SSC_AS_PLAIN && reads_layer(&gpu->bound.recipe->samplers, gpu->bound.values);
    if (ssc_overlays_weigh(writing.blend)) writing.is_picture = false;
    return writing;
}

static SscProgramVariant variant_for(const SscGpu *gpu, const SscDraw *draw) {
    SscProgramVariant variant = {.finish = gpu->finish};
    if (gpu->device.can.unfiltered_formats)
        ssc_find_self_filtered(&gpu->bound.recipe->samplers, gpu->bound.values, &variant);
    if ((draw->how & (SSC_HOW_OVERLAY | SSC_HOW_PICTURE)) == SSC_HOW_OVERLAY &&
        ssc_overlays_weigh(gpu->writing.blend))
        variant.finish |=
            gpu->writing.outputs | (gpu->settings.target->has_floats ? 0 : SSC_FINISH_CLAMPS);
    return variant;
}

__attribute__((flatten)) void ssc_prepare(SscGpu *gpu, const SscDraw *draw, SscReading *reading) {
    const SscTarget *target = gpu->settings.target;
    SscWriting writing = writing_for(gpu, draw);
    SscForm form = reading->form = form_for(gpu->bound.recipe, writing);
    if (!is_ready(gpu, draw, form)) prepare_all(gpu, draw, form);
    writing = as_the_target_sees(gpu, writing, form);
    if (gpu->marked != target || target->follows_arrays ||
        !ssc_same_bits(&gpu->writing, &writing, sizeof writing))
        prepare_target(gpu, writing, draw->site);
    reading->variant = variant_for(gpu, draw);
}

__attribute__((flatten)) SscEnd ssc_check_prepared(SscGpu *gpu, const SscDraw *draw,
                                                   SscReading *reading) {
    const SscTarget *target = gpu->settings.target;
    SscWriting writing = writing_for(gpu, draw);
    SscForm form = reading->form = form_for(gpu->bound.recipe, writing);
    if (!is_ready(gpu, draw, form) || (target->follows_arrays && ssc_target_lags_arrays(target)))
        return SSC_END_WRITE;
    writing = as_the_target_sees(gpu, writing, form);
    if (!ssc_same_bits(&gpu->writing, &writing, sizeof writing)) return SSC_END_SETTING;
    reading->variant = variant_for(gpu, draw);
    return SSC_GOES_ON;
}
