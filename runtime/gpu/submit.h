// The steps of a draw that plain and mixed batches share.
#pragma once

#include "gpu/batch.h"
#include "gpu/program.h"

// Makes GL ready for a batch, with a program that writes the colour slots in `outputs`.
void ssc_apply_settings_of(SscGpu *gpu, const SscPending *pending, uint8_t outputs);

// These three are for the program in use, and send only what has changed.
void ssc_send_uniforms(SscGlProgram *program, const char *values, uint64_t steady_epoch);
void ssc_send_count(SscCount *uniform, int32_t count);
void ssc_bind_sampler(SscGpu *gpu, uint32_t unit, const SscUse *use, const char *values,
                      SscForm form, SscCount *count);

// Call after GL's draw, which stood for `count` of the program's.
void ssc_note_drawn(SscGpu *gpu, const SscPending *pending, ptrdiff_t count);
