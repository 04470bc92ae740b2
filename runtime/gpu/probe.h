// `print` in fragment shaders, for one pixel of one frame.
#pragma once

#include "gpu/batch.h"

// A pass of a logging program fills this many integer outputs: the log's length, and part of it.
enum { SSC_LOG_OUTPUTS = 3, SSC_LOG_PASS_WORDS = 4 * SSC_LOG_OUTPUTS - 1 };

typedef struct SscProbe SscProbe;

// Probes the draws from now on, at a pixel of the screen counted from its bottom left.
void ssc_probe_start(int x, int y);

// Draws a batch, and keeps what it prints for the pixel.
void ssc_probe_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count);

// Prints what was kept, if a probe has started, and ends it.
void ssc_probe_finish(SscGpu *gpu);
