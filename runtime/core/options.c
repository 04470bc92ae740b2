// Only long options are the runtime's, so that words such as -5 and -v reach the program.
#include "core/options.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_SIDE = 16384 };

enum {
    HEADLESS = 1,
    FRAMES,
    SIZE,
    TIME,
    SCREENSHOT,
    RECORD,
    INPUT,
    PROBE,
    ROUND,
    COMPUTE,
    STATS,
    NOTICES,
    HELP,
    COUNT
};

static const struct {
    const char *name, *value, *help, *wanted;
} table[COUNT] = {
    [HEADLESS] = {"headless", NULL, "use no display; fix the clock's step and the random numbers",
                  NULL},
    [FRAMES] = {"frames", "N", "stop after N frames", "a whole number above 0"},
    [SIZE] = {"size", "WxH", "the picture's size",
              "a size like 640x480, with sides from 1 to 16384"},
    [TIME] = {"time", "MS", "the clock at the first frame", "a number of milliseconds"},
    [SCREENSHOT] = {"screenshot", "FILE.png", "save the last frame", "a file's name"},
    [RECORD] = {"record", "FOLDER", "save every frame as a PNG", "a folder's name"},
    [INPUT] = {"input", "FILE", "replay key, mouse and gamepad events", "a file's name"},
    [PROBE] = {"probe", "X,Y", "the pixel for which fragment shaders print", "a pixel like 10,20"},
    [ROUND] = {"round", "N", "the round for which passes print; in a grid, OUTER,INNER",
               "a round like 42, or like 10,20"},
    [COMPUTE] = {"compute", "gpu|cpu", "where passes run", "gpu or cpu"},
    [STATS] = {"stats", NULL, "at exit, write one line of JSON to standard error", NULL},
    [NOTICES] = {"notices", NULL, "show the terms of the libraries and data that it holds", NULL},
    [HELP] = {"help", NULL, "show this text", NULL},
};

static void print_help(const char *name) {
    printf("Usage: %s [OPTIONS] [--] [ARGUMENTS]\n\n", name);
    for (int id = HEADLESS; id < COUNT; id++)
        printf("  --%s %-*s %s\n", table[id].name, 20 - (int)strlen(table[id].name),
               table[id].value ? table[id].value : "", table[id].help);
    printf("\nOther words, and all that follow --, are the program's arguments.\n");
}

static bool read_whole(const char *text, size_t length, int least, int most, int *value) {
    return ssc_parse_int((SscString){text, (ptrdiff_t)length}, value) && *value >= least &&
           *value <= most;
}

static bool read_pair(const char *text, const char *separators, int least, int *first,
                      int *second) {
    const char *middle = strpbrk(text, separators);
    return middle && read_whole(text, (size_t)(middle - text), least, LARGEST_SIDE, first) &&
           read_whole(middle + 1, strlen(middle + 1), least, LARGEST_SIDE, second);
}

static bool read_round(SscOptions *options, const char *text) {
    const char *comma = strchr(text, ','), *last = comma ? comma + 1 : text;
    options->round_axes = comma ? 2 : 1;
    return read_whole(last, strlen(last), INT32_MIN, INT32_MAX, &options->round[0]) &&
           (!comma ||
            read_whole(text, (size_t)(comma - text), INT32_MIN, INT32_MAX, &options->round[1]));
}

static bool apply(SscOptions *options, int id, const char *value) {
    int frames = 0;
    switch (id) {
    case HEADLESS: return options->headless = true;
    case STATS: return options->stats = true;
    case NOTICES: return options->notices = true;
    case FRAMES:
        if (!read_whole(value, strlen(value), 1, INT32_MAX, &frames)) return false;
        options->frames = frames;
        return true;
    case SIZE: return read_pair(value, "xX", 1, &options->width, &options->height);
    case TIME:
        return ssc_parse_float((SscString){value, (ptrdiff_t)strlen(value)}, &options->time) &&
               !ssc_is_nan(options->time) && !ssc_is_infinite(options->time);
    case PROBE:
        options->probe = true;
        return read_pair(value, ",", 0, &options->probe_x, &options->probe_y);
    case ROUND: return read_round(options, value);
    case COMPUTE:
        options->compute = strcmp(value, "gpu") == 0 ? SSC_COMPUTE_ON_GPU : SSC_COMPUTE_ON_CPU;
        return options->compute == SSC_COMPUTE_ON_GPU || strcmp(value, "cpu") == 0;
    case SCREENSHOT: options->screenshot = value; break;
    case RECORD: options->record = value; break;
    default: options->input = value;
    }
    return *value != '\0';
}

// The start of a name will do, if no other has it. Gives 0 for none.
static int find_option(const char *start, size_t length) {
    int found = 0, count = 0;
    for (int id = HEADLESS; id < COUNT; id++) {
        if (strncmp(table[id].name, start, length) != 0) continue;
        found = id;
        count++;
    }
    return count == 1 ? found : 0;
}

// Takes `--name`, `--name=value` or `--name value` from the front of `*words`.
static SscOptionsResult read_option(SscOptions *options, const char *name, char ***words) {
    const char *word = *(*words)++, *equals = strchr(word, '='),
               *value = equals ? equals + 1 : NULL;
    int id = find_option(word + 2, strcspn(word + 2, "="));
    if (value && !table[id].value) id = 0;
    if (!value && table[id].value && **words) value = *(*words)++;
    if (id == HELP) {
        print_help(name);
        return SSC_OPTIONS_HELPED;
    }
    if (strcmp(word, "--profile") == 0)
        fprintf(stderr, "%s: error: --profile is ssc's option, so it goes before the file\n", name);
    else if (!id)
        fprintf(stderr, "%s: error: unknown option %s; put it after -- if it is for the program\n",
                name, word);
    else if (table[id].value && !value)
        fprintf(stderr, "%s: error: %s needs %s\n", name, word, table[id].wanted);
    else if (!apply(options, id, value ? value : ""))
        fprintf(stderr, "%s: error: --%s needs %s, not \"%s\"\n", name, table[id].name,
                table[id].wanted, value);
    else
        return SSC_OPTIONS_RUN;
    fprintf(stderr, "Try --help.\n");
    return SSC_OPTIONS_WRONG;
}

SscOptionsResult ssc_options_read(SscOptions *options, const char *name, int argc, char **argv) {
    *options = (SscOptions){.arguments = argv + 1};
    bool has_ended = false;
    for (char **words = argv + 1; words < argv + argc;) {
        if (has_ended || strncmp(*words, "--", 2) != 0) {
            options->arguments[options->argument_count++] = *words++;
        } else if (strcmp(*words, "--") == 0) {
            has_ended = true;
            words++;
        } else {
            SscOptionsResult result = read_option(options, name, &words);
            if (result != SSC_OPTIONS_RUN) return result;
        }
    }
    return SSC_OPTIONS_RUN;
}

SscArray *ssc_arguments(void) {
    const SscOptions *options = &ssc_runtime()->options;
    SscArray *words = ssc_array_new(&ssc_type_String, options->argument_count, NULL);
    for (int i = 0; i < options->argument_count; i++)
        SSC_ITEMS(SscString, words)[i] = ssc_string_from_c(options->arguments[i]);
    return words;
}
