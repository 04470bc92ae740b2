#include "gpu/shelf.h"

#include "device/texture.h"
#include "gpu/gpu.h"

enum {
    LONGEST_SIDE = 1024,
    MOST_LAYERS = 2048, // that a texture's word can name
    MOST_BYTES = 128 << 20,
};

// The size of its shelf's layers. A few sizes serve all textures that may lie in a corner. Floats
// may not, as a filter multiplies what lies beside them by 0, and that might be nan.
static ssc_ivec2 layer_size(const SscTexture *texture) {
    bool fits_a_corner = !ssc_texture_has_floats(texture) && texture->filter != SSC_MIPMAP &&
                         texture->wrap_across == SSC_CLAMP && texture->wrap_up == SSC_CLAMP;
    int32_t extent = texture->width > texture->height ? texture->width : texture->height;
    if (!fits_a_corner || extent > 512) return ssc_texture_size(texture);
    int32_t side = extent <= 64 ? 64 : extent <= 256 ? 256 : 512;
    return (ssc_ivec2){side, side};
}

// What is drawn to changes too often to be copied.
uint64_t ssc_source_of(const SscTexture *texture) {
    if (texture->format == SSC_DEPTH || texture->is_unfiltered || texture->is_attached ||
        texture->width > LONGEST_SIDE || texture->height > LONGEST_SIDE)
        return (uintptr_t)texture;
    ssc_ivec2 size = layer_size(texture);
    return 1 | texture->format << 1 | texture->filter << 4 | texture->wrap_across << 6 |
           texture->wrap_up << 8 | (uint64_t)size.x << 16 | (uint64_t)size.y << 32;
}

const SscShelf *ssc_shelf_with(const SscShelves *shelves, uint64_t key) {
    for (const SscShelf *shelf = shelves->items; shelf < shelves->items + SSC_SHELVES; shelf++)
        if (shelf->key == key) return shelf;
    return NULL;
}

static int count_levels(const SscTexture *texture) {
    if (texture->filter != SSC_MIPMAP) return 1;
    return 32 - __builtin_clz((unsigned)(texture->width | texture->height));
}

static void free_shelf(SscShelves *shelves, SscShelf *shelf) {
    ssc_gl_delete(&shelf->texture);
    shelves->size -= shelf->size;
    *shelf = (SscShelf){0};
}

static bool start_afresh(SscGpu *gpu, SscShelf *shelf, const SscTexture *like) {
    SscShelves *shelves = &gpu->shelves;
    ssc_ivec2 size = layer_size(like);
    size_t layer = ssc_pixel_size(like->format) * (size_t)size.x * (size_t)size.y;
    if (like->filter == SSC_MIPMAP) layer += layer / 3;
    size_t affordable = (MOST_BYTES - shelves->size + shelf->size) / layer;
    int32_t most = gpu->device.can.layers < MOST_LAYERS ? gpu->device.can.layers : MOST_LAYERS;
    if (affordable < (size_t)most) most = (int32_t)affordable;
    int32_t layers = ssc_next_capacity(shelf->capacity, shelf->made_frame, 4, most);
    if (!layers) return false;
    free_shelf(shelves, shelf);
    *shelf = (SscShelf){ssc_source_of(like),
                        ++gpu->serials,
                        ssc_gl_create(&gpu->device, SSC_GL_LAYERS, gpu),
                        0,
                        layers,
                        ssc->frame,
                        ssc->frame,
                        layer * (size_t)layers};
    shelves->size += shelf->size;
    ssc_gl_texture_set_sampling(shelf->texture, like->filter, true, like->wrap_across,
                                like->wrap_up);
    ssc_gl_layers_allocate(shelf->texture, like->format, count_levels(like), size, layers);
    return true;
}

static void copy_to_layer(const SscTexture *texture, const SscShelf *shelf) {
    for (int level = 0; level < count_levels(texture); level++) {
        ssc_texture_open(texture, 0, level);
        ssc_gl_copy_to_layer(shelf->texture, level, texture->shelved.at,
                             ssc_mipmap_size(texture, level));
    }
    ssc_texture_close(texture);
}

// Takes the place of the shelf that was used longest ago, unless all are in use.
static SscShelf *empty_shelf(SscShelves *shelves) {
    SscShelf *oldest = shelves->items;
    for (SscShelf *shelf = shelves->items; shelf < shelves->items + SSC_SHELVES; shelf++) {
        if (!shelf->texture) return shelf;
        if (shelf->used_frame < oldest->used_frame) oldest = shelf;
    }
    if (oldest->used_frame >= ssc->frame - 1) return NULL;
    free_shelf(shelves, oldest);
    return oldest;
}

bool ssc_shelve(SscGpu *gpu, SscTexture *texture, bool *is_afresh) {
    SscShelf *shelf = (SscShelf *)ssc_shelf_with(&gpu->shelves, ssc_source_of(texture));
    if (!shelf) shelf = empty_shelf(&gpu->shelves);
    if (!shelf) return false;
    SscPlace *place = &texture->shelved;
    if (!shelf->texture || place->store_serial != shelf->serial) {
        if (shelf->used == shelf->capacity) {
            if (!start_afresh(gpu, shelf, texture)) return false;
            *is_afresh = true;
        }
        *place = (SscPlace){.store_serial = shelf->serial, .at = shelf->used++};
    }
    if (place->version != texture->version) {
        copy_to_layer(texture, shelf);
        gpu->shelves.has_new_copies = true;
    }
    place->version = texture->version;
    shelf->used_frame = ssc->frame;
    return true;
}

void ssc_shelves_finish_copies(SscGpu *gpu) {
    if (gpu->shelves.has_new_copies) ssc_gl_catch_up(&gpu->device);
    gpu->shelves.has_new_copies = false;
}

int32_t ssc_texture_word(const SscTexture *texture, int source) {
    if (!ssc_is_shelf(ssc_source_of(texture))) return source;
    uint32_t width = (uint32_t)(texture->width - 1) % 512,
             height = (uint32_t)(texture->height - 1) % 512;
    return (int32_t)((uint32_t)source | (uint32_t)texture->shelved.at << 3 | width << 14 |
                     height << 23);
}

// clang-format off

// A texture in a corner is clamped by hand. The layer's size is then a power of two, so dividing by
// it loses no bit. The word lacks the top bit of a size, which only a whole layer's can have.
const char ssc_shelf_glsl[] =
    "precision highp sampler2DArray;\n"
    "int ssc_layer(int word) { return word >> 3 & 2047; }\n"
    "ivec2 ssc_shelved_size(sampler2DArray s, int word) {\n"
    "    return (textureSize(s, 0).xy - 1 & 512) + (ivec2(word >> 14, word >> 23) & 511) + 1;\n"
    "}\n"
    "vec3 ssc_shelved(sampler2DArray s, int word, vec2 at) {\n"
    "    vec2 size = vec2(ssc_shelved_size(s, word)), layer = vec2(textureSize(s, 0).xy);\n"
    "    if (size != layer) at = clamp(at * size, vec2(0.5), size - 0.5) / layer;\n"
    "    return vec3(at, ssc_layer(word));\n"
    "}\n"
    "vec4 ssc_texture(sampler2DArray s, int word, vec2 at) {\n"
    "    return texture(s, ssc_shelved(s, word, at));\n"
    "}\n"
    "vec4 ssc_textureLod(sampler2DArray s, int word, vec2 at, float n) {\n"
    "    return textureLod(s, ssc_shelved(s, word, at), n);\n"
    "}\n"
    "vec4 ssc_textureGrad(sampler2DArray s, int word, vec2 at, vec2 x, vec2 y) {\n"
    "    return textureGrad(s, ssc_shelved(s, word, at), x, y);\n"
    "}\n"
    "vec4 ssc_texelFetch(sampler2DArray s, int word, ivec2 at, int n) {\n"
    "    return texelFetch(s, ivec3(at, ssc_layer(word)), n);\n"
    "}\n"
    "ivec2 ssc_textureSize(sampler2DArray s, int word, int n) {\n"
    "    return max(ssc_shelved_size(s, word) >> n, 1);\n"
    "}\n";
// clang-format on

void ssc_shelves_release(SscShelves *shelves, int32_t idle_since) {
    if (!shelves->size) return;
    for (SscShelf *shelf = shelves->items; shelf < shelves->items + SSC_SHELVES; shelf++)
        if (shelf->texture && shelf->used_frame < idle_since) free_shelf(shelves, shelf);
}
