// Text that grows on the collected heap: an array of bytes, with a zero after the last.
#pragma once

#include "gpu/declare.h"
#include "ssc/value.h"

SscArray *ssc_text_new(void);
SSC_PRINTF(2) void ssc_put(SscArray *text, const char *format, ...);
SSC_PRINTF(1) const char *ssc_printed(const char *format, ...);

// For the declarations of a stage.
SscGlslSink ssc_text_sink(SscArray *text, unsigned stage, bool is_invariant);
