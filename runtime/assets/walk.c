#include "walk.h"

#include <errno.h>
#include <string.h>

// Links are followed, so these also end a walk that goes round in circles.
enum { DEEPEST_FOLDER = 32, MOST_ENTRIES = 20000 };

bool ssc_is_stray_file(const char *name) {
    size_t length = strlen(name);
    return name[0] == '.' || (length && name[length - 1] == '~') ||
           strcmp(name, "Thumbs.db") == 0 || strcmp(name, "desktop.ini") == 0;
}

static bool extend_path(SscWalk *walk, const char *separator, const char *name) {
    size_t length = strlen(walk->path), room = sizeof walk->path - length;
    if ((size_t)snprintf(walk->path + length, room, "%s%s", separator, name) < room) return true;
    walk->problem = strerror(ENAMETOOLONG);
    return false;
}

static bool is_past_a_limit(SscWalk *walk) {
    if (walk->depth > DEEPEST_FOLDER) walk->problem = "its folders nest more than 32 deep";
    if (walk->count > MOST_ENTRIES) walk->problem = "it holds more than 20,000 files and folders";
    if (walk->problem) walk->path[walk->root_length] = '\0';
    return walk->problem;
}

static void visit_entry(const char *name, void *state) {
    SscWalk *walk = state;
    if (walk->problem || ssc_is_stray_file(name)) return;
    size_t length = strlen(walk->path);
    walk->count++;
    if (is_past_a_limit(walk) || !extend_path(walk, "/", name)) return;
    walk->depth++;
    int error = ssc_os_list_folder(walk->path, visit_entry, walk);
    walk->depth--;
    if (error && error != ENOTDIR) walk->problem = strerror(error);
    if (walk->problem) return;
    walk->visit(walk->state, walk->path + walk->root_length + 1, !error);
    walk->path[length] = '\0';
}

bool ssc_walk_folder(SscWalk *walk, const char *folder) {
    if (!extend_path(walk, "", folder)) return false;
    walk->root_length = strlen(folder);
    int error = ssc_os_list_folder(folder, visit_entry, walk);
    if (error) walk->problem = strerror(error);
    return !walk->problem;
}
