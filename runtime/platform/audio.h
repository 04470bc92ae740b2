// The audio device, and the decoders that feed it.
//
// There is one for the whole process, where a host and each of its libraries may use it. So what
// plays on a channel, or as the music, may be another's.
//
// The platform also defines SscSound, in collected memory, and ssc_sound_duration.
#pragma once

#include "assets/asset.h"
#include "core/bytes.h"
#include "ssc/sound.h"

enum { SSC_CHANNEL_COUNT = 64, SSC_LOWEST_RATE = 1000, SSC_HIGHEST_RATE = 384000 };

// Openings are counted, and all else here needs one. With no device, or if it is to be `unheard`,
// sound goes nowhere in real time.
void ssc_audio_open(bool unheard);
void ssc_audio_close(void);

// Seconds of sound that have gone to the device.
double ssc_audio_clock(void);

SscSound *ssc_audio_decode(SscAsset file, SscSite site);

// For one speaker, from -1 to 1. The sound may keep the samples.
SscSound *ssc_audio_of_samples(float *samples, ptrdiff_t count, int rate, SscSite site);

// The caller keeps the sound alive while it plays.
void ssc_audio_play(int channel, SscSound *sound, double volume, double pan, bool loop);
void ssc_audio_stop(int channel);
bool ssc_audio_is_busy(int channel);
bool ssc_audio_is_playing(int channel, const SscSound *sound);

// What `ssc build` puts before a sound file for the web, where the browser decodes it only later.
typedef struct {
    double duration;
    double rate;
} SscSoundFacts;

// These two are for that conversion, and the web has neither.
SscSoundFacts ssc_audio_facts(SscAsset file, SscSite site);
SscBytes ssc_audio_as_wav(SscAsset file, SscSite site);

// Music is decoded as it plays, from a file that the caller keeps alive. One piece plays at a time.
typedef struct SscDecoder SscDecoder;

SscDecoder *ssc_decoder_open(const SscAsset *file, SscSite site);

// Stops it, if it is the one that plays. It may be NULL.
void ssc_decoder_close(SscDecoder *decoder);

// Infinite if the format cannot tell.
double ssc_decoder_duration(SscDecoder *decoder);

// Gives NULL, or why it cannot.
const char *ssc_decoder_play(SscDecoder *decoder, bool loop);

// A paused one counts. It may be NULL.
bool ssc_decoder_is_playing(const SscDecoder *decoder);

// These two do nothing unless it is the one that plays. Seeking gives the position that it reached,
// or a negative number.
void ssc_decoder_pause(const SscDecoder *decoder, bool paused);
double ssc_decoder_seek(SscDecoder *decoder, double position);

void ssc_audio_set_music_volume(double volume);
