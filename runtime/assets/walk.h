// Which files belong to a folder of assets. The compiler links this too, so that `ssc build` embeds
// just what `ssc run` lists.
#pragma once

#include "../os/file.h"

#include <stdbool.h>

typedef struct {
    // `name` starts inside the folder. A subfolder comes after what is in it.
    void (*visit)(void *state, const char *name, bool is_folder);
    void *state;

    char path[SSC_OS_PATH_SIZE]; // where it is, or where it failed
    const char *problem;
    size_t root_length;
    int depth, count;
} SscWalk;

// Whether a name is that of a hidden file, an editor's backup or a file manager's own.
bool ssc_is_stray_file(const char *name);

// Visits the rest, in no order. Gives false if it has set `problem`.
bool ssc_walk_folder(SscWalk *walk, const char *folder);
