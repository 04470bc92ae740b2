// The GLSL that the runtime writes around the compiler's. Texts are on the collected heap.
#pragma once

#include "gpu/recipe.h"

// The buffer texture that holds a batch's records, when attributes cannot.
#define SSC_GLSL_RECORDS "ssc_records"

// The uniform that says where in its log a logging program's outputs start.
#define SSC_GLSL_LOG_FIRST "ssc_log_first"

// The type of a texture that a shader reads as weighted colours.
#define SSC_GLSL_WEIGHTED "weightedSampler2D"

// A piece's text or name, with each `$` replaced by the prefix of its part.
const char *ssc_glsl_prefixed(const char *text, int part);

// The name of the uniform that holds a whole array's count.
const char *ssc_glsl_count_name(const SscUse *array);

// Sets the recipe's `outputs`, `sets_point_size`, `sets_depth` and `discards`.
void ssc_glsl_find_outputs(SscRecipe *recipe);

// The whole text of a stage, where the values in `varying` come from each draw's record.
const char *ssc_glsl_vertex(const SscRecipe *recipe, uint64_t varying);
const char *ssc_glsl_fragment(const SscRecipe *recipe, uint64_t varying, unsigned finish);
