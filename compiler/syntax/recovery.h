// The parser's main loop, which goes on after errors.
#pragma once

#include "syntax/build.h"

// The statements from the start of a line up to `end`.
NodeList parse_statements(Builder *builder, int start, int end);
