// Notices when files are saved.
#pragma once

#include "driver/job.h"

typedef struct {
    int events; // readable when `watcher_saw_save` has work
} Watcher;

Watcher watcher_open(void);

// The files need not exist.
void watcher_add(Watcher watcher, InputList files);

// Takes the waiting events. Gives whether one of `files` was written or renamed into place.
bool watcher_saw_save(Watcher watcher, InputList files);

// Whether one of the files now differs from its stamp. One that is gone does not count, since an
// editor may be about to put it back.
bool any_changed(InputList files);
