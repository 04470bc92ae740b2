// The soldiers and props of the mixed 3D frames, and their shading: the C side of ssc/field.ssc,
// ssc/squads.ssc and ssc/props.ssc.
#pragma once

#include <math.h>

#include "frames.h"

enum { BODY, SPEAR, BAR, SQUAD_MESHES, PROP_MESHES = 16, SKINS = 12 };

typedef struct {
    float x, z, heading, health, color[3];
    int kind;
} Thing;

typedef struct {
    Thing *things;
    int count;
    float size;
} Field;

static inline int pick(int i, int sides) {
    return i % 1009 * (i % 1013) % 1021 % sides;
}

static inline Field make_field(int count) {
    int side = (int)ceil(sqrt(count));
    Field field = {allocate(count, sizeof(Thing)), count, 22 / (float)side};
    for (int i = 0; i < count; i++) {
        int row = i / side;
        field.things[i] = (Thing){.x = ((float)(i % side) + 0.5f) * field.size - 11,
                                  .z = (float)row * field.size - 6,
                                  .heading = (float)pick(i, 63) / 10,
                                  .health = (float)(pick(i, 9) + 2) / 10,
                                  .color = {(float)pick(i, 5) / 4, 0.3f, (float)pick(i, 3) / 2},
                                  .kind = pick(i, 32)};
    }
    return field;
}

static inline int part_count(const Thing *prop) {
    return prop->kind % 4 == 3 ? 3 : 1;
}

// The library's `shade`, cut down to this one light, a roughness of 0.5 and no fog.
#define SHADE                                                                                      \
    "in vec3 world_position, world_normal; out vec4 color;\n"                                      \
    "vec3 fresnel(vec3 facing, vec3 grazing, float cosine) {\n"                                    \
    "    float s = 1.0 - clamp(cosine, 0.0, 1.0);\n"                                               \
    "    return mix(facing, grazing, s * s * s * s * s);\n"                                        \
    "}\n"                                                                                          \
    "vec4 shade(vec3 base, float metallic) {\n"                                                    \
    "    vec3 n = normalize(world_normal), l = normalize(vec3(1.0, 3.0, 2.0));\n"                  \
    "    vec3 v = normalize(vec3(0.0, 10.0, 30.0) - world_position), h = normalize(l + v);\n"      \
    "    vec3 matte = base * (1.0 - metallic), mirror = mix(vec3(0.04), base, metallic);\n"        \
    "    vec3 sheen = fresnel(mirror, max(vec3(0.5), mirror), dot(n, v));\n"                       \
    "    vec3 reflected = fresnel(mirror, vec3(1.0), dot(h, v));\n"                                \
    "    float lit = max(dot(n, l), 0.0), seen = max(dot(n, v), 0.001);\n"                         \
    "    float spread = 1.0 - 0.9375 * dot(n, h) * dot(n, h);\n"                                   \
    "    float shine = 0.03125 / (spread * spread * mix(2.0 * lit * seen, lit + seen, 0.25));\n"   \
    "    vec3 light = 0.15 * mix(matte, vec3(1.0), sheen)\n"                                       \
    "        + lit * mix(matte, vec3(shine), reflected);\n"                                        \
    "    vec3 curved = pow(light, vec3(1.0 / 2.4)) * 1.055 - 0.055;\n"                             \
    "    return vec4(mix(light * 12.92, curved, step(0.0031308, light)), 1.0);\n"                  \
    "}\n"
