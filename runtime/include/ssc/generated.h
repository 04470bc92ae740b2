// The shorthand of generated code.
#pragma once

#include "ssc/access.h"

#if defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC diagnostic ignored "-Woverlength-strings" // a shader is one string
#define SSC_SELDOM __attribute__((noinline))
#define SSC_SHARED extern __attribute__((visibility("hidden"))) // among a split program's units
#define SSC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define SSC_SELDOM
#define SSC_SHARED extern
#define SSC_LIKELY(condition) (condition)
#endif

// For the code of a very large program that no loop repeats.
#if defined(__OPTIMIZE__) && defined(__clang__)
#define SSC_UNOPTIMIZED __attribute__((noinline, optnone))
#elif defined(__OPTIMIZE__)
#define SSC_UNOPTIMIZED __attribute__((noinline, optimize("O0")))
#else
#define SSC_UNOPTIMIZED
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type

// An element as a place. WRITE tells the GPU's copy of the array that it is out of date.
#define SSC_AT(T, array, i, site) (*(T *)ssc_at(array, i, sizeof(T), site))
#define SSC_IN_RANGE(T, array, i) SSC_ITEMS_HERE(T, array)[i]
#define SSC_WRITE_AT(T, array, i, site)                                                            \
    SSC_ITEMS_HERE(T, array)[ssc_touch(array, ssc_index(array, i, site))]
#define SSC_WRITE_IN_RANGE(T, array, i) SSC_ITEMS_HERE(T, array)[ssc_touch(array, i)]

// A new array of the arguments after the count; and one that lasts only to the end of the C block.
#define SSC_ARRAY(T, type, count, ...)                                                             \
    ssc_array_of(type, count, sizeof(T[count]), (T[]){__VA_ARGS__})
#define SSC_LOCAL_ARRAY(T, type, count, capacity, ...)                                             \
    (&(SscArray){(T[capacity]){__VA_ARGS__}, count, capacity, NULL, NULL, type})

#define SSC_EMPTY_ARRAY(type) ssc_array_of(type, 0, 0, "")
#define SSC_EMPTY_LOCAL_ARRAY(type) (&(SscArray){"", 0, 0, NULL, NULL, type})

// An element of an array that a pass may have written.
#define SSC_REACH(T, array, i, access, site) (*(T *)ssc_reach_at(array, i, sizeof(T), access, site))

// The copy keeps `value` in registers on the paths that do not compare it.
#define SSC_SAME(T, value, bound) SSC_LIKELY(ssc_same_bits((T[]){value}, &(bound), sizeof(T)))

#define SSC_PUT(T, record, value)                                                                  \
    (*(T *)record = (value), record += sizeof(value) / (sizeof *record), true)

#define SSC_HASH(hash, held) ssc_kind_hash(hash, (uintptr_t)(held))
#define SSC_BOUND(block, kind) (*(const struct block *)(kind)->values)

// One input of a bind, while a batch is open: stored if it varies, and otherwise to be as it was.
#define SSC_STAGE(T, record, varying, input, value, bound)                                         \
    ((varying) >> (input)&1 ? SSC_PUT(T, record, value) : SSC_SAME(T, value, bound))

#define SSC_NONE_VARIES(varying, first, count) SSC_LIKELY(!((varying) >> (first) << (64 - (count))))

// As SSC_STAGE, for an input that is known to be as it was in the round before.
#define SSC_RESTAGE(T, record, varying, input, value)                                              \
    (SSC_LIKELY(!((varying) >> (input)&1)) || SSC_PUT(T, record, value))

// Hides a function behind a pointer of the same name, to the end of the block. Copying SSC_INLINE
// functions into unoptimized code would multiply the C compiler's work.
#define SSC_OUT_OF_LINE(f)                                                                         \
    __typeof__(f) *ssc_address_of_##f = f, *f = ssc_address_of_##f;                                \
    (void)f

// NOLINTEND(bugprone-macro-parentheses)

SSC_INLINE void *ssc_at(const SscArray *array, int32_t i, size_t size, SscSite site) {
    return (char *)array->items + (size_t)ssc_index(array, i, site) * size;
}

SSC_INLINE void *ssc_reach_at(SscArray *array, int32_t i, size_t size, SscAccess access,
                              SscSite site) {
    ptrdiff_t at = ssc_index(array, i, site);
    ssc_reach(array, at, at + 1, access);
    if (access != SSC_TO_READ) ssc_touch(array, at);
    return (char *)array->items + (size_t)at * size;
}

// Whether a loop that ends at `count` stays inside an array. A variant not in use has none.
SSC_INLINE bool ssc_holds(const SscArray *array, int32_t count) {
    return array && count <= array->count;
}

SSC_INLINE bool ssc_holds_here(const SscArray *array, int32_t count) {
    return ssc_holds(array, count) && !ssc_is_away(array);
}

// Before a loop over the whole of it.
SSC_INLINE void ssc_bring(const SscArray *array) {
    if (array) ssc_items(array);
}

// The kind of an open mixed batch that a bind may be of, or NULL. `hash` is of the shader and its
// inputs that are neither values nor steady.
SSC_INLINE const SscDrawKind *ssc_mixed_kind(uintptr_t hash) {
    const SscDrawKind *kind = ssc->batch.buckets[ssc_kind_bucket(hash)];
    while (SSC_UNLIKELY(kind && kind->hash != hash))
        kind = kind->next;
    return SSC_LIKELY(kind && kind->ticket == ssc->batch.open) ? kind : NULL;
}

// The same for any batch.
SSC_INLINE const SscDrawKind *ssc_open_kind(const SscShader *shader, uintptr_t hash) {
    if (SSC_UNLIKELY(!ssc->batch.open)) return NULL;
    const SscDrawKind *kind = ssc->batch.buckets ? ssc_mixed_kind(hash) : ssc->batch.kind;
    return SSC_LIKELY(kind && kind->shader == shader) ? kind : NULL;
}

SSC_INLINE void ssc_stage(const SscDrawKind *kind, float *end) {
    ssc->batch.kind = kind;
    ssc->batch.staged = end;
}

// The open batch, held in a loop's own variables while it adds one draw after another.
typedef struct {
    float *cursor, *staged;
    ptrdiff_t room;
    uint64_t varying;
    const SscDrawKind *first, *kind; // of its first draw, and of its latest
    uint16_t *sequence;              // NULL unless the batch is mixed
} SscRun;

// Call after a draw. The run has no room unless that draw is in an open batch. Only a loop whose
// arrays or textures change from round to round `mixes`.
SSC_INLINE SscRun ssc_run_start(bool mixes) {
    const SscBatch *batch = &ssc->batch;
    const SscDrawKind *kind = batch->kind;
    if (!batch->open || !kind || (batch->buckets && !mixes)) return (SscRun){0};
    return (SscRun){batch->cursor,
                    NULL,
                    batch->room,
                    kind->varying,
                    kind,
                    kind,
                    mixes ? batch->sequence : NULL};
}

SSC_INLINE bool ssc_run_goes_on(const SscRun *run) {
    return SSC_LIKELY(run->room > 0 && ssc->batch.open);
}

SSC_INLINE bool ssc_run_find_kind(SscRun *run, uintptr_t hash) {
    const SscDrawKind *kind = ssc_mixed_kind(hash);
    if (SSC_UNLIKELY(!kind || kind->family != run->first->family)) return false;
    run->kind = kind;
    return true;
}

SSC_INLINE bool ssc_run_add(SscRun *run) {
    if (run->sequence) {
        ssc_mark_record(run->cursor, run->sequence++, run->kind);
        run->staged = run->cursor + run->first->stride;
    }
    run->cursor = run->staged;
    run->room--;
    return true;
}

SSC_INLINE void ssc_run_end(SscRun run) {
    if (run.cursor) ssc->batch.cursor = run.cursor, ssc->batch.room = run.room;
    if (run.sequence) ssc->batch.sequence = run.sequence, ssc->batch.kind = run.kind;
}

// Moves a closure's captures to the heap.
SSC_INLINE void *ssc_keep(const void *captures, size_t size) {
    void *kept = ssc_allocate(size);
    ssc_copy_bits(kept, captures, size);
    return kept;
}

// A glsl<…> value is a closure that joins its piece. One that only unchosen code uses is zero.
static inline void ssc_join_code(SscClosure code) {
    if (code.code)
        ((void (*)(void *))code.code)(code.captures);
    else
        ssc_join(NULL, NULL);
}

// Hides a C function's declared type, so that it can be called with structs of the same layout.
static inline void (*ssc_any_function(void (*volatile function)(void)))(void) {
    return function;
}

// An array's items, for C to read and write.
static inline void *ssc_lend(SscArray *array) {
    void *items = ssc_items(array);
    ssc_touch_range(array, 0, array->count);
    return items;
}

// The same for strings, as pointers with NULL after the last.
static inline void *ssc_lend_strings(const SscArray *array) {
    const char **pointers = ssc_allocate((size_t)(array->count + 1) * sizeof *pointers);
    for (ptrdiff_t i = 0; i < array->count; i++)
        pointers[i] = ssc_string_to_c(SSC_ITEMS(SscString, array)[i]);
    return pointers;
}
