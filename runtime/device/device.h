// The device: a context of OpenGL 3.3 or OpenGL ES 3.0, what it can do, and its objects.
//
// This folder holds every GL call of the runtime, and decides nothing. Its calls keep to what both
// kinds of context and WebGL 2 share, unless SscAbilities says that there is more.
#pragma once

#include "device/gl_limits.h"
#include "platform/gl.h"
#include "ssc/gpu.h"

enum { SSC_PIXEL_FORMATS = SSC_DEPTH + 1 };

typedef struct {
    bool is_es;
    int texture_size, cube_size, layers;

    // A texture of words is a buffer texture if `row_bits` is 0, and otherwise a flat one whose
    // full rows have 1 << row_bits texels.
    int row_bits, word_texels;

    int largest_index;
    size_t vertex_words; // in an element of an array that is read for each vertex
    int color_slots, texture_units, vertex_textures, fragment_textures;
    int vertex_uniforms, fragment_uniforms, varyings; // in numbers
    int samples[SSC_PIXEL_FORMATS];
    int storage_words; // that a compute shader may write; 0 before OpenGL 4.3

    // Bit N stands for SscPixelFormat N. GL makes mipmaps only of a format that it can filter.
    unsigned unfiltered_formats, unblended_formats;
    bool maps_buffers, draws_wireframe;
    bool is_software;
    bool runs_every_branch; // as llvmpipe does; set only where its pixels can be counted
    bool switches_srgb;     // otherwise an sRGB picture is always encoded and decoded
} SscAbilities;

// A negative width stands for the whole target.
typedef struct {
    int32_t x, y, width, height;
} SscRectangle;

#define SSC_WHOLE_TARGET ((SscRectangle){0, 0, -1, -1})

typedef uint32_t SscGlName;

// What GL has now, so that no call repeats it. Bytes of 0xff stand for not known.
#define SSC_GL_UNKNOWN UINT32_MAX
typedef struct {
    SscGlName program, vertex_array, buffer, framebuffer;
    uint32_t unit;
    SscGlName textures[SSC_GL_TEXTURE_UNITS];

    SscRectangle viewport, scissor;
    float bias_slope, bias_steps;
    uint8_t blend, cull, compare, depth_test, depth_write, color_write, wireframe;
    uint8_t scissoring, biasing, srgb, point_size;
    ssc_vec4 clear_color;
} SscGlState;

typedef enum {
    SSC_GL_VERTICES,
    SSC_GL_INDICES, // WebGL 2, 5.1: a buffer of indices can hold nothing else
    SSC_GL_TEXTURE,
    SSC_GL_CUBE,
    SSC_GL_LAYERS, // an array texture
    SSC_GL_WORDS,
    SSC_GL_VERTEX_ARRAY,
    SSC_GL_FRAMEBUFFER,
    SSC_GL_RENDERBUFFER,
    SSC_GL_PROGRAM,
    SSC_GL_QUERY,
} SscGlKind;

typedef struct SscDevice SscDevice;

// It lives outside the collected heap, so that it outlasts its owner and can then be deleted.
typedef struct SscGlObject {
    SscGlName name;   // 0 once it is deleted
    SscGlName buffer; // that a buffer texture shows, or 0
    size_t room;      // the most words that a texture of them has held
    SscGlKind kind;
    SscDevice *device;
    void *owner; // the collector sets it to NULL
    struct SscGlObject *next;
} SscGlObject;

struct SscDevice {
    SscGlState state;
    uint64_t label; // the caller's, for the settings and the framebuffer; 0 once they are disturbed
    bool started, debug;
    SscAbilities can;

    SscGlObject *objects;
    SscGlObject *no_vertices; // a vertex array without attributes
    SscGlObject *counter;
    size_t swept;        // the collection that the last sweep followed
    char complaint[512]; // the first grave debug message
};

// Has the platform make a context, and starts in it. Faults if there is none that will do.
void ssc_device_open(SscDevice *device);

// Starts in the current context. Returns what that lacks, or NULL.
const char *ssc_device_start(SscDevice *device, SscGlFunction (*load)(const char *name));
void ssc_device_stop(SscDevice *device);

// Sets the GL state that the runtime never changes, and forgets what it knew of the rest.
void ssc_device_reset(SscDevice *device);

// With SSC_GL_DEBUG, faults if GL has complained.
void ssc_gl_check(SscDevice *device, SscSite site);

// Call after asking GL for `size` bytes. Faults if it had too little memory.
void ssc_gl_check_memory(SscDevice *device, size_t size, SscSite site);

// Waits until the GPU has drawn all that it was sent.
void ssc_gl_finish(void);

// llvmpipe 22.3 copies mipmaps, feeds back and runs vertex shaders at once, while its threads may
// still be at the draws and copies that came before. Call this first.
void ssc_gl_catch_up(const SscDevice *device);

// Counts the samples that draws write between the two, and waits for them. Not for OpenGL ES.
void ssc_gl_begin_count(SscDevice *device);
uint32_t ssc_gl_end_count(SscDevice *device);

// Makes an object that is deleted when `owner`, a block of the collected heap, has died. With a
// NULL owner, it lasts as long as the device.
SscGlObject *ssc_gl_create(SscDevice *device, SscGlKind kind, void *owner);

// Deletes an object, if there is one, and sets the pointer to NULL.
void ssc_gl_delete(SscGlObject **object);

// Deletes the objects whose owners have died, or all.
void ssc_gl_sweep(SscDevice *device);
void ssc_gl_delete_all(SscDevice *device);
