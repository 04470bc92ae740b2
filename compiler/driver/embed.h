// The files and folders that string literals name as assets, and the files that those refer to.
#pragma once

#include "driver/job.h"

typedef struct {
    const char *path;
    Bytes made;             // its bytes, unless they are a file's: a listing, or a packed form
    bool is_only_for_model; // it is one, or a part of one, and is loaded in no other way
} Embedded;

typedef LIST(Embedded) EmbeddedList;

// As the runtime will ask for it.
const char *asset_path(Arena *arena, Asset asset);

// All of them. One that cannot be read is an error if a run would stop at it, and a
// warning if it might.
EmbeddedList find_assets(Job *job);
