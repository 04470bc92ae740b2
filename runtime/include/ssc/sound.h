// Sounds and music, for library/sound.ssc. Times are in seconds, and volumes from 0 to 1.
#pragma once

#include "ssc/value.h"

typedef struct SscSound SscSound;
typedef struct SscMusic SscMusic;

SscSound *ssc_load_sound(SscString folder, SscString path, SscSite site);
SscSound *ssc_sound_of_samples(const SscArray *samples, int32_t rate, SscSite site);
double ssc_sound_duration(const SscSound *sound);
void ssc_play_sound(SscSound *sound, double volume, double pan, bool loop);
void ssc_stop_sound(const SscSound *sound);
bool ssc_sound_playing(const SscSound *sound);

SscMusic *ssc_load_music(SscString folder, SscString path, SscSite site);
double ssc_music_duration(const SscMusic *music);
void ssc_play_music(SscMusic *music, bool loop, SscSite site);
void ssc_stop_music(void);
void ssc_pause_music(bool paused);
bool ssc_music_playing(void);
double ssc_music_position(void);
void ssc_seek_music(double position);
void ssc_set_music_volume(double volume);
