#include "gpu/view.h"

#include "gpu/gpu.h"
#include "gpu/pass.h"

static SscTexture *matching_view(SscTexture *texture, SscForm form, SscSite site) {
    if (!texture->views[form])
        texture->views[form] = ssc_texture_reserve(SSC_GL_TEXTURE, texture->width, texture->height,
                                                   texture->format, site);
    SscTexture *view = texture->views[form];
    ssc_texture_resize(view, texture->width, texture->height, site);
    ssc_set_filter(view, texture->filter);
    ssc_set_wraps(view, texture->wrap_across, texture->wrap_up);
    return view;
}

static SscPass pass_for(const SscTexture *texture, SscForm form) {
    if (form == SSC_AS_WEIGHTED)
        return texture->alpha == SSC_LIT ? SSC_PASS_WEIGH_BUT_LIGHT : SSC_PASS_WEIGH;
    return ssc_texture_is_weighted(texture) ? SSC_PASS_UNWEIGH : SSC_PASS_COPY;
}

// GL's mipmaps of plain colours count clear texels as much as opaque ones. They stay only where
// nothing shows.
static void remove_fringes(SscTexture *texture, SscTexture *view, int first_level, SscSite site) {
    const SscTexture *weighted = ssc_view_refresh(texture, SSC_AS_WEIGHTED, site);
    int32_t extent = texture->filter == SSC_MIPMAP ? texture->width | texture->height : 1;
    for (int level = first_level; extent >> level; level++)
        ssc_pass_to_texture(SSC_PASS_SPREAD, weighted, view, level);
}

SscTexture *ssc_view_refresh(SscTexture *texture, SscForm form, SscSite site) {
    ssc_texture_refresh(texture, site);
    if (!ssc_view_is_stale(texture, form)) return ssc_view(texture, form);
    SscTexture *view = matching_view(texture, form, site);
    ssc_pass_to_texture(pass_for(texture, form), texture, view, 0);
    ssc_texture_mark(view, NULL);
    ssc_texture_refresh(view, site);
    if (form != SSC_AS_WEIGHTED) remove_fringes(texture, view, form == SSC_AS_PLAIN, site);
    view->shown_version = texture->version;
    return view;
}
