#include "base/path.h"

#include <string.h>

#include "base/text.h"

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : arena_copy_text(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return arena_copy_text(arena, name, (size_t)(path_extension(path) - name));
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    return path[0] == '/' ? path : arena_format(arena, "%s/%s", folder, path);
}

bool path_is_relative_to_file(const char *name) {
    return starts_with(name, "./") || starts_with(name, "../");
}
