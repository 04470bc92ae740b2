// What the library's graphics built-ins call. Each enum matches the one of the same name there.
#pragma once

#include "ssc/generated.h"
#include "ssc/program.h"

typedef struct SscTexture SscTexture;
typedef struct SscTarget SscTarget;

// Draws

typedef enum {
    SSC_TRIANGLES,
    SSC_TRIANGLE_STRIP,
    SSC_TRIANGLE_FAN,
    SSC_LINES,
    SSC_LINE_STRIP,
    SSC_LINE_LOOP,
    SSC_POINTS,
} SscPrimitive;

// A draw's `how` is its primitive. An overlay adds a flag and its own blending. One that is a
// picture, under Alpha, Add or Multiply, reads and writes colours that are multiplied by alpha.
enum { SSC_HOW_PRIMITIVE = 7, SSC_HOW_OVERLAY = 8, SSC_HOW_BLEND_SHIFT = 4, SSC_HOW_PICTURE = 128 };

static inline int32_t ssc_overlaid(int32_t primitive, int32_t blend) {
    return primitive | SSC_HOW_OVERLAY | blend << SSC_HOW_BLEND_SHIFT;
}

static inline uint64_t ssc_draw_key(int32_t count, int32_t how) {
    return (uint64_t)(uint32_t)how << 32 | (uint32_t)count;
}

void ssc_draw_slowly(SscArray *indices, int32_t first, int32_t count, int32_t how, SscSite site);

// Adds the record at the cursor to a mixed batch.
SSC_INLINE void ssc_mix_take(SscBatch *batch, const SscDrawKind *kind) {
    ssc_mark_record(batch->cursor, batch->sequence++, kind);
    batch->cursor += kind->stride;
}

// Draws with the pair bound last. With NULL indices, it draws vertices in order.
static inline void ssc_draw(SscArray *indices, int32_t first, int32_t count, int32_t how,
                            SscSite site) {
    SscBatch *batch = &ssc->batch;
    const SscDrawKind *kind = batch->kind;
    float *staged = batch->staged;
    if (SSC_LIKELY(batch->open && staged && batch->room > 0 && kind->indices == indices &&
                   kind->first == first && kind->key == ssc_draw_key(count, how))) {
        batch->staged = NULL;
        batch->room--;
        if (batch->buckets)
            ssc_mix_take(batch, kind);
        else
            batch->cursor = staged;
    } else {
        ssc_draw_slowly(indices, first, count, how, site);
    }
}

// A number that changes whenever the array's elements do.
int32_t ssc_array_revision(SscArray *array);

// An array that `fill(source, it)` rewrites before a draw or a revision, if the source has changed.
SscArray *ssc_array_digest(SscArray *source, const SscType *element, SscClosure fill);

// Pushes to `indices` those of the elements that may have been written since the array had
// `revision`, and gives the revision that it has now.
int32_t ssc_array_list_writes(SscArray *array, int32_t revision, SscArray *indices, SscSite site);

// An array that starts empty, and lives for as long as `array` does. A topic has one `element`
// type.
SscArray *ssc_array_notes(SscArray *array, int32_t topic, const SscType *element);

// Settings

typedef enum {
    SSC_BLEND_OFF,
    SSC_BLEND_ALPHA,
    SSC_BLEND_ADD,
    SSC_BLEND_MULTIPLY,
    SSC_BLEND_PREMULTIPLIED,
} SscBlend;

typedef enum { SSC_CULL_OFF, SSC_CULL_BACK, SSC_CULL_FRONT } SscCull;

typedef enum {
    SSC_LESS,
    SSC_LESS_EQUAL,
    SSC_EQUAL,
    SSC_GREATER_EQUAL,
    SSC_GREATER,
    SSC_ALWAYS,
} SscCompare;

void ssc_set_blend(SscBlend blend);
void ssc_set_cull(SscCull cull);
void ssc_set_depth_test(bool on);
void ssc_set_depth_compare(SscCompare compare);
void ssc_set_depth_write(bool on);
void ssc_set_depth_bias(double slope, double steps);
void ssc_set_color_write(bool on);
void ssc_set_wireframe(bool on);
void ssc_set_viewport(int32_t x, int32_t y, int32_t width, int32_t height, SscSite site);
void ssc_set_scissor(int32_t x, int32_t y, int32_t width, int32_t height, SscSite site);
void ssc_reset_scissor(void);
ssc_ivec2 ssc_viewport_corner(void);
void ssc_push_state(SscSite site);
void ssc_pop_state(SscSite site);
void ssc_set_clear_color(ssc_vec4 color);
void ssc_clear(ssc_vec4 color, SscSite site);
void ssc_clear_depth(SscSite site);

// Textures

// In C, a pixel of the first two is 4 bytes (r, g, b, a), of R8 one byte, of R32F and DEPTH one
// float, and of the others 4 floats. Rows have no padding, and the first is at the bottom.
typedef enum {
    SSC_RGBA8,
    SSC_SRGB8,
    SSC_R8,
    SSC_R32F,
    SSC_RGBA16F,
    SSC_RGBA32F,
    SSC_DEPTH,
} SscPixelFormat;

typedef enum { SSC_NEAREST, SSC_LINEAR, SSC_MIPMAP } SscFilter;
typedef enum { SSC_CLAMP, SSC_REPEAT, SSC_MIRROR } SscWrap;

// A texture starts linear and clamped, and dies with its handle. The pixels are copied; NULL gives
// a blank one. A cube's six faces follow one another, each with its rows in GL's order.
SscTexture *ssc_texture_new(int32_t width, int32_t height, SscPixelFormat format,
                            const void *pixels, SscSite site);
SscTexture *ssc_cube_texture_new(int32_t size, SscPixelFormat format, const void *pixels,
                                 SscSite site);
SscTexture *ssc_texture_of_array(SscArray *pixels, int32_t width, int32_t height, SscSite site);
SscTexture *ssc_texture_of_image(SscArray *pixels, int32_t width, int32_t height, SscSite site);
SscTexture *ssc_cube_texture_of_array(SscArray *pixels, int32_t size, SscSite site);

// Replaces a rectangle, which must lie inside a texture that is never drawn to. Earlier draws keep
// the old pixels.
void ssc_texture_write(SscTexture *texture, int32_t x, int32_t y, int32_t width, int32_t height,
                       const void *pixels);

// While this is on, blending leaves the texture's numbers as GL computes them.
void ssc_texture_keep_values(SscTexture *texture, bool on);

void ssc_set_filter(SscTexture *texture, SscFilter filter);
void ssc_set_wrap(SscTexture *texture, SscWrap wrap);
void ssc_set_wraps(SscTexture *texture, SscWrap across, SscWrap up);
ssc_ivec2 ssc_texture_size(const SscTexture *texture);
SscArray *ssc_texture_read(SscTexture *texture, SscSite site);
void ssc_texture_save(SscTexture *texture, SscString path, SscSite site);

// Targets

SscTarget *ssc_screen(void);
SscTarget *ssc_target_new(int32_t width, int32_t height, int32_t samples, SscSite site);
void ssc_target_attach(SscTarget *target, int32_t slot, SscTexture *texture, int32_t face,
                       SscSite site);
SscTexture *ssc_target_texture(SscTarget *target, int32_t slot, SscSite site);
SscTexture *ssc_target_depth(SscTarget *target, SscSite site);
ssc_ivec2 ssc_target_size(const SscTarget *target);
void ssc_target_resize(SscTarget *target, int32_t width, int32_t height, SscSite site);
SscArray *ssc_target_read(SscTarget *target, SscSite site);
void ssc_set_target(SscTarget *target);
SscTarget *ssc_current_target(void);
ssc_vec4 ssc_read_pixel(int32_t x, int32_t y, SscSite site);

// The window

double ssc_fps(void);
void ssc_set_window_title(SscString title);
void ssc_set_window_size(int32_t width, int32_t height, SscSite site);
void ssc_set_fullscreen(bool on);
bool ssc_is_fullscreen(void);
void ssc_set_vsync(bool on);
void ssc_set_antialiasing(int32_t samples);
void ssc_set_srgb_screen(bool on);
void ssc_set_escape_quits(bool on);
void ssc_quit(void);
void ssc_screenshot(SscString path, SscSite site);
void ssc_set_orbit(ssc_vec3 eye, ssc_vec3 center);

// Whether `projection` is still the default camera's.
bool ssc_orbit_has_projection(void);
