// The audio device, and what is playing on it.
//
// Headless, or with no device, the mixer is silent. Files are still decoded and checked, but what
// plays and how far it has got then follow the frame clock, so a program behaves the same.
#pragma once

#include "core/context.h"
#include "ssc/sound.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { CHANNEL_COUNT = 64 };

typedef struct {
    const SscSound *sound; // keeps the samples alive while SDL's thread reads them
    double ends;           // by the frame clock
} Channel;

typedef struct {
    const SscMusic *music; // NULL when stopped
    Mix_Music *decoder;
    bool loop, paused;
    double position, noted; // the position, and when by the frame clock it was so
} Track;

typedef struct {
    bool open, silent;
    int bytes_per_second;
    Channel channels[CHANNEL_COUNT];
    Track track;
} Mixer;

// Opens the device on first use.
Mixer *ssc_mixer(void);

static inline double ssc_mixer_clock(void) {
    return ssc->clock / 1000;
}

// From 0 to 1 into 0 to `most`. NaN gives 0.
static inline int ssc_mixer_level(double level, int most) {
    return level > 0 ? (int)(SDL_min(level, 1) * most + 0.5) : 0;
}
