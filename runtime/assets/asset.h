// The one way to an asset's bytes: the table that `ssc build` embedded, or else the disk.
#pragma once

#include "ssc/assets.h"

typedef struct {
    const char *path;           // where it was sought
    bool embeddable;            // it was named by a literal, or by a file that was
    const unsigned char *bytes; // the collector's, unless embedded
    size_t size;
    const char *problem; // why `bytes` is NULL
    bool is_packed;      // `ssc build` converted it
} SscAsset;

// "folder/path", or just the path if it is absolute or the folder is "".
const char *ssc_asset_path(const char *folder, const char *path);

// The same of the language's Asset, or a fault. `kind` is a word such as "image".
const char *ssc_whole_asset_path(const char *kind, SscString folder, SscString path, SscSite site);

const SscEmbeddedFile *ssc_embedded_file(const char *path); // or NULL
SscAsset ssc_asset_find(const char *path, bool embeddable);

// The same, but gives the packed form if there is one.
SscAsset ssc_asset_find_media(const char *path, bool embeddable);

// Finds the language's Asset in that way, or faults.
SscAsset ssc_asset_open(const char *kind, SscString folder, SscString path, SscSite site);

// Finds the file as it was written, which may be empty, or faults.
SscAsset ssc_asset_read(const char *kind, SscString folder, SscString path, SscSite site);

// A text file without its byte order mark, and converted if that says UTF-16.
SscAsset ssc_asset_as_utf8(SscAsset file);

_Noreturn void ssc_asset_fault(const char *kind, const SscAsset *asset, const char *reason,
                               SscSite site);

// What follows the last slash, and what follows the last dot in that. The latter may be "".
const char *ssc_file_name(const char *path);
const char *ssc_file_extension(const char *path);
// In any case.
bool ssc_has_extension(SscAsset file, const char *extension);
