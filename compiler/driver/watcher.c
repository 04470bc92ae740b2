// It watches folders, not files: many editors save by renaming a new file over the old one.
#include "driver/watcher.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

Watcher watcher_open(void) {
    return (Watcher){inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
}

// A symbolic link is saved where it leads.
static const char *real_path(Arena *arena, const char *path) {
    const char *resolved = path_resolve(arena, path);
    return resolved ? resolved : path;
}

void watcher_add(Watcher watcher, InputList files) {
    Arena arena = {0};
    EACH (file, files)
        inotify_add_watch(watcher.events, path_folder(&arena, real_path(&arena, file.path)),
                          IN_CLOSE_WRITE | IN_MOVED_TO);
    arena_release(&arena);
}

static bool names_one_of(const char *name, InputList files) {
    Arena arena = {0};
    bool found = false;
    EACH (file, files)
        found = found || strcmp(name, path_name(real_path(&arena, file.path))) == 0;
    arena_release(&arena);
    return found;
}

bool watcher_saw_save(Watcher watcher, InputList files) {
    _Alignas(struct inotify_event) char buffer[4096];
    bool saved = false;
    for (ssize_t length; (length = read(watcher.events, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + length;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            saved = saved || (event->len && names_one_of(event->name, files));
            at += sizeof *event + event->len;
        }
    }
    return saved;
}

bool any_changed(InputList files) {
    Arena arena = {0};
    bool changed = false;
    EACH (file, files) {
        const char *stamp = file_stamp(&arena, file.path);
        changed = changed || (*stamp && !same_text(stamp, file.stamp));
    }
    arena_release(&arena);
    return changed;
}
