// `ssc explain`: the user's source, with the stages in which each line runs and notes on what was
// moved, what crosses between stages, and which draws merge.
#pragma once

#include "ir/compilation.h"
#include "ir/lowered.h"

// The compilation must have succeeded.
void explain_program(const Compilation *compilation, Text *out);

// What is sent for one input of a shader, and when.
const char *explain_channel(const Compilation *compilation, const Input *input);

// What a pass writes in one of its inputs, or NULL.
const char *explain_write(const Compilation *compilation, const Shader *pass, const Input *input);
