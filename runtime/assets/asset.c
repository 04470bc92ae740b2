// Finds and reads assets. Files are read whole, so that decoders treat embedded ones and those on
// disk alike.
#include "assets/asset.h"
#include "core/context.h"
#include "core/heap.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// SDL counts a file's bytes in an int.
enum { LARGEST_FILE = INT32_MAX };

// A pipe has no size to ask for, so the buffer grows until the file ends.
static unsigned char *read_to_end(FILE *file, size_t expected, size_t *size) {
    unsigned char *bytes = NULL;
    *size = 0;
    for (size_t room = expected + 1; *size <= LARGEST_FILE; room = 2 * room + BUFSIZ) {
        unsigned char *larger = ssc_heap_allocate(room, false, NULL);
        if (bytes) memcpy(larger, bytes, *size);
        bytes = larger;
        *size += fread(bytes + *size, 1, room - *size, file);
        if (ferror(file)) return NULL;
        if (*size == room) continue;
        bytes[*size] = '\0';
        return bytes;
    }
    errno = EFBIG;
    return NULL;
}

static unsigned char *read_opened(FILE *file, size_t *size) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) return NULL;
    if (status.st_size <= LARGEST_FILE) return read_to_end(file, status.st_size, size);
    errno = EFBIG;
    return NULL;
}

static const unsigned char *read_file(const char *path, size_t *size, const char **problem) {
    FILE *file = fopen(path, "rbe");
    const unsigned char *bytes = file ? read_opened(file, size) : NULL;
    if (!bytes) *problem = strerror(errno);
    if (file) fclose(file);
    return bytes;
}

const char *ssc_asset_path(const char *folder, const char *path) {
    if (!folder[0] || path[0] == '/') return path;
    size_t size = strlen(folder) + strlen(path) + 2;
    char *joined = ssc_heap_allocate(size, false, NULL);
    snprintf(joined, size, "%s/%s", folder, path);
    return joined;
}

SscAsset ssc_asset_find(const char *path, bool embeddable) {
    SscAsset asset = {.path = path, .embeddable = embeddable};
    const SscProgram *program = ssc ? ssc_runtime()->program : NULL;
    const SscEmbeddedFile *files = program && program->files ? program->files : ssc_embedded_files;
    for (const SscEmbeddedFile *file = files; embeddable && file->path; file++) {
        if (strcmp(file->path, path) != 0) continue;
        asset.bytes = file->bytes;
        asset.size = file->size;
        return asset;
    }
    asset.bytes = read_file(path, &asset.size, &asset.problem);
    return asset;
}

SscAsset ssc_asset_open(const char *kind, SscString folder, SscString path, SscSite site) {
    if (memchr(path.bytes, '\0', path.length))
        ssc_fault(site, "cannot load the %s: its path holds a zero character", kind);
    SscAsset asset = ssc_asset_find(ssc_asset_path(folder.bytes, path.bytes), folder.length > 0);
    if (!asset.bytes) ssc_asset_fault(kind, &asset, asset.problem, site);
    if (asset.size == 0) ssc_asset_fault(kind, &asset, "the file is empty", site);
    return asset;
}

void ssc_asset_fault(const char *kind, const SscAsset *asset, const char *reason, SscSite site) {
    ssc_fault(site, "cannot load the %s \"%s\": %s", kind, asset->path, reason);
}

const char *ssc_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ssc_file_extension(const char *path) {
    const char *dot = strrchr(ssc_file_name(path), '.');
    return dot ? dot + 1 : "";
}
