// The collected heap, for the rest of the runtime.
#pragma once

#include "ssc/value.h"

// For a process that is SSC's own.
void ssc_heap_start(void);

// For a library inside another program. It shares the collector with whatever else is there, and
// may be unloaded first, so this filters nothing and gives it no callbacks.
void ssc_heap_start_collector(void);

// Memory that is freed once unreachable. It is zeroed and scanned only if it `has_pointers`.
void *ssc_heap_allocate(size_t size, bool has_pointers, SscSite site);

// Counts memory that a collected object holds elsewhere, as on the GPU, toward the next collection.
void ssc_heap_add_pressure(size_t size);
