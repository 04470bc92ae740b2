// Make's rules, as compilers write them and build systems read them: `target: input input…`.
#pragma once

#include "driver/job.h"

const char *depfile_format(Arena *arena, const char *target, InputList inputs);

// Whether a text has just the shape that depfile_format gives, and so nothing that a person wrote.
bool is_depfile(const char *text);

// The inputs of the first rule.
StringList depfile_parse(Arena *arena, const char *rule);
