// One run of a pass, as both the CPU and the GPU take it.
#pragma once

#include "core/context.h"
#include "core/writes.h"

// An axis, walked in the direction in which an index grows.
typedef struct {
    int axis;
    int32_t count;
    int64_t step; // at least 1
    bool is_backward;
} SscStride;

// The elements of an array that the rounds own. No two rounds have the same.
typedef struct {
    SscArray *array;             // NULL in a variant that is not in use
    int64_t lowest, end;         // of all their indices, in range or not
    SscRange range;              // the part of that which the array has
    SscStride strides[SSC_AXES]; // the shorter step first
} SscShare;

struct SscWork {
    const SscCompute *pass;
    SscSite site;
    int32_t from[SSC_AXES], counts[SSC_AXES];
    int32_t rounds;
    const SscShare *shares;  // of each owned array
    SscArray *const *totals; // of each total: its array, or for a variable one of one element
    SscRoundLog *log;        // NULL unless it prints
    double cpu_seconds;      // that long passes have taken so far
};

static inline SscArray *ssc_pass_array(const SscCompute *pass, uint32_t offset) {
    return *(SscArray *const *)((const char *)pass->values + offset);
}

// What a total is before any contribution.
static inline double ssc_empty_total(const SscTotal *total) {
    if (total->kind == SSC_SUM) return 0;
    if (total->is_int) return total->kind == SSC_LEAST ? INT32_MAX : INT32_MIN;
    return total->kind == SSC_LEAST ? __builtin_inf() : -__builtin_inf();
}

// Memory that one run leaves to the next. It is held weakly, so the collector takes what is idle.
typedef struct {
    void **link;
    size_t size;
    bool has_pointers;
} SscSpare;

enum { SSC_SPARES = 16 };

typedef struct {
    SscSpare items[SSC_SPARES];
    unsigned next;
} SscSpares;

void ssc_compute_on_cpu(const SscWork *work, SscSpares *spares);
