// Sounds: decoded whole, and played on any of the mixer's channels.
#include "core/heap.h"
#include "sound/mixer.h"

#include <math.h>

enum { LONGEST_SECONDS = 600 };

SscSound *ssc_load_sound(SscString folder, SscString path, SscSite site) {
    SscAsset file = ssc_asset_open("sound", folder, path, site);
    ssc_mixer();
    return ssc_audio_decode(file, site);
}

SscSound *ssc_sound_of_samples(const SscArray *samples, int32_t rate, SscSite site) {
    if (rate < SSC_LOWEST_RATE || rate > SSC_HIGHEST_RATE)
        ssc_fault(site, "a sound's rate must be from %d to %d, but is %d", SSC_LOWEST_RATE,
                  SSC_HIGHEST_RATE, rate);
    if (samples->count > (ptrdiff_t)LONGEST_SECONDS * rate)
        ssc_fault(site, "a sound made of samples may last at most %d seconds", LONGEST_SECONDS);
    float *values = ssc_heap_allocate((size_t)samples->count * sizeof(float) + 1, false, site);
    for (ptrdiff_t i = 0; i < samples->count; i++) {
        double value = SSC_ITEMS(double, samples)[i];
        values[i] = isnan(value) ? 0 : (float)(value < -1 ? -1 : value > 1 ? 1 : value);
    }
    ssc_mixer();
    return ssc_audio_of_samples(values, samples->count, rate, site);
}

// With every channel busy, the one that would end first gives way.
static int choose_channel(const Mixer *mixer) {
    int soonest = 0;
    for (int i = 0; i < SSC_CHANNEL_COUNT; i++) {
        if (mixer->silent ? !ssc_channel_playing(mixer, i) : !ssc_audio_is_busy(i)) return i;
        if (mixer->channels[i].ends < mixer->channels[soonest].ends) soonest = i;
    }
    return soonest;
}

void ssc_play_sound(SscSound *sound, double volume, double pan, bool loop) {
    Mixer *mixer = ssc_mixer();
    int i = choose_channel(mixer);
    ssc_audio_stop(i);
    mixer->channels[i] =
        (Channel){sound, loop ? INFINITY : ssc_mixer_clock() + ssc_sound_duration(sound)};
    if (!mixer->silent) ssc_audio_play(i, sound, volume, pan, loop);
}

void ssc_stop_sound(const SscSound *sound) {
    Mixer *mixer = ssc_mixer();
    for (int i = 0; i < SSC_CHANNEL_COUNT; i++) {
        if (mixer->channels[i].sound != sound) continue;
        if (ssc_channel_playing(mixer, i)) ssc_audio_stop(i);
        mixer->channels[i].sound = NULL;
    }
}

bool ssc_sound_playing(const SscSound *sound) {
    const Mixer *mixer = ssc_mixer();
    for (int i = 0; i < SSC_CHANNEL_COUNT; i++)
        if (mixer->channels[i].sound == sound && ssc_channel_playing(mixer, i)) return true;
    return false;
}
