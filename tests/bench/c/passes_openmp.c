// ssc/passes.ssc on all cores, by OpenMP.
#include <stdbool.h>
#include <string.h>

#include "passes.h"

int omp_get_thread_num(void);
int omp_get_num_threads(void);

enum { MOST_THREADS = 256 };

// Less work than this is done before another core has woken.
enum { SHARED_WORK = 32768 };

static void exchange_arrays(void) {
    void *other = first;
    first = second;
    second = other;
}

static void move_sparks(void) {
    Spark *sparks = first;
#pragma omp parallel for if (n >= SHARED_WORK)
    for (int i = 0; i < n; i++) {
        sparks[i].speed[1] -= 0.001f;
        for (int k = 0; k < 3; k++)
            sparks[i].at[k] += sparks[i].speed[k] * 0.001f;
    }
}

static void spread_heat(void) {
    const float *restrict from = first;
    float *restrict to = second;
    int w = width;
#pragma omp parallel for if (n >= SHARED_WORK)
    for (int y = 1; y < w - 1; y++)
        for (int i = y * w + 1; i < y * w + w - 1; i++)
            to[i] = 0.2f * (from[i] + from[i - 1] + from[i + 1] + from[i - w] + from[i + w]);
    exchange_arrays();
}

static void attract(void) {
    Vec4 *places = first, *speeds = second;
    int count = n;
#pragma omp parallel for
    for (int i = 0; i < count; i++) {
        Vec4 own = places[i];
        float x = 0, y = 0, z = 0;
        for (int k = 0; k < count; k++) {
            float dx = places[k].x - own.x, dy = places[k].y - own.y, dz = places[k].z - own.z;
            float square = dx * dx + dy * dy + dz * dz + 0.01f;
            float pull = places[k].w / (square * sqrtf(square));
            x += dx * pull, y += dy * pull, z += dz * pull;
        }
        speeds[i].x += x * 0.0001f, speeds[i].y += y * 0.0001f, speeds[i].z += z * 0.0001f;
    }
    for (int i = 0; i < count; i++) {
        places[i].x += speeds[i].x * 0.0001f;
        places[i].y += speeds[i].y * 0.0001f;
        places[i].z += speeds[i].z * 0.0001f;
    }
}

static void count_bytes(void) {
    const int32_t *numbers = first;
    int32_t *bins = second;
    int count = n;
#pragma omp parallel for reduction(+ : bins[:BINS]) if (n >= SHARED_WORK)
    for (int i = 0; i < count; i++)
        bins[numbers[i] >> 8 & 255]++;
}

static int byte_of(int32_t number, int shift) {
    return (int)(((uint32_t)number ^ 1U << 31) >> shift & 255);
}

// Each thread counts its part, and then knows where that goes.
static void sort_by_byte(const int32_t *restrict from, int32_t *restrict to, int shift) {
    static int counts[MOST_THREADS][BINS];
#pragma omp parallel if (n >= SHARED_WORK)
    {
        int own = omp_get_thread_num(), threads = omp_get_num_threads(), places[BINS] = {0};
        long start = (long)n * own / threads, end = (long)n * (own + 1) / threads;
        for (long i = start; i < end; i++)
            places[byte_of(from[i], shift)]++;
        memcpy(counts[own], places, sizeof places);
#pragma omp barrier
        for (int bin = 0, before = 0; bin < BINS; bin++)
            for (int thread = 0; thread < threads; before += counts[thread++][bin])
                if (thread == own) places[bin] = before;
        for (long i = start; i < end; i++)
            to[places[byte_of(from[i], shift)]++] = from[i];
    }
}

static void sort_anew(void) {
    int32_t *numbers = first;
    int count = n;
#pragma omp parallel for if (n >= SHARED_WORK)
    for (int i = 0; i < count; i++)
        numbers[i] = mixed(numbers[i]);
    for (int shift = 0; shift < 32; shift += 8) {
        sort_by_byte(first, second, shift);
        exchange_arrays();
    }
}

static void frame(float seconds) {
    static void (*const work[])(void) = {move_sparks, spread_heat, attract, count_bytes, sort_anew};
    static int frames;
    (void)seconds;
    for (int i = 0; i < steps; i++)
        work[kind]();
    if (frames++ == CHECKED_FRAME) print_checksum();
}

int main(int argc, char **argv) {
    start_work(argc, argv);
    time_frames(frame);
}
