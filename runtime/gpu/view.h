// Views: copies of a texture with its alpha in another form. One is made when a shader first needs
// it, and again after each change. An opaque texture never needs one.
#pragma once

#include "gpu/texture.h"

static inline bool ssc_needs_view(const SscTexture *texture, SscForm form) {
    SscAlpha alpha = texture->alpha;
    if (alpha == SSC_OPAQUE || form == SSC_AS_STORED) return false;
    if (form == SSC_AS_WEIGHTED) return alpha != SSC_CRISP && alpha != SSC_WEIGHTED;
    return ssc_texture_is_weighted(texture) ||
           (form == SSC_AS_FRINGELESS && texture->is_image && texture->filter != SSC_NEAREST);
}

static inline bool ssc_view_is_stale(const SscTexture *texture, SscForm form) {
    if (ssc_texture_is_stale(texture)) return true;
    return ssc_needs_view(texture, form) &&
           (!texture->views[form] || texture->views[form]->shown_version != texture->version);
}

// The texture to bind, once it is not stale: a view, or the texture itself.
static inline SscTexture *ssc_view(SscTexture *texture, SscForm form) {
    return ssc_needs_view(texture, form) && texture->views[form] ? texture->views[form] : texture;
}

// Brings that texture up to date, and returns it. No batch may be waiting.
SscTexture *ssc_view_refresh(SscTexture *texture, SscForm form, SscSite site);
