// Placement: moves work out of shaders to the earliest stage where that gives the same picture.
//
// It gives each function that shaders call a second body, `shader_body`, in which such work is
// wrapped in IR_MOVED. The host goes on using the first body, so its results never change.
#pragma once

#include "ir/facts.h"

void place_program(Program *program);
