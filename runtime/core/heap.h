// The collected heap, for the rest of the runtime.
#pragma once

#include "ssc/value.h"

void ssc_heap_start(void);

// Memory that is freed once unreachable. It is zeroed and scanned only if it `has_pointers`.
void *ssc_heap_allocate(size_t size, bool has_pointers, SscSite site);

// Counts memory that a collected object holds elsewhere, as on the GPU, toward the next collection.
void ssc_heap_add_pressure(size_t size);
