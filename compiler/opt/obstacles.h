// Looks through one round of a loop, and the calls in it, for what would end each batch.
#pragma once

#include "opt/draw_loops.h"

// The set of the variables whose arrays some shader reads.
Table arrays_of_shaders(const Lowered *lowered);

Obstacle find_obstacle(Arena *arena, const Table *arrays_of_shaders, const Ir *loop);
