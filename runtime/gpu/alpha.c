// Follows what each write does to the alpha that a texture holds, and weighs the texture when a
// write needs that.
#include "gpu/pass.h"
#include "gpu/target.h"
#include "gpu/view.h"

#include <string.h>

SscAlpha ssc_alpha_of_pixels(const void *pixels, size_t count, uint32_t mask) {
    uint32_t missing_alpha = 0;
    uint32_t translucent_bits = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, (const char *)pixels + i * sizeof pixel, sizeof pixel);
        missing_alpha |= ~pixel & mask;
        translucent_bits |= ~pixel & mask ? pixel : 0;
    }
    return translucent_bits ? SSC_FILLED : missing_alpha ? SSC_CRISP : SSC_OPAQUE;
}

// Where there are samples it changes those, so that opaque edges keep theirs.
static void weigh(SscTexture *texture, SscSite site) {
    if (!texture->keeps_values && ssc_needs_view(texture, SSC_AS_WEIGHTED)) {
        const SscTexture *weighted = ssc_view_refresh(texture, SSC_AS_WEIGHTED, site);
        SscSamples *samples = texture->samples;
        if (samples && samples->version != texture->version) samples = NULL;
        if (samples)
            ssc_pass_to_framebuffer(SSC_PASS_COPY_TRANSLUCENT, weighted,
                                    samples->framebuffer->name);
        else
            ssc_pass_to_texture(SSC_PASS_COPY_TRANSLUCENT, weighted, texture, 0);
        ssc_texture_mark(texture, samples);
    }
    texture->alpha = SSC_WEIGHTED;
}

void ssc_alpha_expect_fill(SscTexture *texture, SscAlpha fill, bool is_whole, SscSite site) {
    if (!ssc_texture_has_alpha(texture)) return;
    texture->has_backdrop = fill == SSC_OPAQUE && (is_whole || texture->has_backdrop);
    if (is_whole || fill > texture->alpha)
        texture->alpha = fill;
    else if (fill == SSC_FILLED && texture->alpha == SSC_LIT)
        weigh(texture, site);
}

// Unblended draws and added light leave numbers as they are, as simulations need.
static SscAlpha after_draw(SscAlpha before, SscBlend blend, bool is_picture) {
    if (before == SSC_WEIGHTED) return before;
    if (blend == SSC_BLEND_OFF)
        return is_picture ? SSC_WEIGHTED : before > SSC_COMPUTED ? before : SSC_COMPUTED;
    if (before == SSC_OPAQUE) return before;
    return blend == SSC_BLEND_ADD && before != SSC_FILLED ? SSC_LIT : SSC_WEIGHTED;
}

// Returns whether an unblended draw must weigh its colours. A screen drops their alpha, which would
// harden a layer's soft edges, so it gets the layer as that looks over black.
static bool expect_draw(const SscAttachment *at, SscWriting writing, SscSite site) {
    SscTexture *texture = at->texture;
    if (!texture) return writing.shows_layer; // the screen of an embedded program
    if (!ssc_texture_has_alpha(texture)) return false;
    bool flattens = writing.shows_layer && texture->keeps_values && texture->format != SSC_RGBA32F;
    // Averaging an edge's samples with clear ones weighs them.
    bool has_soft_edges = at->samples && !texture->has_backdrop;
    bool is_picture = flattens || has_soft_edges || (writing.is_picture && !texture->keeps_values);
    SscAlpha after = after_draw(texture->alpha, writing.blend, is_picture);
    if (after == SSC_WEIGHTED) weigh(texture, site);
    texture->alpha = after;
    return flattens || (writing.blend == SSC_BLEND_OFF && ssc_texture_is_weighted(texture));
}

unsigned ssc_alpha_expect_draw(SscTarget *target, SscWriting writing, SscSite site) {
    unsigned weighed = 0;
    for (unsigned left = writing.outputs & target->slots; left; left &= left - 1)
        if (expect_draw(&target->attachments[__builtin_ctz(left)], writing, site))
            weighed |= left & -left;
    bool multiplies = writing.blend == SSC_BLEND_MULTIPLY;
    if (multiplies && !writing.is_picture) weighed = writing.outputs;
    return weighed | (weighed && !target->has_floats ? SSC_FINISH_CLAMPS : 0) |
           (multiplies ? SSC_FINISH_MULTIPLIES : 0);
}
