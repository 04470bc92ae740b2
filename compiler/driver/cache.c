// An entry is one file, so that it is replaced in one step. It is the product, and behind that,
// where the loader does not look: the whole key, the path and stamp of each file that went into
// it, and the offset of the key. The hash in its name only finds it; it proves nothing.
#include "driver/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/output.h"
#include "driver/process.h"
#include "live/fingerprint.h"

enum { CACHE_LIMIT = 256 << 20 };

static const char *cache_folder_path(Arena *arena) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (base && *base == '/') return path_join(arena, base, "ssc");
    return home && *home == '/' ? path_join(arena, home, ".cache/ssc") : NULL;
}

// What lies in the folder gets run, so nobody else may have been able to write there.
static const char *private_cache_folder(Arena *arena) {
    const char *folder = cache_folder_path(arena);
    struct stat status;
    bool is_private = folder && make_folders(arena, folder, 0700) && stat(folder, &status) == 0 &&
                      status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH));
    return is_private ? folder : NULL;
}

static void add_field(Text *text, const char *field) {
    text_append_bytes(text, field ? field : "", field ? strlen(field) + 1 : 1);
}

static void add_fields(Text *text, StringList fields) {
    EACH (field, fields)
        add_field(text, field);
    add_field(text, "");
}

static Bytes make_key(Arena *arena, StringList compiler, StringList fields) {
    static const char *const settings[] = {"CPATH",         "C_INCLUDE_PATH",  "LIBRARY_PATH",
                                           "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH"};
    Text key = {.arena = arena};
    add_fields(&key, compiler);
    // CC may be a wrapper and a compiler, as in "ccache gcc".
    for (int i = 0; compiler.items[i][0] != '-'; i++)
        add_field(&key, file_stamp(arena, find_command(arena, compiler.items[i])));
    for (int i = 0; i < COUNT_OF(settings); i++)
        add_field(&key, getenv(settings[i]));
    add_fields(&key, fields);
    return (Bytes){key.bytes, key.length};
}

CacheEntry cache_entry(const Job *job, StringList compiler, StringList fields) {
    Arena *arena = job->arena;
    CacheEntry entry = {arena, NULL, make_key(arena, compiler, fields)};
    const char *folder = private_cache_folder(arena);
    if (folder)
        entry.path = arena_format(arena, "%s/%.64s-%016" PRIx64, folder,
                                  path_stem(arena, job->request->path),
                                  fingerprint_bytes(0, entry.key.bytes, entry.key.length));
    return entry;
}

static bool stamps_hold(Arena *arena, const char *fields, const char *end, StringList *paths) {
    while (fields < end) {
        const char *stamp = fields + strlen(fields) + 1;
        if (stamp >= end || !same_text(stamp, file_stamp(arena, fields))) return false;
        PUSH(arena, *paths, fields);
        fields = stamp + strlen(stamp) + 1;
    }
    return true;
}

Product cache_find(const CacheEntry *entry) {
    Bytes file = entry->path ? read_file(entry->arena, entry->path, CACHE_LIMIT) : (Bytes){0};
    Product found = {0};
    size_t key_offset;
    if (!file.bytes || file.length < sizeof key_offset + entry->key.length) return found;
    size_t end = file.length - sizeof key_offset;
    memcpy(&key_offset, file.bytes + end, sizeof key_offset);
    if (key_offset > end - entry->key.length) return found;

    const char *key = file.bytes + key_offset;
    if (memcmp(key, entry->key.bytes, entry->key.length) != 0 ||
        !stamps_hold(entry->arena, key + entry->key.length, file.bytes + end, &found.files_read))
        return found;
    utimensat(AT_FDCWD, entry->path, NULL, 0); // marks it as recently used
    found.binary = (Bytes){file.bytes, key_offset};
    return found;
}

typedef struct {
    const char *path;
    struct stat status;
} CachedFile;

static int compare_times(struct timespec first, struct timespec second) {
    if (first.tv_sec != second.tv_sec) return first.tv_sec < second.tv_sec ? -1 : 1;
    return (first.tv_nsec > second.tv_nsec) - (first.tv_nsec < second.tv_nsec);
}

static int most_recent_first(const void *first, const void *second) {
    return compare_times(((const CachedFile *)second)->status.st_mtim,
                         ((const CachedFile *)first)->status.st_mtim);
}

// An entry, or what a killed ssc left of one. The folder may be a link to one that holds more.
static bool is_ours(const char *name) {
    const char *hash = strrchr(name, '-');
    return starts_with(name, DRAFT_PREFIX) ||
           (hash && strlen(hash + 1) == 16 && strspn(hash + 1, "0123456789abcdef") == 16);
}

void cache_trim(Arena *arena) {
    const char *folder = private_cache_folder(arena);
    DIR *listing = folder ? opendir(folder) : NULL;
    if (!listing) return;
    LIST(CachedFile) files = {0};
    for (const struct dirent *item; (item = readdir(listing));) {
        CachedFile file = {.path = path_join(arena, folder, item->d_name)};
        if (is_ours(item->d_name) && lstat(file.path, &file.status) == 0 &&
            S_ISREG(file.status.st_mode))
            PUSH(arena, files, file);
    }
    closedir(listing);
    if (files.count)
        qsort(files.items, (size_t)files.count, sizeof *files.items, most_recent_first);
    off_t total = 0;
    EACH (file, files)
        if ((total += file.status.st_size) > CACHE_LIMIT) unlink(file.path);
}

// A file that changed during the build may have been read before the change. Where stamps are in
// whole seconds, they may be two seconds early.
static bool was_settled(const char *path, struct timespec started) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    if (status.st_ctim.tv_nsec == 0) status.st_ctim.tv_sec += 2;
    return compare_times(status.st_ctim, started) < 0;
}

bool cache_store(const CacheEntry *entry, const Product *product) {
    if (!entry->path) return false;
    Text file = {.arena = entry->arena};
    text_append_bytes(&file, product->binary.bytes, product->binary.length);
    text_append_bytes(&file, entry->key.bytes, entry->key.length);
    EACH (path, product->files_read) {
        add_field(&file, path);
        add_field(&file, file_stamp(entry->arena, path));
        if (!was_settled(path, product->started)) return false;
    }
    text_append_bytes(&file, (const char *)&product->binary.length, sizeof product->binary.length);

    Output output = {entry->path, {file.bytes, file.length}, true};
    return !write_whole(entry->arena, (OutputList){&output, 1, 1});
}
