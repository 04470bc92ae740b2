// The window and the timed loop of the programs that call raylib.
#pragma once

#include <raylib.h>
#include <stddef.h>

#include "frames.h"
#include "mesh.h"

void open_window(void);
Mesh upload_mesh(MeshData data, float *texcoords);

// Times frames that clear, call `draw` and wait for the GPU, then saves the last if asked to.
void run(void (*draw)(float seconds));

// Mesa's driver that draws nothing crashes in raylib's 2D batch. Under it, this drops raylib's
// glDrawElements calls, which favours raylib.
void spare_noop_driver(void);
