// The host's arithmetic, all in line. It follows GLSL's definitions, and has no undefined case:
// integers wrap, shifts are taken modulo 32 and conversions saturate.
#pragma once

#include "ssc/value.h"

SSC_COLD _Noreturn void ssc_fault_division(int32_t dividend, const char *symbol, SscSite site);

// clang-format off
SSC_INLINE int32_t ssc_add(int32_t a, int32_t b) { return (int32_t)((uint32_t)a + (uint32_t)b); }
SSC_INLINE int32_t ssc_subtract(int32_t a, int32_t b) { return (int32_t)((uint32_t)a - (uint32_t)b); }
SSC_INLINE int32_t ssc_multiply(int32_t a, int32_t b) { return (int32_t)((uint32_t)a * (uint32_t)b); }
SSC_INLINE int32_t ssc_negate(int32_t a) { return ssc_subtract(0, a); }
SSC_INLINE int32_t ssc_xor(int32_t a, int32_t b) { return a ^ b; } // compilers warn of `2 ^ 8`
SSC_INLINE int32_t ssc_shift_left(int32_t a, int32_t n) { return (int32_t)((uint32_t)a << (n & 31)); }
SSC_INLINE int32_t ssc_shift_right(int32_t a, int32_t n) { return a >> (n & 31); }
SSC_INLINE int32_t ssc_shift_unsigned(int32_t a, int32_t n) { return (int32_t)((uint32_t)a >> (n & 31)); }
SSC_INLINE int32_t ssc_int_abs(int32_t a) { return a < 0 ? ssc_negate(a) : a; }
SSC_INLINE int32_t ssc_int_sign(int32_t a) { return (a > 0) - (a < 0); }
SSC_INLINE int32_t ssc_int_min(int32_t a, int32_t b) { return b < a ? b : a; }
SSC_INLINE int32_t ssc_int_max(int32_t a, int32_t b) { return a < b ? b : a; }
// clang-format on

SSC_INLINE int32_t ssc_floor_divide(int32_t a, int32_t b, SscSite site) {
    if (b > 0) return a >= 0 ? a / b : ~(~a / b);
    if (b == 0) ssc_fault_division(a, "//", site);
    return a > 0 ? (a - 1) / b - 1 : (int32_t)((int64_t)a / b);
}

SSC_INLINE int32_t ssc_remainder(int32_t a, int32_t b, SscSite site) {
    if (SSC_IS_KNOWN_ZERO((uint32_t)b & ((uint32_t)b - 1)) && b > 0) return a & (b - 1);
    if (!SSC_IS_KNOWN(b) && b > 0 && (uint32_t)a < (uint32_t)b) return a; // as indices mostly are
    if (b == 0) ssc_fault_division(a, "%", site);
    int32_t rest = b == -1 ? 0 : a % b;
    return (b > 0 ? rest < 0 : rest > 0) ? rest + b : rest;
}

SSC_INLINE int32_t ssc_int(double x) {
    if (x > -2147483649.0 && x < 2147483648.0) return (int32_t)x;
    return x > 0 ? INT32_MAX : x < 0 ? INT32_MIN : 0;
}

SSC_INLINE int32_t ssc_float_bits(float x) {
    int32_t bits;
    ssc_copy_bits(&bits, &x, sizeof bits);
    return bits;
}

SSC_INLINE float ssc_bits_float(int32_t bits) {
    float x;
    ssc_copy_bits(&x, &bits, sizeof x);
    return x;
}

// What a Float becomes when a pass has worked on it as a float. Unchanged, it keeps all its bits.
SSC_INLINE double ssc_widened(double before, float now) {
    return ssc_float_bits((float)before) == ssc_float_bits(now) ? before : now;
}

// Declares the scalar functions for T, with the suffix `f` as in libm. Every T from `whole` up is
// an integer, and fits the integer type I below it; `under_half` is the last T before 0.5.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses, readability-redundant-declaration)
#define SSC_SCALAR_FUNCTIONS(T, f, I, whole, under_half)                                           \
    T sin##f(T), cos##f(T), tan##f(T), asin##f(T), acos##f(T), atan##f(T), atan2##f(T, T),         \
        sinh##f(T), cosh##f(T), tanh##f(T), asinh##f(T), acosh##f(T), atanh##f(T), pow##f(T, T),   \
        exp##f(T), exp2##f(T), log##f(T), log2##f(T), log10##f(T), sqrt##f(T), cbrt##f(T),         \
        fabs##f(T), fmod##f(T, T), rint##f(T), copysign##f(T, T), hypot##f(T, T);                  \
    SSC_INLINE T ssc_min##f(T a, T b) { return b < a ? b : a; }                                    \
    SSC_INLINE T ssc_max##f(T a, T b) { return a < b ? b : a; }                                    \
    SSC_INLINE T ssc_clamp##f(T x, T low, T high) { return ssc_min##f(ssc_max##f(x, low), high); } \
    SSC_INLINE T ssc_sign##f(T x) { return (T)((x > 0) - (x < 0)); }                               \
    SSC_INLINE T ssc_step##f(T edge, T x) { return x < edge ? 0 : 1; }                             \
    SSC_INLINE T ssc_mix##f(T a, T b, T t) { return a * (1 - t) + b * t; }                         \
    SSC_INLINE T ssc_inversesqrt##f(T x) { return 1 / sqrt##f(x); }                                \
    SSC_INLINE T ssc_angle##f(T y, T x) { return atan2##f(y + 0, x + 0); } /* -0 becomes 0 */      \
    SSC_INLINE T ssc_trunc##f(T x) { return fabs##f(x) < whole ? (T)(I)x : x; }                    \
    SSC_INLINE T ssc_floor##f(T x) { T t = ssc_trunc##f(x); return t - (T)(t > x); }               \
    SSC_INLINE T ssc_ceil##f(T x) { T t = ssc_trunc##f(x); return t + (T)(t < x); }                \
    SSC_INLINE T ssc_round##f(T x) { return ssc_trunc##f(x + copysign##f(under_half, x)); }        \
    SSC_INLINE T ssc_fract##f(T x) { return x - ssc_floor##f(x); }                                 \
    SSC_INLINE bool ssc_is_nan##f(T x) { return x != x; }                                          \
    SSC_INLINE bool ssc_is_infinite##f(T x) { return x == x && x - x != 0; }                       \
    SSC_INLINE T ssc_mod##f(T x, T y) {                                                            \
        T times = ssc_floor##f(x / y), rest = x - y * times;                                       \
        if (fabs##f(times) < 65536 && rest * y >= 0 && fabs##f(rest) < fabs##f(y)) return rest;    \
        rest = fmod##f(x, y); /* exact, where rounding spoils the formula */                       \
        return rest * y < 0 ? rest + y : rest;                                                     \
    }
SSC_SCALAR_FUNCTIONS(double, , int64_t, 0x1p52, 0x1.fffffffffffffp-2)
SSC_SCALAR_FUNCTIONS(float, f, int32_t, 0x1p23f, 0x1.fffffep-2f)
// NOLINTEND(bugprone-macro-parentheses, readability-redundant-declaration)

SSC_INLINE float ssc_vec2_dot(ssc_vec2 a, ssc_vec2 b) { return a.x * b.x + a.y * b.y; }
SSC_INLINE float ssc_vec3_dot(ssc_vec3 a, ssc_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SSC_INLINE float ssc_vec4_dot(ssc_vec4 a, ssc_vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
SSC_INLINE float ssc_vec2_length(ssc_vec2 v) { return sqrtf(ssc_vec2_dot(v, v)); }
SSC_INLINE float ssc_vec3_length(ssc_vec3 v) { return sqrtf(ssc_vec3_dot(v, v)); }
SSC_INLINE float ssc_vec4_length(ssc_vec4 v) { return sqrtf(ssc_vec4_dot(v, v)); }
// clang-format on

SSC_INLINE ssc_vec3 ssc_cross(ssc_vec3 a, ssc_vec3 b) {
    return (ssc_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SSC_INLINE ssc_vec4 ssc_mat4_apply(ssc_mat4 m, ssc_vec4 v) {
    ssc_vec4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
    return (ssc_vec4){ssc_vec4_dot((ssc_vec4){a.x, b.x, c.x, d.x}, v),
                      ssc_vec4_dot((ssc_vec4){a.y, b.y, c.y, d.y}, v),
                      ssc_vec4_dot((ssc_vec4){a.z, b.z, c.z, d.z}, v),
                      ssc_vec4_dot((ssc_vec4){a.w, b.w, c.w, d.w}, v)};
}

SSC_INLINE ssc_mat4 ssc_dense_product(ssc_mat4 a, ssc_mat4 b) {
    return (ssc_mat4){{ssc_mat4_apply(a, b.columns[0]), ssc_mat4_apply(a, b.columns[1]),
                       ssc_mat4_apply(a, b.columns[2]), ssc_mat4_apply(a, b.columns[3])}};
}

SSC_COLD SSC_CONST ssc_mat4 ssc_cold_product(ssc_mat4 a, ssc_mat4 b);

SSC_INLINE ssc_vec4 ssc_vec4_anew(ssc_vec4 v) {
    return (ssc_vec4){v.x, v.y, v.z, v.w};
}

SSC_INLINE ssc_mat4 ssc_mat4_anew(ssc_mat4 m) {
    return (ssc_mat4){{ssc_vec4_anew(m.columns[0]), ssc_vec4_anew(m.columns[1]),
                       ssc_vec4_anew(m.columns[2]), ssc_vec4_anew(m.columns[3])}};
}

// clang keeps in memory, all along, a matrix that even a rare call takes or gives. So that is a
// copy.
SSC_INLINE ssc_mat4 ssc_product_of_non_finite(ssc_mat4 a, ssc_mat4 b) {
    return ssc_mat4_anew(ssc_cold_product(ssc_mat4_anew(a), ssc_mat4_anew(b)));
}

// Most entries of a translation, rotation or scaling are zeros that the C compiler can see, but it
// may not drop a product with one, in case the other factor is not finite. Adding -0 it may drop.
// This is the term `k` of the entry in row `i` and column `j`. A zero on a diagonal is kept.
SSC_INLINE float ssc_term(float a, float b, int i, int k, int j) {
    return (i != k && SSC_IS_KNOWN_ZERO(a)) || (j != k && SSC_IS_KNOWN_ZERO(b)) ? -0.0f : a * b;
}

SSC_INLINE float ssc_row_times(ssc_vec4 row, int i, ssc_vec4 column, int j) {
    return ssc_term(row.x, column.x, i, 0, j) + ssc_term(row.y, column.y, i, 1, j) +
           ssc_term(row.z, column.z, i, 2, j) + ssc_term(row.w, column.w, i, 3, j);
}

SSC_INLINE ssc_vec4 ssc_sparse_apply(ssc_mat4 m, ssc_vec4 v, int j) {
    ssc_vec4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
    return (ssc_vec4){ssc_row_times((ssc_vec4){a.x, b.x, c.x, d.x}, 0, v, j),
                      ssc_row_times((ssc_vec4){a.y, b.y, c.y, d.y}, 1, v, j),
                      ssc_row_times((ssc_vec4){a.z, b.z, c.z, d.z}, 2, v, j),
                      ssc_row_times((ssc_vec4){a.w, b.w, c.w, d.w}, 3, v, j)};
}

// If any entry of a transform is known to be zero, its bottom left one is.
SSC_INLINE bool ssc_is_sparse(ssc_mat4 a, ssc_mat4 b) {
    return SSC_IS_KNOWN_ZERO(a.columns[0].w) || SSC_IS_KNOWN_ZERO(b.columns[0].w);
}

// Each entry of `a` and `b` meets a diagonal. So this is finite only if they are, and is then
// right.
SSC_INLINE ssc_mat4 ssc_quick_product(ssc_mat4 a, ssc_mat4 b) {
    if (!ssc_is_sparse(a, b)) return ssc_dense_product(a, b);
    return (ssc_mat4){{ssc_sparse_apply(a, b.columns[0], 0), ssc_sparse_apply(a, b.columns[1], 1),
                       ssc_sparse_apply(a, b.columns[2], 2), ssc_sparse_apply(a, b.columns[3], 3)}};
}

SSC_INLINE float ssc_unless_known(float x) {
    return SSC_IS_KNOWN_ZERO(x - x) ? -0.0f : x;
}

SSC_INLINE float ssc_column_total(ssc_vec4 v) {
    return (ssc_unless_known(v.x) + ssc_unless_known(v.y)) +
           (ssc_unless_known(v.z) + ssc_unless_known(v.w));
}

// It may also give false for entries that are only very large.
SSC_INLINE bool ssc_mat4_is_finite(ssc_mat4 m) {
    float total = (ssc_column_total(m.columns[0]) + ssc_column_total(m.columns[1])) +
                  (ssc_column_total(m.columns[2]) + ssc_column_total(m.columns[3]));
    return !SSC_UNLIKELY(ssc_is_nanf(total - total));
}

SSC_INLINE ssc_mat4 ssc_mat4_multiply(ssc_mat4 a, ssc_mat4 b) {
    ssc_mat4 product = ssc_quick_product(a, b);
    if (!ssc_is_sparse(a, b) || ssc_mat4_is_finite(product)) return product;
    return ssc_product_of_non_finite(a, b);
}

SSC_CONST ssc_mat2 ssc_mat2_inverse(ssc_mat2 m);
SSC_CONST ssc_mat3 ssc_mat3_inverse(ssc_mat3 m);
SSC_CONST ssc_mat4 ssc_mat4_inverse(ssc_mat4 m);
SSC_CONST float ssc_mat2_determinant(ssc_mat2 m);
SSC_CONST float ssc_mat3_determinant(ssc_mat3 m);
SSC_CONST float ssc_mat4_determinant(ssc_mat4 m);

// The bits of an ssc_vec2, as gcc moves a call out of a loop only if it returns a scalar.
SSC_CONST uint64_t ssc_cos_sin_bits(double angle);

// Both at once, to the precision of a float.
SSC_INLINE ssc_vec2 ssc_cos_sin(double angle) {
    uint64_t bits = ssc_cos_sin_bits(angle);
    return (ssc_vec2){ssc_bits_float((int32_t)bits), ssc_bits_float((int32_t)(bits >> 32))};
}
