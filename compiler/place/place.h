// Placement: drops the work of shaders that nothing reads, and moves work that is the same for a
// whole draw from the fragment stage to the vertex stage.
//
// Work moves only where no step, choice or index can see the difference. So it never moves to the
// host, whose functions round otherwise and treat `nan` otherwise, and never into an interpolated
// varying, which blurs whole numbers and turns `infinity` into `nan`. A flat varying carries the
// bits that the same GPU worked out. What is left is that the driver may rearrange the two halves
// otherwise than the whole, and sight.h says where that cannot show.
//
// Each function that shaders call gets a second body in `compilation->placement`, in which moved
// work is wrapped in IR_MOVED. The host goes on using the first.
#pragma once

#include "ir/compilation.h"

void place_program(Compilation *compilation);
