// Error messages, shown over the picture.
#pragma once

#include "ssc/gpu.h"

// A zeroed one shows nothing. The collector must be able to see it.
typedef struct {
    SscString text;
    SscTexture *picture; // made when it is first drawn, and again when the window's size changes
    int height;          // of the text in it
} SscOverlay;

void ssc_overlay_draw(SscOverlay *overlay);
