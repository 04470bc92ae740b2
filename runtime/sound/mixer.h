// The audio device, and what is playing on it.
//
// With no device, SDL's dummy driver takes the sound in real time. Headless, the mixer is silent:
// files are still decoded and checked, but what plays follows the frame clock, so runs repeat.
#pragma once

#include "core/context.h"
#include "ssc/sound.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { CHANNEL_COUNT = 64 };

typedef struct {
    const SscSound *sound; // keeps the samples alive while SDL's thread reads them
    double ends;           // by ssc_mixer_clock
} Channel;

typedef struct {
    const SscMusic *music; // NULL when stopped
    Mix_Music *decoder;
    bool loop, paused;
    double position, noted; // the position, and when by ssc_mixer_clock it was so
} Track;

typedef struct {
    bool open, silent;
    int bytes_per_second;
    _Atomic double mixed, lead; // seconds mixed, and how far that was ahead of real time
    Channel channels[CHANNEL_COUNT];
    Track track;
} Mixer;

// Opens the device on first use.
Mixer *ssc_mixer(void);

// Seconds of sound that have gone to the device, or if the mixer is silent, of the frame clock.
double ssc_mixer_clock(void);

// From 0 to 1 into 0 to `most`. NaN gives 0.
static inline int ssc_mixer_level(double level, int most) {
    return level > 0 ? (int)(SDL_min(level, 1) * most + 0.5) : 0;
}
