// The executables of `ssc run`, kept between runs.
//
// The compiler is quick enough to run every time, so an entry is looked up by its result: the C,
// and the commands that build it. Imports and the compiler's version therefore need no tracking.
#pragma once

#include "driver/toolchain.h"

typedef struct {
    Arena *arena;
    const char *path; // NULL if there is no folder that is safe to use
    Bytes key;
} CacheEntry;

CacheEntry cache_entry(const Job *job, const BuildPlan *plan);

// Whether the entry's file is the executable that building would give now.
bool cache_holds(const CacheEntry *entry);

// Returns whether it was stored. Failing to is no error.
bool cache_store(const CacheEntry *entry, const Product *product);
