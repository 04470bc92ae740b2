// How generated code binds shaders.
//
// The compiler gives the GLSL of each shader without declaring its inputs, varyings or colours,
// and tables of them. The runtime declares them when it builds a program, and so it can decide late
// which are uniforms and which vary between the draws of a batch.
#pragma once

#include "ssc/input_kind.h"
#include "ssc/value.h"

enum { SSC_IN_VERTEX = 1, SSC_IN_FRAGMENT = 2 };

// The library's built-ins name these with their `flag`. A shader has those of the variables that it
// uses, and an input has that of its type.
enum {
    SSC_SETS_POINT_SIZE = 1,
    SSC_SETS_DEPTH = 2,
    SSC_READS_PLACE = 4,
    SSC_READS_FACING = 8,
    SSC_READS_POINT = 16,
    SSC_DISCARDS = 32,
};
enum { SSC_IS_CUBE = 1, SSC_IS_WEIGHTED = 2 }; // a weighted one is read multiplied by its alpha
enum { SSC_IS_SHARED = 4 }; // an array in a pass, of which rounds read more than their own elements

// An array or texture may be NULL, when it is the field of a variant that is not in use.
typedef struct {
    const char *name;
    SscInputKind kind;
    const char *glsl_type; // a scalar, vector, matrix or sampler; Bool crosses as int
    uint8_t stages;        // that use it; 0 in a piece, which takes the stage of its splice
    uint8_t rows, columns; // 1 by 1 for a scalar, N by 1 for a vector
    bool is_int;
    bool is_steady;
    uint8_t flags;
    uint32_t offset; // of its field in the block

    // Of an attribute or an array. An array's texels have 4, 2 or 1 words: the most that divides
    // the words of a packed element. GLSL reads texel i with `ivec4 ssc_texel(NAME, i)`.
    const SscType *element;
    uint32_t first_word; // where an attribute starts in the packed element
} SscInput;

// Up to four numbers that go from the vertex stage to the fragment stage.
typedef struct {
    const char *name, *glsl_type;
    uint8_t parts;
    bool is_int, is_flat;
} SscVarying;

// A `print` in a fragment shader or a pass. Its GLSL calls `void ssc_log(int)` with its place in
// the table of prints, and then with each word of its arguments, packed as an array's element is.
typedef struct {
    SscSite site;
    const SscType *type; // the tuple of its arguments
    const void *blank;   // that tuple, with only its strings filled in
} SscPrint;

enum { SSC_LOG_WORDS = 4096 }; // that one pixel or round can print

// A pair of shaders, or a piece: a closed glsl<…> value. Each text of a pair defines
// `void $ssc_main()`. A piece defines `$main`, and its text is NULL for a stage that it cannot run
// in. Every `$` in a text or a name is to be replaced with a prefix of the shader's own.
typedef struct {
    SscSite site;
    const char *vertex, *fragment;
    const SscInput *inputs;
    int input_count;

    // The first inputs, at most 64, are values that bind compares or stores for each draw. Values
    // after them are steady: they change only when `ssc->epoch` does.
    int per_draw_count;
    uint32_t block_size;
    const SscVarying *varyings;
    int varying_count;
    uint8_t outputs; // bit N stands for `vec4 ssc_colorN`
    uint8_t flags;
    bool is_bound_once; // in setup or in each frame: it joins no mixed batch

    const SscPrint *prints; // the whole program's table if this shader prints, or else NULL
    int print_count;

    uint64_t epoch; // in which generated code last worked out the steady inputs; starts as 0
    struct SscShaderState *state; // the runtime's own; starts as NULL
} SscShader;

// A kind of draw: a shader with its arrays, textures and choices, and the vertices that it draws.
typedef struct SscDrawKind {
    const SscShader *shader;
    uint64_t ticket;  // generated code may bind it while this is the batch's `open`
    uint64_t varying; // bit i stands for input i
    void *values;     // a block, whose other inputs a bind must equal

    const SscArray *indices;
    int64_t first;
    uint64_t key; // see ssc_draw

    // In a mixed batch.
    uintptr_t hash;
    struct SscDrawKind *next;
    int32_t number, stride;
    int32_t family; // kinds of one family differ only in their attributes and textures
} SscDrawKind;

enum { SSC_KIND_BUCKET_BITS = 10 };

// The draws that wait to go to GL as one. While it is open, generated code binds without a call: it
// finds the kind, checks the inputs outside `varying`, and writes the others at `cursor`, in the
// table's order. If an input differs it goes on to ssc_bind, and may have written all the same.
typedef struct {
    uint64_t open;           // anything that a batch must notice sets this to 0
    const SscDrawKind *kind; // bound last
    float *cursor;           // has room for one more record while the batch is open
    float *staged;           // the end of the record, or NULL once a draw has taken it
    ptrdiff_t room;          // how many more draws may join

    // These are NULL unless the batch is mixed. Then each draw notes its kind's number at
    // `sequence`, and in the word before its record.
    SscDrawKind *const *buckets;
    uint16_t *sequence;
} SscBatch;

// A store of a float, unlike one of bytes, leaves the C compiler sure of all else.
SSC_INLINE void ssc_mark_record(float *record, uint16_t *in_sequence, const SscDrawKind *kind) {
    union {
        int32_t number;
        float bits;
    } word = {kind->number};
    record[-1] = word.bits;
    *in_sequence = (uint16_t)word.number;
}

SSC_INLINE uintptr_t ssc_kind_hash(uintptr_t hash, uintptr_t held) {
    return 5 * hash + held;
}

SSC_INLINE size_t ssc_kind_bucket(uintptr_t hash) {
    return (uint32_t)hash * UINT32_C(0x9e3779b1) >> (32 - SSC_KIND_BUCKET_BITS);
}

// Binds a pair. `values` is the shader's own static block, which generated code writes only just
// before this call. The runtime keeps the pointer, and writes back values that were staged.
void ssc_bind(SscShader *shader, void *values);

// After ssc_bind, supplies a piece for each SSC_INPUT_CODE, depth first. Copies `values`. A NULL
// piece fills an input that only unchosen open code uses.
void ssc_join(SscShader *piece, const void *values);
