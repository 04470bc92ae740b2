// The versions of the program that are loaded.
//
// The heap points into them: at string literals, type descriptors and closures' code. So a version
// stays loaded for as long as anything does, and no value ever has to be rewritten.
#pragma once

#include "os/live.h"
#include "reload/world.h"

typedef struct SscVersion {
    SscLiveModule *module;
    SscWorld *world; // NULL once that has been given up

    SscLoadedCode code;
    bool is_used;
    struct SscVersion *next;
} SscVersion;

// Takes the bytes of a shared object. After a failure, gives NULL and sets `*problem`.
SscVersion *ssc_version_load(SscVersion **all, const char *bytes, size_t size,
                             const char **problem);

// Gives it its texts, which follow one another, each ending in a zero.
void ssc_version_set_texts(const SscVersion *version, const char *texts, size_t length);

// Makes the function values of every version in its world run this version's code.
void ssc_version_activate(SscVersion *all, const SscVersion *active);

// Unloads the versions that nothing points into, other than these two, which may be NULL.
void ssc_versions_collect(SscVersion **all, SscVersion *current, SscVersion *fallback);
