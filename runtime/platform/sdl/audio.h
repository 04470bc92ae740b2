// What this folder's files of sound share.
#pragma once

#include "platform/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>

// Samples at their own rate. The bytes are the collector's.
typedef struct {
    Uint8 *bytes;
    ptrdiff_t frames;
    SDL_AudioFormat format;
    int channels, rate;
} Samples;

// No samples, in the form that the device takes.
Samples ssc_audio_format(void);

static inline ptrdiff_t ssc_frame_size(Samples samples) {
    return (ptrdiff_t)samples.channels * SDL_AUDIO_BITSIZE(samples.format) / 8;
}

// In the device's form, but at the file's own rate where that is known.
Samples ssc_decode_samples(SscAsset file, SscSite site);

// Converts samples for the device, to be played once or over and over.
Mix_Chunk ssc_chunk_of(Samples source, bool loops, SscSite site);

// Faults if the file is cut short.
void ssc_check_whole(const char *kind, const SscAsset *file, SscSite site);

// Rewrites the rate in a copy of a WAV, FLAC or Ogg Vorbis file, and gives the one that it had. Any
// other file is left as it is, and gives `rate`.
int ssc_relabel_rate(SscAsset *file, int rate);

// From 0 to 1 into 0 to `most`. NaN gives 0.
static inline int ssc_mixer_level(double level, int most) {
    return level > 0 ? (int)(SDL_min(level, 1) * most + 0.5) : 0;
}
