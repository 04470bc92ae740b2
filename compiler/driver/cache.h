// The executables and objects of `ssc run`, kept between runs.
//
// The compiler is quick enough to run every time, so an entry is looked up by its result: the C,
// and the commands that build it. Imports and the compiler's version therefore need no tracking.
#pragma once

#include "driver/job.h"

typedef struct {
    Bytes binary;            // `bytes` is NULL if there is none
    StringList files_read;   // by the C compiler and the linker
    struct timespec started; // by the clock that stamps files
} Product;

typedef struct {
    Arena *arena;
    const char *path; // NULL if there is no folder that is safe to use
    Bytes key;
} CacheEntry;

// For what `compiler` makes of `fields`, which are flags, paths and texts.
CacheEntry cache_entry(const Job *job, StringList compiler, StringList fields);

// What the entry holds, if that is what building would give now. An executable's file can be run.
Product cache_find(const CacheEntry *entry);

// Returns whether it was stored. Failing to is no error.
bool cache_store(const CacheEntry *entry, const Product *product);

// Drops the entries that were used longest ago, if there are too many.
void cache_trim(Arena *arena);
