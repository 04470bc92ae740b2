// How generated code binds shaders.
//
// The compiler gives the GLSL of each shader without declaring its inputs, and a table of those
// inputs. The runtime declares them when it builds a program, and so it can decide late which are
// uniforms and which vary between the draws of a batch.
#pragma once

#include "ssc/value.h"

// The comment on each kind gives its field in the block of values, and what the GLSL expects.
typedef enum {
    SSC_INPUT_VALUE,     // 32-bit parts, tightly packed; NAME is a scalar, vector or matrix
    SSC_INPUT_ATTRIBUTE, // SscArray *; NAME is a part of the current vertex's element
    SSC_INPUT_ARRAY,     // SscArray *; isamplerBuffer NAME, and int NAME_count
    SSC_INPUT_TEXTURE,   // a texture's handle; NAME is the sampler that `glsl_type` names
    SSC_INPUT_CHOICE,    // int32_t; NAME is a macro, for #if
    SSC_INPUT_CODE,      // no field; NAME is the `$main` of the next piece that is joined
} SscInputKind;

enum { SSC_IN_VERTEX = 1, SSC_IN_FRAGMENT = 2 };

// An array or texture may be NULL, when it is the field of a variant that is not in use.
typedef struct {
    const char *name;
    SscInputKind kind;
    const char *glsl_type; // float, int, vecN, ivecN, matN or a sampler; Bool crosses as int
    uint8_t stages;        // that use it; 0 in a piece, which takes the stage of its splice
    uint8_t rows, columns; // 1 by 1 for a scalar, N by 1 for a vector
    bool is_int;
    uint32_t offset; // of its field in the block

    // Of an attribute or an array. An array's texels have 4, 2 or 1 words: the most that divides
    // the words of a packed element.
    const SscType *element;
    uint32_t first_word; // where an attribute starts in the packed element
} SscInput;

// A `print` in a fragment shader. Its GLSL calls `void ssc_log(int)` with its place in the table
// of prints, and then with each word of its arguments, packed as an array's element is.
typedef struct {
    SscSite site;
    const SscType *type; // the tuple of its arguments
    const void *blank;   // that tuple, with only its strings filled in
} SscPrint;

// A pair of shaders, or a piece: a closed glsl<…> value. Each text of a pair defines
// `void ssc_main()`. A piece defines `$main`; every `$` in its text and its inputs' names is to be
// replaced with a prefix of its own, and its text is NULL for a stage that it cannot run in.
typedef struct {
    SscSite site;
    const char *vertex, *fragment;
    const SscInput *inputs;
    int input_count;

    // The first inputs, at most 64, are values that bind compares or stores for each draw. Values
    // after them are steady: they change only when `ssc->epoch` does.
    int per_draw_count;
    uint32_t block_size;
    int varying_slots; // the vec4s that the pair already passes to the fragment stage

    const SscPrint *prints; // the whole program's table if this shader prints, or else NULL
    int print_count;

    uint64_t epoch; // in which generated code last worked out the steady inputs; starts as 0
    struct SscShaderState *state; // the runtime's own; starts as NULL
} SscShader;

// The draws that wait to go to GL as one. While `open` names a shader, generated code binds it
// without a call: it checks that the inputs outside `varying` equal those of its last ssc_bind,
// writes those in `varying` at `cursor`, in the table's order, and sets `staged` to their end.
// If an input differs it goes on to ssc_bind, and may have written at `cursor` all the same.
typedef struct {
    const SscShader *open; // anything that a batch must notice sets this to NULL
    uint64_t varying;      // bit i stands for input i
    float *cursor;         // has room for one more record while the batch is open
    float *staged;         // NULL once a draw has taken the record

    // What a draw must match to join, and how many more may. See ssc_draw.
    const SscArray *indices;
    int64_t first;
    uint64_t key;
    ptrdiff_t room;
} SscBatch;

// Binds a pair. `values` is the shader's own static block, which generated code writes only just
// before this call. The runtime keeps the pointer, and writes back values that were staged.
void ssc_bind(SscShader *shader, void *values);

// After ssc_bind, supplies a piece for each SSC_INPUT_CODE, depth first. Copies `values`. A NULL
// piece fills an input that only unchosen open code uses.
void ssc_join(SscShader *piece, const void *values);
