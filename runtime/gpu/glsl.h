// The GLSL that the runtime writes around the compiler's. Texts are on the collected heap.
#pragma once

#include "gpu/program.h"

// The texture that holds a batch's records, when attributes cannot.
#define SSC_GLSL_RECORDS "ssc_records"

// The uniform that says where in its log a logging program's outputs start.
#define SSC_GLSL_LOG_FIRST "ssc_log_first"

// A piece's text or name, with each `$` replaced by the prefix of its part.
const char *ssc_glsl_prefixed(const char *text, int part);

// The name of the uniform that holds a whole array's count.
const char *ssc_glsl_count_name(const SscUse *array);

// The whole text of one stage of a program.
const char *ssc_glsl_stage(const SscRecipe *recipe, const SscGlProgram *program, unsigned stage);

// A stage of the runtime's own, behind the device's version.
const char *ssc_glsl_versioned(const char *source);
