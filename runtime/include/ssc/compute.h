// How generated code runs a pass of `compute`.
//
// A pass has two forms. Its GLSL is the `vertex` text of a shader, which reads its round from
// `ivec2 ssc_round` and tells what it wrote by calling these, with the number of a row in its
// table:
//
//     void ssc_output(int owned, int word, int bits);
//     void ssc_total(int total, int element, ivec4 bits);
//
// Its C is a function that runs a span of rounds.
#pragma once

#include "ssc/math.h"
#include "ssc/shader.h"

// Axis 0 is the inner loop of a grid. A plain loop has one round on axis 1.
enum { SSC_AXES = 2 };

// An array of which each round may write one element.
typedef struct {
    const char *name;
    uint32_t array; // this and the next are offsets in the block

    // Of an ssc_ivec3: how far the index moves with each axis, and what it is when both are 0.
    uint32_t index;
} SscOwned;

typedef enum { SSC_SUM, SSC_LEAST, SSC_GREATEST } SscTotalKind;

// Words of a host variable, or of any element of an array, that rounds contribute to.
typedef struct {
    const char *name;
    SscTotalKind kind;
    bool is_int, is_variable;
    uint32_t array;
    int first_word, parts; // an Int has one part; a variable's are its first
    int bits;              // that no contribution to an Int exceeds
    int most;              // contributions from one round, or 0 if that is not known
} SscTotal;

typedef struct {
    int32_t round[SSC_AXES];
    int32_t length; // which may pass the end
    int32_t words[SSC_LOG_WORDS];
} SscRoundLog;

// Rounds that follow one another on axis 0.
typedef struct {
    int32_t round[SSC_AXES], count;
    void *const *outputs; // where the elements of each owned array go
    void *const *sums;    // of each total: an int32_t or a double for each part of each element
    SscRoundLog *log;

    // Generated code keeps these.
    int32_t done;
    bool is_inside; // every index that moves in step with the rounds is in range
} SscSpan;

// So many rounds cannot carry such an index round the end of the Ints and back into range.
enum { SSC_LONGEST_SPAN = 4096, SSC_LONGEST_STEP = 65536 };

typedef struct SscWork SscWork;

typedef struct {
    SscShader *shader;
    void *values; // its block, in which code is an SscClosure
    int axes;
    uint32_t from, to; // the offsets of two ssc_ivec2
    const SscOwned *owned;
    int owned_count;
    const SscTotal *totals;
    int total_count;
    bool has_loops;

    void (*on_cpu)(const SscSpan *span); // NULL if it reads a texture or splices a piece
    bool (*on_gpu)(SscWork *work);       // ssc_compute_on_gpu, unless the program has no GL
} SscCompute;

void ssc_compute(const SscCompute *pass);

// Gives false, having done nothing, if the CPU should run it.
bool ssc_compute_on_gpu(SscWork *work);

// A variable, with what the last pass contributed to it.
int32_t ssc_int_total(int32_t before, int32_t total);
double ssc_float_total(double before, int32_t total, int32_t part);

// What the C of rounds is made of.

#if defined(__OPTIMIZE__) && defined(__clang__)
#define SSC_ROUNDS __attribute__((flatten))
#define SSC_IN_ANY_ORDER
#define SSC_FOUR_AT_A_TIME
#elif defined(__OPTIMIZE__)
#define SSC_ROUNDS __attribute__((flatten))
#define SSC_IN_ANY_ORDER _Pragma("GCC ivdep")
#define SSC_FOUR_AT_A_TIME _Pragma("GCC unroll 4")
#else
#define SSC_ROUNDS
#define SSC_IN_ANY_ORDER
#define SSC_FOUR_AT_A_TIME
#endif

// An array as rounds read it. An empty one has one element all the same, which is zero.
typedef struct {
    const void *items;
    int32_t count, last;
} SscView;

SSC_INLINE SscView ssc_view_of(const SscArray *array, const void *zero) {
    if (!array || !array->count) return (SscView){zero, 0, 0};
    return (SscView){array->items, (int32_t)array->count, (int32_t)array->count - 1};
}

SSC_INLINE bool ssc_view_has(SscView view, int32_t index) {
    return (uint32_t)index < (uint32_t)view.count;
}

SSC_INLINE int32_t ssc_clamp_index(int32_t index, int32_t last) {
    return ssc_int_min(ssc_int_max(index, 0), last);
}

SSC_INLINE void ssc_begin_round(SscSpan *span, int32_t first, int32_t done, bool is_inside) {
    span->round[0] = first + done;
    span->done = done;
    span->is_inside = is_inside;
}

// Whether an index that starts at `start` and moves by `step` stays in range for a whole span.
SSC_INLINE bool ssc_walks_inside(const SscSpan *span, SscView view, int32_t start, int32_t step) {
    return ssc_view_has(view, start) &&
           ssc_view_has(view, ssc_add(start, step * (span->count - 1)));
}

// That index now. The first form is one that a C compiler can use vector loads for.
SSC_INLINE ptrdiff_t ssc_walk(const SscSpan *span, SscView view, int32_t start, int32_t step) {
    if (span->is_inside) return (ptrdiff_t)start + (ptrdiff_t)step * span->done;
    return ssc_clamp_index(ssc_add(start, step * span->done), view.last);
}

SSC_INLINE int32_t ssc_combine_ints(SscTotalKind kind, int32_t a, int32_t b) {
    return kind == SSC_SUM     ? ssc_add(a, b)
           : kind == SSC_LEAST ? ssc_int_min(a, b)
                               : ssc_int_max(a, b);
}

// The least and the greatest pass over a `b` that is nan.
SSC_INLINE double ssc_combine_floats(SscTotalKind kind, double a, double b) {
    return kind == SSC_SUM ? a + b : kind == SSC_LEAST ? ssc_min(a, b) : ssc_max(a, b);
}

SSC_INLINE void ssc_contribute_int(void *sums, size_t at, SscTotalKind kind, int32_t value) {
    ((int32_t *)sums)[at] = ssc_combine_ints(kind, ((int32_t *)sums)[at], value);
}

SSC_INLINE void ssc_contribute_float(void *sums, size_t at, SscTotalKind kind, double value) {
    ((double *)sums)[at] = ssc_combine_floats(kind, ((double *)sums)[at], value);
}

SSC_INLINE void ssc_log_round(const SscSpan *span, int32_t word) {
    SscRoundLog *log = span->log;
    if (!log || span->round[0] != log->round[0] || span->round[1] != log->round[1]) return;
    if (log->length < SSC_LOG_WORDS) log->words[log->length] = word;
    if (log->length <= SSC_LOG_WORDS) log->length++;
}
