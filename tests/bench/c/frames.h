// The command line and the timed loop of every graphics peer. They mirror those of a built SSC
// program, so that the benchmark starts and reads all sides alike.
#pragma once

#include <stdbool.h>

typedef struct {
    int frames, width, height;
    const char *screenshot;
    char **arguments; // those that are not options
} Options;

extern Options options;

// Exits with `usage` unless there are exactly `argument_count` arguments beside the options.
void read_options(int argc, char **argv, int argument_count, const char *usage);
int number_argument(int index);
bool argument_is(int index, const char *word);

// FOLDER/NAME.png, with any `number` that is not negative after the name. It lasts until the next
// call.
const char *image_path(const char *folder, const char *name, int number);

// Calls `frame` with a clock that steps 1/60 s, then prints the median time as JSON on stderr.
void time_frames(void (*frame)(float seconds));

// Writes the screenshot as a PPM from RGBA pixels, bottom row first.
void save_screenshot(const unsigned char *pixels);

_Noreturn void die(const char *what, const char *detail);
void *allocate(long count, long size);
