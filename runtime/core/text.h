// What the rest of the core shares with the operations on strings.
#pragma once

#include "ssc/value.h"

// The part of `text` inside its outer spaces. It is not terminated.
SscString ssc_without_spaces(SscString text);
