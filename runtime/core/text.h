// What the rest of the core shares with the operations on strings.
#pragma once

#include "ssc/value.h"

// The part of `text` inside its outer spaces. It is not terminated.
SscString ssc_without_spaces(SscString text);

static inline uint64_t ssc_hash_step(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}
