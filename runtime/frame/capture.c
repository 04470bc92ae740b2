// A screenshot may replace any PNG. A recording replaces and removes only recorded frames, which it
// knows by their names and their first bytes.
#include "frame/capture.h"

#include "core/context.h"
#include "gpu/target.h"
#include "os/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_NAME "%06ld.png"

typedef enum { NOTHING_TO_LOSE, RECORDED_FRAME, OTHER_PNG, OTHER_FILE } FileKind;

// From the PNG's bit depth on, as ssc_encode_png starts a picture of the screen: 8-bit RGB, marked
// as sRGB, and then the pixels at once. The gaps are checksums and lengths.
static bool starts_as_frame(const char *start) {
    return memcmp(start + 24, "\x08\x02\0\0\0", 5) == 0 && memcmp(start + 37, "sRGB", 4) == 0 &&
           memcmp(start + 50, "IDAT", 4) == 0;
}

static FileKind kind_of(const char *path) {
    if (ssc_os_file_size(path) == 0) return NOTHING_TO_LOSE;
    char start[54];
    FILE *file = ssc_os_open(path);
    bool is_read = file && fread(start, sizeof start, 1, file) == 1;
    if (file) fclose(file);
    if (!is_read || memcmp(start, "\x89PNG\r\n\x1a\n", 8) != 0) return OTHER_FILE;
    return starts_as_frame(start) ? RECORDED_FRAME : OTHER_PNG;
}

static const char *frame_path(const char *folder, long frame) {
    size_t size = strlen(folder) + sizeof "/9223372036854775807.png";
    char *path = ssc_allocate(size);
    snprintf(path, size, "%s/" FRAME_NAME, folder, frame);
    return path;
}

static void check_frame_path(const char *path) {
    FileKind kind = kind_of(path);
    if (kind != NOTHING_TO_LOSE && kind != RECORDED_FRAME)
        ssc_fault(NULL, "--record will not overwrite `%s`, which is not a recorded frame", path);
}

// Adds the file's number to the array, if it is named as frames are.
static void note_number(const char *file, void *numbers) {
    char name[32];
    int32_t number = (int32_t)strtol(file, NULL, 10);
    snprintf(name, sizeof name, FRAME_NAME, (long)number);
    if (number >= 0 && strcmp(name, file) == 0) ssc_push(numbers, &number, sizeof number, NULL);
}

static void remove_if_recorded(const char *path) {
    int error = kind_of(path) == RECORDED_FRAME ? ssc_os_remove_file(path) : 0;
    if (error) ssc_fault(NULL, "cannot remove the old frame `%s`: %s", path, strerror(error));
}

// Old frames go now rather than at the end, which a fault or Ctrl-C would skip.
static void start_recording(const char *folder, long frames) {
    int error = ssc_os_make_folder(folder);
    if (error) ssc_fault(NULL, "cannot make the folder `%s`: %s", folder, strerror(error));
    SscArray *files = ssc_array_new(&ssc_type_Int, 0, NULL);
    error = ssc_os_list_folder(folder, note_number, files);
    if (error) ssc_fault(NULL, "cannot record into `%s`: %s", folder, strerror(error));
    const int32_t *numbers = files->items;
    for (ptrdiff_t i = 0; i < files->count; i++)
        if (numbers[i] == 0 || numbers[i] < frames)
            check_frame_path(frame_path(folder, numbers[i]));
    for (ptrdiff_t i = 0; i < files->count; i++)
        remove_if_recorded(frame_path(folder, numbers[i]));
}

void ssc_capture_check(void) {
    const char *path = ssc_runtime()->options.screenshot;
    if (path && kind_of(path) == OTHER_FILE)
        ssc_fault(NULL, "--screenshot will not overwrite `%s`, which is not a PNG", path);
}

static void save_screen(const char *path) {
    ssc_screen_save((SscString){path, (ptrdiff_t)strlen(path)}, NULL);
}

void ssc_capture_frame(void) {
    const SscOptions *options = &ssc_runtime()->options;
    if (!options->record) return;
    if (ssc->frame == 0) start_recording(options->record, options->frames);
    const char *path = frame_path(options->record, ssc->frame);
    check_frame_path(path);
    save_screen(path);
}

void ssc_capture_finish(void) {
    SscRuntime *runtime = ssc_runtime();
    ssc_capture_check(); // the program may have written there
    if (runtime->options.screenshot) save_screen(runtime->options.screenshot);
    runtime->screenshot_saved = true;
}
