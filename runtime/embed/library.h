// A library reaches GL only through this table, so one that draws nothing links no GL or SDL.
#pragma once

#include "ssc/library.h"

typedef struct SscLibraryGl {
    void (*enter)(SscGlLoader load); // saves the host's state
    void (*frame)(void *milliseconds);
    void (*flush)(void);
    void (*leave)(void); // restores it
} SscLibraryGl;
