// How the language's values are laid out in C, and what the runtime does with any of them.
//
// Int is int32_t, Float is double and Bool is bool. Printing, comparing, hashing and copying are
// written once, over the SscType that the compiler emits for each type that needs one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#ifdef __OPTIMIZE__
#define SSC_INLINE static inline __attribute__((always_inline))
#else // live reload's quick build, which inlining would make half as quick
#define SSC_INLINE static inline
#endif
#define SSC_COLD __attribute__((cold))
#define SSC_PURE __attribute__((pure))
#define SSC_CONST __attribute__((const))
#ifdef __MINGW32__ // where plain `printf` means Microsoft's
#define SSC_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define SSC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif
#define SSC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define SSC_IS_KNOWN(x) __builtin_constant_p(x)
#define SSC_BUILTIN(name) __builtin_##name
#else
#define SSC_INLINE static inline
#define SSC_COLD
#define SSC_PURE
#define SSC_CONST
#define SSC_PRINTF(format_at)
#define SSC_UNLIKELY(condition) (condition)
#define SSC_IS_KNOWN(x) false
#define SSC_BUILTIN(name) name
void *memcpy(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
#endif

#define SSC_IS_KNOWN_ZERO(x) (SSC_IS_KNOWN(x) && (x) == 0)

// clang-format off
typedef struct { float x, y; } ssc_vec2;
typedef struct { float x, y, z; } ssc_vec3;
typedef struct { float x, y, z, w; } ssc_vec4;
typedef struct { int32_t x, y; } ssc_ivec2;
typedef struct { int32_t x, y, z; } ssc_ivec3;
typedef struct { int32_t x, y, z, w; } ssc_ivec4;
typedef struct { ssc_vec2 columns[2]; } ssc_mat2;
typedef struct { ssc_vec3 columns[3]; } ssc_mat3;
typedef struct { ssc_vec4 columns[4]; } ssc_mat4;
// clang-format on

typedef const char *SscSite; // "file:line:column"

// Immutable UTF-8. The byte after the last can be read. It is a zero, more text or the mark of
// core/append.c, and only ssc_string_to_c promises the zero.
typedef struct {
    const char *bytes;
    ptrdiff_t length;
} SscString;

// A function or closed code, called as code(captures, arguments…).
typedef struct {
    void (*code)(void);
    void *captures;
} SscClosure;

typedef enum {
    SSC_KIND_VOID,
    SSC_KIND_BOOL,
    SSC_KIND_INT,
    SSC_KIND_FLOAT,
    SSC_KIND_FLOAT32,
    SSC_KIND_INT8,
    SSC_KIND_UINT8,
    SSC_KIND_INT16,
    SSC_KIND_UINT16,
    SSC_KIND_UINT32,
    SSC_KIND_INT64,
    SSC_KIND_UINT64,
    SSC_KIND_STRING,
    SSC_KIND_VECTOR,
    SSC_KIND_MATRIX,
    SSC_KIND_TUPLE,
    SSC_KIND_RECORD,
    SSC_KIND_ENUM, // field 0 is the Int tag; the fields of other variants are zero
    SSC_KIND_MAP,  // described as its record, which starts with the arrays of keys and values
    SSC_KIND_ARRAY,
    SSC_KIND_FUNCTION,
    SSC_KIND_CODE,
    SSC_KIND_HANDLE,
} SscKind;

typedef struct SscType SscType;

typedef struct {
    const char *name;
    size_t offset;
    const SscType *type;
} SscField;

typedef struct {
    const char *name;
    int first_field, field_count;
} SscVariant;

struct SscType {
    SscKind kind;
    const char *name;
    size_t size;
    bool has_pointers;
    const SscType *element; // of an array; a vector's part; a matrix's column
    int count;              // of fields, parts or columns
    const SscField *fields;
    int variant_count;
    const SscVariant *variants;
};

extern const SscType ssc_type_Void, ssc_type_Bool, ssc_type_Int, ssc_type_Float, ssc_type_String,
    ssc_type_Float32, ssc_type_Int8, ssc_type_UInt8, ssc_type_Int16, ssc_type_UInt16,
    ssc_type_UInt32, ssc_type_Int64, ssc_type_UInt64, ssc_type_Size, ssc_type_Vec2, ssc_type_Vec3,
    ssc_type_Vec4, ssc_type_Int2, ssc_type_Int3, ssc_type_Int4, ssc_type_Mat2, ssc_type_Mat3,
    ssc_type_Mat4;

typedef enum {
    SSC_TO_READ,
    SSC_TO_CHANGE,  // a part of each element
    SSC_TO_REPLACE, // whole elements, whose old values are not wanted
    SSC_TO_DROP,    // the elements from the first on
} SscAccess;

// An array is *away* while the GPU has elements that a pass wrote and the host lacks. Call `reach`
// before using any of [from, to). It never moves `items`, and leaves waiting draws alone.
typedef struct SscAway {
    void (*reach)(struct SscAway *away, ptrdiff_t from, ptrdiff_t to, SscAccess access);
} SscAway;

// What is kept of an array once the GPU has a copy. There are blocks for all of its capacity.
typedef struct {
    SscAway *away; // NULL while the host has all of it

    // No element outside [dirty_from, dirty_to) changed since the copy was made. The range may pass
    // the count, and is not empty after that has changed.
    ptrdiff_t dirty_from, dirty_to;
    uint64_t now;          // the version that a write belongs to
    ptrdiff_t block_shift; // from an element's index to its block's
    uint64_t written_in[]; // when each block was last written
} SscWrites;

// The numbers are 64 bits wide so that C knows that a store to an Int element leaves them alone.
typedef struct SscArray {
    void *items; // never NULL
    ptrdiff_t count, capacity;
    struct SscGpuArray *gpu; // starts as NULL
    SscWrites *writes;       // kept once there is a `gpu`
    const SscType *element;  // last, where the collector does not look
} SscArray;

// Stops the program with "site: error: message". The site may be NULL.
SSC_COLD SSC_PRINTF(2) _Noreturn void ssc_fault(SscSite site, const char *format, ...);

// A pointer into collected memory that does not keep it alive, and becomes NULL when it is freed.
void **ssc_weak_link(void *block);

// Copies `items`, or with NULL starts as zeros.
SscArray *ssc_array_new(const SscType *element, ptrdiff_t count, const void *items);

// Copies `bytes`, replacing what is not UTF-8 with U+FFFD.
SscString ssc_string_new(const char *bytes, ptrdiff_t length);

// The same for a terminated string. NULL gives "".
SscString ssc_string_from_c(const char *text);

// The bytes with a zero after them, which last until the program next adds strings.
const char *ssc_string_to_c(SscString text);

SSC_INLINE bool ssc_same_bits(const void *a, const void *b, size_t size) {
#ifdef __wasm__ // where any longer comparison is a call, and goes byte by byte
    for (; size > 8; size -= 8, a = (const char *)a + 8, b = (const char *)b + 8)
        if (__builtin_memcmp(a, b, 8) != 0) return false;
#endif
    return SSC_BUILTIN(memcmp)(a, b, size) == 0;
}

SSC_INLINE void ssc_copy_bits(void *to, const void *from, size_t size) {
    SSC_BUILTIN(memcpy)(to, from, size);
}

SSC_INLINE void ssc_zero_bits(void *memory, size_t size) {
    SSC_BUILTIN(memset)(memory, 0, size);
}

SSC_INLINE bool ssc_string_equal(SscString a, SscString b) {
    if (a.length != b.length) return false;
    if (a.length < 4 || a.length > 16) return ssc_same_bits(a.bytes, b.bytes, (size_t)a.length);
    // Most keys are this short: two words that may overlap cover them, with no call.
    if (a.length <= 8)
        return ssc_same_bits(a.bytes, b.bytes, 4) &&
               ssc_same_bits(a.bytes + a.length - 4, b.bytes + a.length - 4, 4);
    return ssc_same_bits(a.bytes, b.bytes, 8) &&
           ssc_same_bits(a.bytes + a.length - 8, b.bytes + a.length - 8, 8);
}

bool ssc_deep_equal(const SscType *type, const void *a, const void *b);
bool ssc_same_key(const SscType *type, const void *a, const void *b); // here nan equals nan
int32_t ssc_deep_hash(const SscType *type, const void *value);
void ssc_deep_copy(const SscType *type, void *value, SscSite site);

SSC_INLINE uint64_t ssc_hash_step(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

// The same for 0 and -0, and for every nan.
SSC_INLINE uint64_t ssc_bits_to_hash(double real) {
    uint64_t bits = 0;
    if (real < 0 || real > 0) ssc_copy_bits(&bits, &real, sizeof bits);
    return bits;
}

// Replaces all that `value` refers to with copies, and returns `value`.
SSC_INLINE void *ssc_copy(const SscType *type, void *value, SscSite site) {
    bool is_plain = type == &ssc_type_Int || type == &ssc_type_String || !type->has_pointers;
    if (!is_plain) ssc_deep_copy(type, value, site);
    return value;
}

// In these, `values` is a tuple, whose parts are written in turn.
void ssc_print(const SscType *type, const void *values, SscSite site);
SscString ssc_str(const SscType *type, const void *values, SscSite site);
SscString ssc_format(SscString pattern, const SscType *type, const void *values, SscSite site);

// A value as it is written inside another: a string has quotes.
SscString ssc_describe(const SscType *type, const void *value, SscSite site);
