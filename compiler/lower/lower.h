// Lowering, with the stage split: turns the checker's tree into statements for the host and for
// each shader, and decides what crosses between them. Reports what a stage cannot do.
#pragma once

#include "ir/compilation.h"

// Fills in `compilation->lowered`, which ir/lowered.h describes.
void lower_program(Compilation *compilation);
