// The grid of objects that the 3D scenes draw, and its lighting: the C side of ssc/grid.ssc.
#pragma once

#include "frames.h"

typedef struct {
    float position[3], drift[3];
} Object;

typedef struct {
    Object *objects;
    int count;
    float size;
} Grid;

// A number from 0 to 1 that jumps about as i counts.
static inline float scatter(int i, int prime) {
    return (float)(i % prime * 37 % prime) / (float)prime;
}

static inline Grid make_grid(int count) {
    int side = 1;
    while (side * side * side < count)
        side++;
    float spacing = 16.0f / (float)side;
    Grid grid = {allocate(count, sizeof(Object)), count, spacing / 2};
    for (int i = 0; i < count; i++) {
        int cell[] = {i % side, i / side % side, i / side / side};
        int primes[] = {101, 103, 107};
        for (int axis = 0; axis < 3; axis++) {
            grid.objects[i].position[axis] = ((float)cell[axis] + 0.5f) * spacing - 8;
            grid.objects[i].drift[axis] = scatter(i, primes[axis]);
        }
    }
    return grid;
}

static inline void slide(const Object *object, float sway, float *restrict offset) {
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = object->position[axis] + object->drift[axis] * sway;
}

static inline float spin(const Object *object, float seconds) {
    return seconds + 6 * object->drift[0];
}

#define PHONG                                                                                      \
    "const vec3 orange = vec3(1.0, 0.5, 0.2);\n"                                                   \
    "uniform vec3 camera = vec3(0.0, 10.0, 30.0), light = vec3(20.0, 30.0, 25.0);\n"               \
    "vec3 phong(vec3 position, vec3 normal, vec3 color) {\n"                                       \
    "    vec3 n = normalize(normal), to_light = normalize(light - position);\n"                    \
    "    vec3 halfway = normalize(to_light + normalize(camera - position));\n"                     \
    "    float shine = pow(max(dot(n, halfway), 0.0), 50.0);\n"                                    \
    "    return color * (0.1 + max(dot(n, to_light), 0.0)) + shine;\n"                             \
    "}\n"

#define LIT_FRAGMENT                                                                               \
    PHONG "in vec3 world_position, world_normal; out vec4 color;\n"                                \
          "void main() { color = vec4(phong(world_position, world_normal, orange), 1.0); }\n"
