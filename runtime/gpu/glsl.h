// The GLSL that the runtime writes around the compiler's. Texts are on the collected heap.
#pragma once

#include "gpu/program.h"
#include "gpu/text.h"

// The texture that holds a batch's records, when attributes cannot.
#define SSC_GLSL_RECORDS "ssc_records"

// The uniform that says where in its log a logging program's outputs start.
#define SSC_GLSL_LOG_FIRST "ssc_log_first"

// A text or a name, with each `$` replaced by the prefix of its part.
const char *ssc_glsl_prefixed(const char *text, int part);

// The whole text of one stage of a program.
const char *ssc_glsl_stage(const SscRecipe *recipe, const SscGlProgram *program, unsigned stage);

// What a vertex stage declares after its version, up to the end of its inputs.
void ssc_glsl_vertex_inputs(SscArray *text, const SscRecipe *recipe, const SscGlProgram *program);

// A stage of the runtime's own, behind the device's version.
const char *ssc_glsl_versioned(const char *source);

// What a joint program's text has in common with that. `prefix` goes before a recipe's names.

SscDeclaration ssc_glsl_declaration(const SscUse *use, const char *prefix);

// After this, the built-ins that read textures are overloads named ssc_texture and so on.
void ssc_glsl_take_over_built_ins(SscArray *text, unsigned stage);
void ssc_glsl_mark_self_filtered(SscArray *text, const SscRecipe *recipe, SscProgramVariant variant,
                                 const char *prefix);
void ssc_glsl_put_parts(SscArray *text, const SscRecipe *recipe, unsigned stage,
                        const char *prefix);

void ssc_glsl_declare_depth(SscArray *text, unsigned flags);
void ssc_glsl_begin_main(SscArray *text, unsigned stage, unsigned flags);
void ssc_glsl_finish_colors(SscArray *text, unsigned outputs, unsigned finish);
void ssc_glsl_end_main(SscArray *text, unsigned stage, unsigned flags);
