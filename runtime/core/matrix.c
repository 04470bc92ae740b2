// The matrix work that is too long to put in line.
#include "ssc/math.h"

#include <cglm/cglm.h>

// The unions give cglm's arrays their alignment.
#define DEFINE_FOR(mat)                                                                            \
    typedef union {                                                                                \
        ssc_##mat ours;                                                                            \
        mat theirs;                                                                                \
    } Either_##mat;                                                                                \
    ssc_##mat ssc_##mat##_inverse(ssc_##mat m) {                                                   \
        Either_##mat given = {m}, inverse;                                                         \
        glm_##mat##_inv(given.theirs, inverse.theirs);                                             \
        return inverse.ours;                                                                       \
    }                                                                                              \
    float ssc_##mat##_determinant(ssc_##mat m) {                                                   \
        Either_##mat given = {m};                                                                  \
        return glm_##mat##_det(given.theirs);                                                      \
    }

DEFINE_FOR(mat2)
DEFINE_FOR(mat3)
DEFINE_FOR(mat4)

static uint64_t pair(float low, float high) {
    return (uint32_t)ssc_float_bits(low) | (uint64_t)(uint32_t)ssc_float_bits(high) << 32;
}

// A rotation for each draw makes this hot. The angle is reduced in 64 bits, as it is often a
// clock, and then Taylor's series are exact to a float within an eighth of a turn.
uint64_t ssc_cos_sin_bits(double angle) {
    if (!(fabs(angle) < 1e7)) return pair((float)cos(angle), (float)sin(angle));
    int32_t quarters = (int32_t)(angle * GLM_2_PI + copysign(0.5, angle));
    double x = angle - quarters * GLM_PI_2, x2 = x * x, x4 = x2 * x2;
    float c = (float)(1 - x2 * (1. / 2) +
                      x4 * (1. / 24 - x2 * (1. / 720) + x4 * (1. / 40320 - x2 * (1. / 3628800))));
    float s =
        (float)(x * (1 - x2 * (1. / 6) + x4 * (1. / 120 - x2 * (1. / 5040) + x4 * (1. / 362880))));
    const float around[] = {c, s, -c, -s};
    return pair(around[-quarters & 3], around[(1 - quarters) & 3]);
}

ssc_mat4 ssc_product_of_non_finite(ssc_mat4 a, ssc_mat4 b) {
    return ssc_dense_product(a, b);
}
