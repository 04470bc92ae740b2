// What the fuzz targets share. tests/fuzz/run builds and runs them.
#pragma once

#include <stdint.h>

#include "compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Reads the library's files and no others, whatever an input imports.
FileContents read_library_file(Arena *arena, const char *path);
