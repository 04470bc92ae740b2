// The data of ssc/passes.ssc, and its checksums, for both of its peers.
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "frames.h"

typedef enum { MAP, STENCIL, BODIES, HISTOGRAM, SORT } Kind;
enum { BINS = 256, CHECKED_FRAME = 2 };

typedef struct {
    float at[3], speed[3];
} Spark;

typedef struct {
    float x, y, z, w;
} Vec4;

// The arrays that a kind of work uses.
static Kind kind;
static int n, steps, width;
static void *first, *second;
static long first_size, second_size;

static inline int32_t mixed(int32_t i) {
    return (int32_t)(((uint32_t)i ^ (uint32_t)i >> 15) * 506952113U + 1);
}

static float share(int32_t i) {
    return (float)(mixed(mixed(i)) >> 8 & 1023) / 1024;
}

static void start_element(int i) {
    if (kind == MAP)
        ((Spark *)first)[i] = (Spark){{0}, {share(i), 9, share(-i)}};
    else if (kind == STENCIL)
        ((float *)first)[i] = ((float *)second)[i] = share(i);
    else if (kind == BODIES)
        ((Vec4 *)first)[i] = (Vec4){share(i), share(-i), share(i + n), 1 / (float)n};
    else
        ((int32_t *)first)[i] = mixed(mixed(i));
}

static void start_work(int argc, char **argv) {
    static const char *const kinds[] = {"map", "stencil", "bodies", "histogram", "sort"};
    static const long sizes[] = {sizeof(Spark), sizeof(float), sizeof(Vec4), 4, 4};
    read_options(argc, argv, 3, "KIND COUNT STEPS");
    while (kind < SORT && !argument_is(0, kinds[kind]))
        kind++;
    n = number_argument(1);
    steps = number_argument(2);
    width = (int)sqrt(n);
    first_size = sizes[kind] * n;
    second_size = kind == HISTOGRAM || kind == MAP ? 4L * BINS : first_size;
    first = allocate(first_size, 1);
    second = allocate(second_size, 1);
    for (int i = 0; i < n; i++)
        start_element(i);
}

static int32_t hash(const uint32_t *all, int count) {
    uint32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum = sum * 31 + all[i];
    return (int32_t)sum;
}

static double length(const float *v) {
    return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static void print_checksum(void) {
    if (kind == MAP) printf("%.0f\n", 1e5 * length(((Spark *)first)[n - 1].at) / steps);
    if (kind == STENCIL) printf("%.0f\n", 1e3 * ((float *)first)[width + 1]);
    if (kind == BODIES) printf("%.0f\n", 1e6 * length(second) / steps);
    if (kind == HISTOGRAM) printf("%d\n", hash(second, BINS));
    if (kind == SORT) printf("%d\n", hash(first, n));
}
