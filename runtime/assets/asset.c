// Finds and reads assets. Files are read whole, so that decoders treat embedded ones and those on
// disk alike.
#include "assets/asset.h"
#include "assets/packing.h"
#include "core/bytes.h"
#include "core/context.h"
#include "core/heap.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *ssc_asset_path(const char *folder, const char *path) {
    if (!folder[0] || path[0] == '/') return path;
    size_t size = strlen(folder) + strlen(path) + 2;
    char *joined = ssc_heap_allocate(size, false, NULL);
    snprintf(joined, size, "%s/%s", folder, path);
    return joined;
}

static int compare_with_file(const void *path, const void *file) {
    return strcmp(path, ((const SscEmbeddedFile *)file)->path);
}

const SscEmbeddedFile *ssc_embedded_file(const char *path) {
    const SscProgram *program = ssc ? ssc_runtime()->program : NULL;
    const SscEmbeddedFile *files = program && program->files ? program->files : ssc_embedded_files;
    return bsearch(path, files + 1, files->size, sizeof *files, compare_with_file);
}

SscAsset ssc_asset_find(const char *path, bool embeddable) {
    const SscEmbeddedFile *file = embeddable ? ssc_embedded_file(path) : NULL;
    if (file) return (SscAsset){path, true, file->bytes, .size = file->size};
    SscAsset asset = {.path = path, .embeddable = embeddable};
    SscBytes contents = {0};
    int error = ssc_read_bytes(path, &contents, NULL);
    asset.bytes = (const unsigned char *)contents.bytes;
    asset.size = contents.size;
    asset.problem = error ? strerror(error) : NULL;
    return asset;
}

SscAsset ssc_asset_find_media(const char *path, bool embeddable) {
    const SscEmbeddedFile *file =
        embeddable ? ssc_embedded_file(ssc_asset_path(path, &SSC_PACKED[1])) : NULL;
    return file ? (SscAsset){path, true, file->bytes, file->size, .is_packed = true}
                : ssc_asset_find(path, embeddable);
}

SscAsset ssc_asset_as_utf8(SscAsset file) {
    SscBytes text = ssc_as_utf8((SscBytes){(const char *)file.bytes, file.size}, NULL);
    file.bytes = (const unsigned char *)text.bytes;
    file.size = text.size;
    return file;
}

const char *ssc_whole_asset_path(const char *kind, SscString folder, SscString path, SscSite site) {
    if (memchr(path.bytes, '\0', path.length))
        ssc_fault(site, "cannot load the %s: its path holds a zero character", kind);
    return ssc_asset_path(ssc_string_to_c(folder), ssc_string_to_c(path));
}

SscAsset ssc_asset_read(const char *kind, SscString folder, SscString path, SscSite site) {
    SscAsset asset =
        ssc_asset_find(ssc_whole_asset_path(kind, folder, path, site), folder.length > 0);
    if (!asset.bytes) ssc_asset_fault(kind, &asset, asset.problem, site);
    return asset;
}

SscAsset ssc_asset_open(const char *kind, SscString folder, SscString path, SscSite site) {
    SscAsset asset =
        ssc_asset_find_media(ssc_whole_asset_path(kind, folder, path, site), folder.length > 0);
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

bool ssc_has_extension(SscAsset file, const char *extension) {
    return ssc_same_word(ssc_file_extension(file.path), extension);
}
