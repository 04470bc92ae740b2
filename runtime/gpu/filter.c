#include "gpu/filter.h"

#include "device/texture.h"
#include "gpu/pass.h"
#include "gpu/texture.h"

// Filtering does nothing to a single texel.
static bool needs_filtering(const SscTexture *texture) {
    return texture->is_unfiltered && texture->filter != SSC_NEAREST &&
           (texture->kind == SSC_GL_CUBE || texture->width > 1 || texture->height > 1);
}

// A view has its texture's format, size and filter.
void ssc_find_self_filtered(const SscUses *samplers, const char *values,
                            SscProgramVariant *variant) {
    variant->self_filtered = variant->self_mipmapped = 0;
    for (int i = 0; i < samplers->count; i++) {
        if (samplers->items[i].input->kind != SSC_INPUT_TEXTURE) continue;
        const SscTexture *texture = ssc_use_pointer(&samplers->items[i], values);
        if (!texture || !needs_filtering(texture)) continue;
        variant->self_filtered |= UINT64_C(1) << i;
        if (texture->filter == SSC_MIPMAP) variant->self_mipmapped |= UINT64_C(1) << i;
    }
}

// Each is drawn from a copy of the last, since WebGL lets no draw read the texture that it writes.
// ES draws to a mipmap only once all are there.
void ssc_make_unfiltered_mipmaps(const SscTexture *texture, SscSite site) {
    int32_t extent = texture->width | texture->height;
    for (int level = 1; extent >> level; level++)
        ssc_gl_texture_allocate(texture->object, texture->format, level,
                                ssc_mipmap_size(texture, level), site);
    for (int level = 1; extent >> level; level++) {
        ssc_ivec2 size = ssc_mipmap_size(texture, level - 1);
        for (int face = 0; face < ssc_texture_faces(texture); face++) {
            SscTexture *larger = ssc_texture_crop(texture, face, level - 1,
                                                  (SscRectangle){0, 0, size.x, size.y}, site);
            ssc_pass_to_mipmap(larger, texture, face, level);
            ssc_gl_delete(&larger->object);
        }
    }
}

// clang-format off

// Texels are read at their centres, so that GL wraps them. On a cube, one beyond a face's edge is
// found on the next face. ssc_texels is how many texels one unit of a coordinate covers.
// Sizes are worked out, as llvmpipe's textureSize takes one level for four pixels.
#define MIXING                                                                                     \
    "vec2 ssc_size(ivec2 whole, float n) { return vec2(max(whole >> int(n), 1)); }\n"              \
    "vec4 ssc_mix(sampler2D s, vec2 at, float n) {\n"                                              \
    "    vec2 size = ssc_size(textureSize(s, 0), n);\n"                                            \
    "    vec2 texel = at * size - 0.5, share = fract(texel);\n"                                    \
    "    vec4 box = (floor(texel).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;\n"                 \
    "    return mix(mix(textureLod(s, box.xy, n), textureLod(s, box.zy, n), share.x),\n"           \
    "               mix(textureLod(s, box.xw, n), textureLod(s, box.zw, n), share.x), share.y);\n" \
    "}\n"                                                                                          \
    "vec4 ssc_mix(samplerCube s, vec3 at, float n) {\n"                                            \
    "    vec3 far = abs(at);\n"                                                                    \
    "    vec3 axis = far.x >= max(far.y, far.z) ? vec3(1, 0, 0)\n"                                 \
    "              : far.y >= far.z ? vec3(0, 1, 0) : vec3(0, 0, 1);\n"                            \
    "    float radius = ssc_size(textureSize(s, 0), n).x / 2.0;\n"                                 \
    "    vec3 on = at / dot(far, axis) * radius, right = axis.zxy, up = axis.yzx;\n"               \
    "    vec3 share = fract(on + radius - 0.5) * (right + up), low = on - share;\n"                \
    "    float x = dot(share, right), y = dot(share, up);\n"                                       \
    "    return mix(mix(textureLod(s, low, n), textureLod(s, low + right, n), x),\n"               \
    "               mix(textureLod(s, low + up, n), textureLod(s, low + up + right, n), x), y);\n" \
    "}\n"                                                                                          \
    "vec2 ssc_texels(sampler2D s, vec2 at) { return vec2(textureSize(s, 0)); }\n"                  \
    "float ssc_texels(samplerCube s, vec3 at) {\n"                                                 \
    "    return float(textureSize(s, 0).x) / 2.0 / max(abs(at.x), max(abs(at.y), abs(at.z)));\n"   \
    "}\n"

#define FILTERING(S, P)                                                                            \
    "vec4 ssc_textureLod(bool mipmaps, " S " s, " P " at, float n) {\n"                            \
    "    if (!mipmaps) return ssc_mix(s, at, 0.0);\n"                                              \
    "    ivec2 size = textureSize(s, 0);\n"                                                        \
    "    n = clamp(n, 0.0, floor(log2(float(max(size.x, size.y)) + 0.5)));\n"                      \
    "    return mix(ssc_mix(s, at, floor(n)), ssc_mix(s, at, ceil(n)), fract(n));\n"               \
    "}\n"                                                                                          \
    "vec4 ssc_textureGrad(bool mipmaps, " S " s, " P " at, " P " dx, " P " dy) {\n"                \
    "    float span = max(length(dx * ssc_texels(s, at)), length(dy * ssc_texels(s, at)));\n"      \
    "    return ssc_textureLod(mipmaps, s, at, log2(max(span, 1.0)));\n"                           \
    "}\n"                                                                                          \
    "vec4 ssc_texture(bool mipmaps, " S " s, " P " at) {\n"                                        \
    "    return ssc_textureGrad(mipmaps, s, at, SSC_SLOPES(at));\n"                                \
    "}\n"

// GLSL ES cannot overload a built-in, so other samplers need stand-ins too.
#define STAND_INS(S, P)                                                                            \
    "vec4 ssc_texture(" S " s, " P " at) { return texture(s, at); }\n"                             \
    "vec4 ssc_textureLod(" S " s, " P " at, float n) { return textureLod(s, at, n); }\n"           \
    "vec4 ssc_textureGrad(" S " s, " P " at, " P " x, " P " y) {\n"                                \
    "    return textureGrad(s, at, x, y);\n"                                                       \
    "}\n"                                                                                          \
    "ivec2 ssc_textureSize(" S " s, int n) { return textureSize(s, n); }\n"                        \
    "ivec2 ssc_textureSize(bool mipmaps, " S " s, int n) { return textureSize(s, n); }\n"

#define RENAME(name) "#define " name " ssc_" name "\n"

const char ssc_self_filtering_glsl[] =
    MIXING
    FILTERING("sampler2D", "vec2") FILTERING("samplerCube", "vec3")
    STAND_INS("sampler2D", "vec2") STAND_INS("samplerCube", "vec3")
    "vec4 ssc_texelFetch(sampler2D s, ivec2 at, int n) { return texelFetch(s, at, n); }\n"
    "vec4 ssc_texelFetch(bool mipmaps, sampler2D s, ivec2 at, int n) {\n"
    "    return texelFetch(s, at, n);\n"
    "}\n"
    RENAME("texture") RENAME("textureLod") RENAME("textureGrad") RENAME("texelFetch")
    RENAME("textureSize");
// clang-format on
