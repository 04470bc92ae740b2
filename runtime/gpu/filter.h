// Filtering of the formats that the device cannot filter. GL gives only the nearest texel of such a
// texture, and a draw that reads it gets a program that mixes texels itself.
#pragma once

#include "gpu/recipe.h"

// Notes in `variant` which of the samplers hold such a texture, and which of those have mipmaps.
void ssc_find_self_filtered(const SscUses *samplers, const char *values,
                            SscProgramVariant *variant);

void ssc_make_unfiltered_mipmaps(const SscTexture *texture, SscSite site);

// GLSL that takes over the built-ins that read textures. Before it, SSC_SLOPES(at) must give the
// two derivatives. After it, the shader filters a sampler whose name is a macro for
// `HAS_MIPMAPS, NAME`.
extern const char ssc_self_filtering_glsl[];
