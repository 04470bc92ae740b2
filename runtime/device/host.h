// Borrowing the context of a program that embeds this one.
#pragma once

#include "device/device.h"

typedef struct SscHostState SscHostState;

typedef struct {
    SscGlName framebuffer;
    SscRectangle viewport;
    bool always_encodes; // it is sRGB, and the device has no switch for that
} SscHostScreen;

SscHostState *ssc_host_state_new(void);

// Saves the GL state that the runtime changes, and sets what the runtime takes for granted.
SscHostScreen ssc_device_borrow(SscDevice *device, SscHostState *host);

// Restores that state, if it is borrowed.
void ssc_device_give_back(const SscDevice *device, SscHostState *host);
