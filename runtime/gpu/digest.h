// A digest is an array that the library works out from another, in the form that its shaders want.
// A draw sees what an array holds at that draw, so a digest is filled then and not at the bind.
#pragma once

#include "ssc/value.h"

// Kept with the source, which has at most one.
typedef struct {
    SscArray *array;
    SscClosure fill;
    uint64_t source_version;
} SscDigest;

// Fills a digest again if its source has changed.
void ssc_digest_follow_source(SscArray *array);
