// The files and folders that string literals name as assets, and the files that those refer to.
#pragma once

#include "driver/job.h"

typedef struct {
    const char *path;
    bool is_folder;
    StringList names; // of a folder's files
} Embedded;

typedef LIST(Embedded) EmbeddedList;

// As the runtime will ask for it.
const char *asset_path(Arena *arena, Asset asset);

// All of them. One that cannot be read is an error if a run would stop at it, and a
// warning if it might.
EmbeddedList find_assets(Job *job);

// C that defines the runtime's `ssc_embedded_files` as these files.
const char *embed_assets(Job *job, EmbeddedList assets);
