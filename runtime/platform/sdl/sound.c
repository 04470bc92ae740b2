// Sounds, in the form that the device takes, and the channels that play them.
#include "core/heap.h"
#include "platform/sdl/audio.h"

struct SscSound {
    Samples source;         // kept until `looped` is made
    Mix_Chunk once, looped; // as the device takes them; the second is made when it is first played
    double duration;
};

static SscSound *sound_of(Samples source, SscSite site) {
    SscSound *sound = ssc_allocate(sizeof *sound);
    *sound = (SscSound){.once = ssc_chunk_of(source, false, site),
                        .duration = (double)source.frames / source.rate};
    if (source.rate == ssc_audio_format().rate)
        sound->looped = sound->once;
    else
        sound->source = source;
    return sound;
}

// SDL2_mixer resamples what it decodes as if silence lay around it, which spoils a loop. It leaves
// alone a file that claims the device's rate.
Samples ssc_decode_samples(SscAsset file, SscSite site) {
    ssc_check_whole("sound", &file, site);
    Samples source = ssc_audio_format();
    source.rate = ssc_relabel_rate(&file, source.rate);
    Mix_Chunk *decoded = Mix_LoadWAV_RW(SDL_RWFromConstMem(file.bytes, (int)file.size), true);
    if (!decoded) ssc_asset_fault("sound", &file, Mix_GetError(), site);
    source.bytes =
        memcpy(ssc_heap_allocate(decoded->alen + 1, false, site), decoded->abuf, decoded->alen);
    source.frames = decoded->alen / ssc_frame_size(source);
    Mix_FreeChunk(decoded);
    return source;
}

SscSound *ssc_audio_decode(SscAsset file, SscSite site) {
    return sound_of(ssc_decode_samples(file, site), site);
}

SscSound *ssc_audio_of_samples(float *samples, ptrdiff_t count, int rate, SscSite site) {
    return sound_of((Samples){(Uint8 *)samples, count, AUDIO_F32SYS, 1, rate}, site);
}

double ssc_sound_duration(const SscSound *sound) {
    return sound->duration;
}

static Mix_Chunk *looped_chunk(SscSound *sound) {
    if (sound->source.bytes) sound->looped = ssc_chunk_of(sound->source, true, NULL);
    sound->source.bytes = NULL;
    return &sound->looped;
}

void ssc_audio_play(int channel, SscSound *sound, double volume, double pan, bool loop) {
    Mix_Volume(channel, ssc_mixer_level(volume, MIX_MAX_VOLUME));
    Mix_SetPanning(channel, ssc_mixer_level(1 - pan, UINT8_MAX),
                   ssc_mixer_level(1 + pan, UINT8_MAX));
    Mix_PlayChannel(channel, loop ? looped_chunk(sound) : &sound->once, loop ? -1 : 0);
}

void ssc_audio_stop(int channel) {
    Mix_HaltChannel(channel);
}

bool ssc_audio_is_busy(int channel) {
    return Mix_Playing(channel);
}

bool ssc_audio_is_playing(int channel, const SscSound *sound) {
    const Mix_Chunk *chunk = Mix_GetChunk(channel);
    return Mix_Playing(channel) && (chunk == &sound->once || chunk == &sound->looped);
}
