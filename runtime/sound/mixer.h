// The audio device, and what is playing on it.
//
// With no device, SDL's dummy driver takes the sound in real time. Headless, the mixer is silent:
// files are still decoded and checked, but what plays follows the frame clock, so runs repeat.
//
// SDL2_mixer is one for the whole process, where a host and each of its libraries may use it. So
// what plays on a channel, or as the music, may be another's.
#pragma once

#include "assets/asset.h"
#include "core/context.h"
#include "ssc/sound.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { CHANNEL_COUNT = 64, LOWEST_RATE = 1000, HIGHEST_RATE = 384000 };

// Samples at their own rate. The bytes are the collector's.
typedef struct {
    Uint8 *bytes;
    ptrdiff_t frames;
    SDL_AudioFormat format;
    int channels, rate;
} Samples;

struct SscSound {
    Samples source;         // kept until `looped` is made
    Mix_Chunk once, looped; // as the device takes them; the second is made when it is first played
    double duration;
};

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
    Channel channels[CHANNEL_COUNT];
    Track track;
} Mixer;

// Opens the device on first use.
Mixer *ssc_mixer(void);

// Seconds of sound that have gone to the device, or if the mixer is silent, of the frame clock.
double ssc_mixer_clock(void);

// No samples, in the form that the device takes.
Samples ssc_mixer_format(void);

static inline ptrdiff_t ssc_frame_size(Samples samples) {
    return (ptrdiff_t)samples.channels * SDL_AUDIO_BITSIZE(samples.format) / 8;
}

// Converts samples for the device, to be played once or over and over.
Mix_Chunk ssc_chunk_of(Samples source, bool loops, SscSite site);

// Stops every sound, and the music, that this mixer started.
void ssc_mixer_hush(Mixer *mixer);

// Whether a sound of this mixer's is playing on a channel.
bool ssc_channel_playing(const Mixer *mixer, int channel);

// Opens a file of sound or music, or faults.
SscAsset ssc_sound_file(const char *kind, SscString folder, SscString path, SscSite site);

// Rewrites the rate in a copy of a WAV, FLAC or Ogg Vorbis file, and gives the one that it had. Any
// other file is left as it is, and gives `rate`.
int ssc_relabel_rate(SscAsset *file, int rate);

// From 0 to 1 into 0 to `most`. NaN gives 0.
static inline int ssc_mixer_level(double level, int most) {
    return level > 0 ? (int)(SDL_min(level, 1) * most + 0.5) : 0;
}
