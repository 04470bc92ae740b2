// Sounds: decoded whole into collected memory, and played on any of the mixer's channels.
#include "core/heap.h"
#include "sound/mixer.h"

#include <math.h>

enum { LONGEST_SECONDS = 600 };

static SscSound *sound_of(Samples source, SscSite site) {
    SscSound *sound = ssc_allocate(sizeof *sound);
    *sound = (SscSound){.once = ssc_chunk_of(source, false, site),
                        .duration = (double)source.frames / source.rate};
    if (source.rate == ssc_mixer_format().rate)
        sound->looped = sound->once;
    else
        sound->source = source;
    return sound;
}

// SDL2_mixer resamples what it decodes as if silence lay around it, which spoils a loop. It leaves
// alone a file that claims the device's rate.
SscSound *ssc_load_sound(SscString folder, SscString path, SscSite site) {
    SscAsset asset = ssc_sound_file("sound", folder, path, site);
    Samples source = ssc_mixer_format();
    source.rate = ssc_relabel_rate(&asset, source.rate);
    Mix_Chunk *decoded = Mix_LoadWAV_RW(SDL_RWFromConstMem(asset.bytes, (int)asset.size), true);
    if (!decoded) ssc_asset_fault("sound", &asset, Mix_GetError(), site);
    source.bytes =
        memcpy(ssc_heap_allocate(decoded->alen + 1, false, site), decoded->abuf, decoded->alen);
    source.frames = decoded->alen / ssc_frame_size(source);
    Mix_FreeChunk(decoded);
    return sound_of(source, site);
}

SscSound *ssc_sound_of_samples(const SscArray *samples, int32_t rate, SscSite site) {
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE)
        ssc_fault(site, "a sound's rate must be from %d to %d, but is %d", LOWEST_RATE,
                  HIGHEST_RATE, rate);
    if (samples->count > (ptrdiff_t)LONGEST_SECONDS * rate)
        ssc_fault(site, "a sound made of samples may last at most %d seconds", LONGEST_SECONDS);
    float *values = ssc_heap_allocate((size_t)samples->count * sizeof(float) + 1, false, site);
    for (ptrdiff_t i = 0; i < samples->count; i++) {
        double value = SSC_ITEMS(double, samples)[i];
        values[i] = isnan(value) ? 0 : (float)SDL_clamp(value, -1, 1);
    }
    return sound_of((Samples){(Uint8 *)values, samples->count, AUDIO_F32SYS, 1, rate}, site);
}

double ssc_sound_duration(const SscSound *sound) {
    return sound->duration;
}

// With every channel busy, the one that would end first gives way.
static int choose_channel(const Mixer *mixer) {
    int soonest = 0;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (mixer->silent ? !ssc_channel_playing(mixer, i) : !Mix_Playing(i)) return i;
        if (mixer->channels[i].ends < mixer->channels[soonest].ends) soonest = i;
    }
    return soonest;
}

static Mix_Chunk *looped_chunk(SscSound *sound) {
    if (sound->source.bytes) sound->looped = ssc_chunk_of(sound->source, true, NULL);
    sound->source.bytes = NULL;
    return &sound->looped;
}

void ssc_play_sound(SscSound *sound, double volume, double pan, bool loop) {
    Mixer *mixer = ssc_mixer();
    int i = choose_channel(mixer);
    Mix_HaltChannel(i);
    mixer->channels[i] = (Channel){sound, loop ? INFINITY : ssc_mixer_clock() + sound->duration};
    if (mixer->silent) return;
    Mix_Volume(i, ssc_mixer_level(volume, MIX_MAX_VOLUME));
    Mix_SetPanning(i, ssc_mixer_level(1 - pan, UINT8_MAX), ssc_mixer_level(1 + pan, UINT8_MAX));
    Mix_PlayChannel(i, loop ? looped_chunk(sound) : &sound->once, loop ? -1 : 0);
}

void ssc_stop_sound(const SscSound *sound) {
    Mixer *mixer = ssc_mixer();
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (mixer->channels[i].sound != sound) continue;
        if (ssc_channel_playing(mixer, i)) Mix_HaltChannel(i);
        mixer->channels[i].sound = NULL;
    }
}

bool ssc_sound_playing(const SscSound *sound) {
    const Mixer *mixer = ssc_mixer();
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (mixer->channels[i].sound == sound && ssc_channel_playing(mixer, i)) return true;
    return false;
}
