// What a program does with targets: it makes them, attaches textures, resizes and clears them.
#include "gpu/target.h"

#include "gpu/gpu.h"

SscTarget *ssc_target_new(int32_t width, int32_t height, int32_t samples, SscSite site) {
    if (samples < 1) ssc_fault(site, "a target cannot have %d samples a pixel", samples);
    SscTarget *target = ssc_allocate(sizeof *target);
    target->size = (ssc_ivec2){width, height};
    target->samples = samples;
    return target;
}

// The texture that decides the target's size.
static SscTexture *first_texture(const SscTarget *target) {
    for (int slot = 0; slot < SSC_GL_COLOR_SLOTS + target->given_depth; slot++)
        if (target->attachments[slot].texture) return target->attachments[slot].texture;
    return NULL;
}

ssc_ivec2 ssc_target_size(const SscTarget *target) {
    if (target->is_screen)
        return (ssc_ivec2){(int32_t)ssc->screen_size.x, (int32_t)ssc->screen_size.y};
    const SscTexture *first = first_texture(target);
    return first ? ssc_texture_size(first) : target->size;
}

bool ssc_target_is_linear(const SscTarget *target) {
    if (target->is_screen) return target->srgb;
    const SscTexture *first = first_texture(target);
    return first && first->format != SSC_RGBA8 && first->format != SSC_R8;
}

SscRectangle ssc_target_scissor(const SscTarget *target, SscRectangle scissor) {
    if (!target->borrowed) return scissor;
    ssc_ivec2 size = ssc_target_size(target);
    if (scissor.width < 0) scissor = (SscRectangle){0, 0, size.x, size.y};
    scissor.x += target->origin.x;
    scissor.y += target->origin.y;
    return scissor;
}

static void check_slot(int32_t slot, SscSite site) {
    if (slot < 0 || slot >= SSC_GL_COLOR_SLOTS)
        ssc_fault(site, "a target has colour slots 0 to %d, not %d", SSC_GL_COLOR_SLOTS - 1, slot);
}

static void check_attachment(const SscTarget *target, int32_t slot, const SscTexture *texture,
                             int32_t face, SscSite site) {
    if (target->is_screen) ssc_fault(site, "the screen cannot be given a texture");
    if (texture->format != SSC_DEPTH) check_slot(slot, site);
    if (texture->format != SSC_DEPTH && slot >= ssc_device()->can.color_slots)
        ssc_fault(site, "this GPU has colour slots 0 to %d, not %d",
                  ssc_device()->can.color_slots - 1, slot);
    if (face < 0 || face >= ssc_texture_faces(texture))
        ssc_fault(site, "a cube texture has faces 0 to 5, not %d", face);
}

void ssc_target_attach(SscTarget *target, int32_t slot, SscTexture *texture, int32_t face,
                       SscSite site) {
    check_attachment(target, slot, texture, face, site);
    SscAttachment *at = &target->attachments[texture->format == SSC_DEPTH ? SSC_DEPTH_SLOT : slot];
    if (at->texture == texture && at->face == face) return;
    SscGpu *gpu = ssc_gpu_flushed();
    target->built = false;
    if (texture->source) ssc_texture_follow_source(texture, site);
    if (texture->source) ssc_array_watch(texture->source, site);
    texture->is_attached = true;
    at->texture = texture;
    at->face = face;
    target->given_depth |= texture->format == SSC_DEPTH;
    ssc_settings_target_changed(gpu);
}

void ssc_target_resize(SscTarget *target, int32_t width, int32_t height, SscSite site) {
    ssc_ivec2 size = ssc_target_size(target);
    if (size.x == width && size.y == height) return;
    if (target->is_screen) ssc_fault(site, "the screen's size is set by `set_window_size`");
    ssc_texture_check_size(SSC_GL_TEXTURE, width, height, site);
    target->size = (ssc_ivec2){width, height};
    target->built = false;
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++)
        if (target->attachments[slot].texture)
            ssc_texture_resize(target->attachments[slot].texture, width, height, site);
    ssc_settings_target_changed(ssc_gpu());
}

static SscTexture *held_texture(SscTarget *target, int slot, SscSite site) {
    if (target->borrowed) ssc_fault(site, "an embedded program's screen has no texture");
    if (target->is_screen || !target->attachments[slot].texture)
        ssc_target_prepare(ssc_gpu_flushed(), target, site);
    SscTexture *texture = target->attachments[slot].texture;
    if (!texture) ssc_fault(site, "this target has no texture in slot %d", slot);
    if (texture->kind != SSC_GL_TEXTURE)
        ssc_fault(site, "this target draws to a cube texture, which is not a Texture");
    return texture;
}

SscTexture *ssc_target_texture(SscTarget *target, int32_t slot, SscSite site) {
    check_slot(slot, site);
    const SscTexture *first = first_texture(target);
    bool only_depth = !target->is_screen && (!first || first->format == SSC_DEPTH);
    return held_texture(target, only_depth && slot == 0 ? SSC_DEPTH_SLOT : slot, site);
}

SscTexture *ssc_target_depth(SscTarget *target, SscSite site) {
    return held_texture(target, SSC_DEPTH_SLOT, site);
}

// Drawing

static unsigned all_slots(const SscTarget *target) {
    return target->borrowed ? 0 : target->slots | 1U << SSC_DEPTH_SLOT;
}

bool ssc_target_lags_arrays(const SscTarget *target) {
    for (unsigned left = all_slots(target); left; left &= left - 1)
        if (ssc_texture_lags_source(target->attachments[__builtin_ctz(left)].texture)) return true;
    return false;
}

static void catch_up(const SscTarget *target, bool is_overwritten, SscSite site) {
    for (unsigned left = all_slots(target); left; left &= left - 1) {
        const SscAttachment *at = &target->attachments[__builtin_ctz(left)];
        SscTexture *texture = at->texture;
        if (ssc_texture_lags_source(texture) ||
            (texture->painter && texture->painter != at->samples))
            ssc_texture_catch_up(texture, site);
        if (is_overwritten || !at->samples || at->samples->version == texture->version) continue;
        ssc_texture_refresh(texture, site);
        ssc_samples_load(at->samples, texture, site);
    }
}

void ssc_target_catch_up(SscTarget *target, SscSite site) {
    catch_up(target, false, site);
}

void ssc_target_mark(const SscTarget *target) {
    for (unsigned left = all_slots(target); left; left &= left - 1) {
        const SscAttachment *at = &target->attachments[__builtin_ctz(left)];
        ssc_texture_mark(at->texture, at->samples);
    }
}

static bool covers(SscRectangle box, ssc_ivec2 size) {
    return box.width < 0 || (box.x <= 0 && box.y <= 0 && (int64_t)box.x + box.width >= size.x &&
                             (int64_t)box.y + box.height >= size.y);
}

// Returns the slots that need the colour weighed.
static unsigned expect_clear(SscTarget *target, ssc_vec4 color, bool is_whole, SscSite site) {
    unsigned weighed = 0;
    for (unsigned left = all_slots(target) & target->slots; left; left &= left - 1) {
        SscTexture *texture = target->attachments[__builtin_ctz(left)].texture;
        ssc_alpha_expect_fill(texture, ssc_alpha_of_color(color), is_whole, site);
        weighed |= ssc_texture_is_weighted(texture) ? left & -left : 0;
    }
    return weighed;
}

static void clear_weighed(const SscTarget *target, unsigned slots, ssc_vec4 color) {
    float parts[] = {color.x, color.y, color.z, color.w};
    for (int i = 3; i >= 0; i--) {
        if (!target->has_floats) parts[i] = ssc_clampf(parts[i], 0, 1);
        if (i < 3) parts[i] *= parts[3];
    }
    for (; slots; slots &= slots - 1)
        ssc_gl_clear_slot(__builtin_ctz(slots), parts);
}

static void clear(SscGpu *gpu, SscTarget *target, SscRectangle scissor, const ssc_vec4 *color,
                  SscSite site) {
    bool is_whole = color && covers(scissor, ssc_target_size(target));
    catch_up(target, is_whole, site);
    unsigned weighed = color ? expect_clear(target, *color, is_whole, site) : 0;
    if (weighed) catch_up(target, false, site);
    ssc_gl_open(&gpu->device, target->drawn, ssc_target_scissor(target, scissor), target->srgb);
    if (color) ssc_target_choose_slots(target, target->slots);
    ssc_gl_clear(&gpu->device, color);
    if (weighed) clear_weighed(target, weighed, *color);
    ssc_target_mark(target);
    gpu->marked = NULL;
}

void ssc_target_prepare(SscGpu *gpu, SscTarget *target, SscSite site) {
    if (!target->built || target->resizes != gpu->resizes) ssc_target_build(gpu, target, site);
    if (!gpu->clear_due || !target->is_screen) return;
    gpu->clear_due = false;
    clear(gpu, target, SSC_WHOLE_TARGET, &gpu->clear_color, site);
}

static void clear_current(const ssc_vec4 *color, SscSite site) {
    SscGpu *gpu = ssc_gpu_flushed();
    const SscSettings *settings = &gpu->settings;
    if (color && settings->target->is_screen && settings->scissor.width < 0) gpu->clear_due = false;
    ssc_target_prepare(gpu, settings->target, site);
    clear(gpu, settings->target, settings->scissor, color, site);
}

void ssc_clear(ssc_vec4 color, SscSite site) {
    clear_current(&color, site);
}

void ssc_clear_depth(SscSite site) {
    clear_current(NULL, site);
}

void ssc_set_clear_color(ssc_vec4 color) {
    ssc_gpu()->clear_color = color;
}
