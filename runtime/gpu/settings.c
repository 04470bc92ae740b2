// The settings that a program changes. A change only closes the batch's fast path: the next draw
// still joins the batch if the settings are back to what they were.
#include "gpu/gpu.h"
#include "gpu/target.h"

#include <string.h>

enum { MAX_SAVED_SETTINGS = 1024 };

SscSettings ssc_default_settings(SscTarget *screen) {
    return (SscSettings){.target = screen,
                         .viewport = SSC_WHOLE_TARGET,
                         .scissor = SSC_WHOLE_TARGET,
                         .depth_test = true,
                         .depth_write = true,
                         .color_write = true};
}

static void note_change(SscGpu *gpu) {
    gpu->settings_version++;
    ssc->batch.open = 0;
}

// Shaders may read these two.
static void publish(const SscSettings *settings) {
    ssc_ivec2 size = {settings->viewport.width, settings->viewport.height};
    if (size.x < 0) size = ssc_target_size(settings->target);
    bool linear = ssc_target_is_linear(settings->target);
    if ((float)size.x == ssc->viewport_size.x && (float)size.y == ssc->viewport_size.y &&
        linear == ssc->target_is_linear)
        return;
    ssc->target_is_linear = linear;
    ssc->viewport_size = (ssc_vec2){(float)size.x, (float)size.y};
    ssc_steady_changed();
}

void ssc_settings_target_changed(SscGpu *gpu) {
    note_change(gpu);
    publish(&gpu->settings);
}

static void set_all(const SscSettings *settings) {
    SscGpu *gpu = ssc_gpu();
    if (ssc_same_words(&gpu->settings, settings, sizeof *settings / 4)) return;
    gpu->settings = *settings;
    ssc_settings_target_changed(gpu);
}

static void set_byte(uint8_t *setting, unsigned value) {
    if (*setting == value) return;
    *setting = (uint8_t)value;
    note_change(ssc_gpu());
}

void ssc_set_blend(SscBlend blend) {
    set_byte(&ssc_gpu()->settings.blend, blend);
}

void ssc_set_cull(SscCull cull) {
    set_byte(&ssc_gpu()->settings.cull, cull);
}

void ssc_set_depth_test(bool on) {
    set_byte(&ssc_gpu()->settings.depth_test, on);
}

void ssc_set_depth_compare(SscCompare compare) {
    set_byte(&ssc_gpu()->settings.compare, compare);
}

void ssc_set_depth_write(bool on) {
    set_byte(&ssc_gpu()->settings.depth_write, on);
}

void ssc_set_color_write(bool on) {
    set_byte(&ssc_gpu()->settings.color_write, on);
}

void ssc_set_wireframe(bool on) {
    set_byte(&ssc_gpu()->settings.wireframe, on);
}

void ssc_set_depth_bias(double slope, double steps) {
    SscSettings settings = ssc_gpu()->settings;
    settings.bias_slope = (float)slope;
    settings.bias_steps = (float)steps;
    set_all(&settings);
}

static SscRectangle checked(const char *what, SscRectangle rectangle, SscSite site) {
    if (rectangle.width < 0 || rectangle.height < 0)
        ssc_fault(site, "a %s cannot be %d by %d pixels", what, rectangle.width, rectangle.height);
    return rectangle;
}

void ssc_set_viewport(int32_t x, int32_t y, int32_t width, int32_t height, SscSite site) {
    SscSettings settings = ssc_gpu()->settings;
    settings.viewport = checked("viewport", (SscRectangle){x, y, width, height}, site);
    set_all(&settings);
}

ssc_ivec2 ssc_viewport_corner(void) {
    SscRectangle viewport = ssc_gpu()->settings.viewport;
    return (ssc_ivec2){viewport.x, viewport.y};
}

void ssc_set_scissor(int32_t x, int32_t y, int32_t width, int32_t height, SscSite site) {
    SscSettings settings = ssc_gpu()->settings;
    settings.scissor = checked("scissor", (SscRectangle){x, y, width, height}, site);
    set_all(&settings);
}

void ssc_reset_scissor(void) {
    SscSettings settings = ssc_gpu()->settings;
    settings.scissor = SSC_WHOLE_TARGET;
    set_all(&settings);
}

void ssc_set_target(SscTarget *target) {
    SscSettings settings = ssc_gpu()->settings;
    settings.target = target;
    settings.viewport = settings.scissor = SSC_WHOLE_TARGET;
    set_all(&settings);
}

SscTarget *ssc_current_target(void) {
    return ssc_gpu()->settings.target;
}

void ssc_push_state(SscSite site) {
    static const SscType type = {.kind = SSC_KIND_RECORD,
                                 .name = "State",
                                 .size = sizeof(SscSettings),
                                 .has_pointers = true};
    SscGpu *gpu = ssc_gpu();
    if (!gpu->saved_settings) gpu->saved_settings = ssc_array_new(&type, 0, NULL);
    if (gpu->saved_settings->count == MAX_SAVED_SETTINGS)
        ssc_fault(site, "`push_state` is nested %d deep; is a `pop_state` missing?",
                  MAX_SAVED_SETTINGS);
    ssc_push(gpu->saved_settings, &gpu->settings, sizeof gpu->settings, site);
}

void ssc_pop_state(SscSite site) {
    SscArray *saved = ssc_gpu()->saved_settings;
    if (!saved || saved->count == 0)
        ssc_fault(site, "`pop_state` has no `push_state` before it in this frame");
    set_all(&SSC_ITEMS(SscSettings, saved)[--saved->count]);
}
