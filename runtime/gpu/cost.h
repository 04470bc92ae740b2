// Whether a mixed batch is quicker through a joint program, or in plain batches.
#pragma once

#include "gpu/joint.h"

typedef struct {
    SscJoint *joint; // that could draw it, or NULL
    bool joins;
    bool counts_pixels; // either way, for later plans
    ptrdiff_t runs;     // of draws of one kind
} SscPlan;

SscPlan ssc_plan(SscGpu *gpu, const SscMix *mix, SscEnd why);
void ssc_note_pixels(const SscPlan *plan, uint32_t pixels);
