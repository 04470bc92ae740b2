// The collected heap, for the rest of the runtime.
#pragma once

#include "ssc/heap.h"

// For a process that is SSC's own.
void ssc_heap_start(void);

// For a library inside another program. It shares the collector with whatever else is there, and
// may be unloaded first, so this filters nothing and gives it no callbacks.
void ssc_heap_start_collector(void);

// How many there have been. No address is used again until the next.
size_t ssc_heap_collections(void);

// Counts memory that a collected object holds elsewhere, as on the GPU, toward the next collection.
void ssc_heap_add_pressure(size_t size);
