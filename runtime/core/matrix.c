// The matrix work that is too long to put in line.
#include "ssc/math.h"

#include <cglm/cglm.h>
#include <string.h>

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

enum { STEPS = 64 }; // in a turn

// The sines of the steps inside a quarter of a turn, in both orders.
#define RISING(sign)                                                                               \
    sign 0.0980171403295606, sign 0.19509032201612825, sign 0.29028467725446233,                   \
        sign 0.3826834323650898, sign 0.47139673682599764, sign 0.5555702330196022,                \
        sign 0.6343932841636455, sign 0.7071067811865475, sign 0.773010453362737,                  \
        sign 0.8314696123025452, sign 0.8819212643483549, sign 0.9238795325112867,                 \
        sign 0.9569403357322089, sign 0.9807852804032304, sign 0.9951847266721968
#define FALLING(sign)                                                                              \
    sign 0.9951847266721968, sign 0.9807852804032304, sign 0.9569403357322089,                     \
        sign 0.9238795325112867, sign 0.8819212643483549, sign 0.8314696123025452,                 \
        sign 0.773010453362737, sign 0.7071067811865475, sign 0.6343932841636455,                  \
        sign 0.5555702330196022, sign 0.47139673682599764, sign 0.3826834323650898,                \
        sign 0.29028467725446233, sign 0.19509032201612825, sign 0.0980171403295606

// It goes on for a further quarter, to serve for the cosines too.
static const double sines[] = {0,         RISING(+), 1,          FALLING(+), 0,
                               RISING(-), -1,        FALLING(-), 0,          RISING(+)};

// A rotation for each draw makes this hot. The angle is taken in 64 bits, as it is often a clock,
// as a number of steps and a rest for which Taylor's series are short. Adding `whole` rounds to a
// step.
uint64_t ssc_cos_sin_bits(double angle) {
    if (!(fabs(angle) < 1e7)) return pair((float)cos(angle), (float)sin(angle));
    const double whole = 0x1.8p52, shifted = angle * (STEPS / (2 * GLM_PI)) + whole;
    uint64_t step;
    memcpy(&step, &shifted, sizeof step);
    double x = angle - (shifted - whole) * (2 * GLM_PI / STEPS), x2 = x * x, x4 = x2 * x2;
    double c = 1 - x2 * (1. / 2) + x4 * (1. / 24), s = x * (1 - x2 * (1. / 6) + x4 * (1. / 120));
    double step_sin = sines[step % STEPS], step_cos = sines[step % STEPS + STEPS / 4];
    return pair((float)(step_cos * c - step_sin * s), (float)(step_sin * c + step_cos * s));
}

ssc_mat4 ssc_cold_product(ssc_mat4 a, ssc_mat4 b) {
    return ssc_dense_product(a, b);
}
