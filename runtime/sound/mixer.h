// What this program is playing on the audio device.
//
// Headless, the mixer is silent: files are still decoded and checked, but what plays follows the
// frame clock, so runs repeat.
#pragma once

#include "core/context.h"
#include "platform/audio.h"

typedef struct {
    const SscSound *sound; // keeps the samples alive while the device reads them
    double ends;           // by ssc_mixer_clock
} Channel;

typedef struct {
    const SscMusic *music; // NULL when stopped
    SscDecoder *decoder;
    bool loop, paused;
    double position, noted; // the position, and when by ssc_mixer_clock it was so
} Track;

typedef struct {
    bool open, silent;
    Channel channels[SSC_CHANNEL_COUNT];
    Track track;
} Mixer;

// Opens the device on first use.
Mixer *ssc_mixer(void);

// Seconds of sound that have gone to the device, or if the mixer is silent, of the frame clock.
double ssc_mixer_clock(void);

// Stops every sound, and the music, that this mixer started.
void ssc_mixer_hush(Mixer *mixer);

// Whether a sound of this mixer's is playing on a channel.
bool ssc_channel_playing(const Mixer *mixer, int channel);
