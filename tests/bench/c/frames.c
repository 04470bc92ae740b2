#include "frames.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

Options options = {.frames = 1, .width = 1280, .height = 720};

void die(const char *what, const char *detail) {
    fprintf(stderr, "%s: %s\n", what, detail);
    exit(1);
}

void *allocate(long count, long size) {
    void *memory = calloc(count, size);
    if (!memory) die("calloc", "out of memory");
    return memory;
}

static void read_size(const char *text) {
    char *rest;
    options.width = (int)strtol(text, &rest, 10);
    if (*rest != 'x') die("not a size", text);
    options.height = (int)strtol(rest + 1, NULL, 10);
}

void read_options(int argc, char **argv, int argument_count, const char *usage) {
    static const struct option known[] = {
        {"frames", required_argument, NULL, 'f'},
        {"size", required_argument, NULL, 's'},
        {"screenshot", required_argument, NULL, 'p'},
        {"headless", no_argument, NULL, 'h'},
        {"stats", no_argument, NULL, 'h'},
        {0},
    };
    for (int key; (key = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (key == 'f') options.frames = (int)strtol(optarg, NULL, 10);
        if (key == 's') read_size(optarg);
        if (key == 'p') options.screenshot = optarg;
        if (key == '?') die("usage", usage);
    }
    if (argc - optind != argument_count || options.frames < 1) die("usage", usage);
    options.arguments = argv + optind;
}

int number_argument(int index) {
    return (int)strtol(options.arguments[index], NULL, 10);
}

bool argument_is(int index, const char *word) {
    return strcmp(options.arguments[index], word) == 0;
}

const char *image_path(const char *folder, const char *name, int number) {
    static char path[4096];
    if (number < 0)
        snprintf(path, sizeof path, "%s/%s.png", folder, name);
    else
        snprintf(path, sizeof path, "%s/%s%d.png", folder, name, number);
    return path;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void time_frames(void (*frame)(float seconds)) {
    double *times = allocate(options.frames, sizeof *times);
    for (int i = 0; i < options.frames; i++) {
        double start = milliseconds();
        frame((float)i / 60);
        times[i] = milliseconds() - start;
    }
    qsort(times, options.frames, sizeof *times, compare_times);
    fprintf(stderr, "{\"frame_ms\": %.5f}\n", times[options.frames / 2]);
    free(times);
}

void save_screenshot(const unsigned char *pixels) {
    FILE *file = fopen(options.screenshot, "wb");
    if (!file) die("cannot write", options.screenshot);
    fprintf(file, "P6 %d %d 255\n", options.width, options.height);
    for (long y = options.height - 1; y >= 0; y--)
        for (long x = 0; x < options.width; x++)
            fwrite(pixels + 4 * (y * options.width + x), 1, 3, file);
    if (fclose(file) != 0) die("cannot write", options.screenshot);
}
