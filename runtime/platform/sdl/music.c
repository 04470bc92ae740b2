// A decoder is SDL2_mixer's Mix_Music.
#include "platform/sdl/audio.h"

#include <math.h>

// SDL2_mixer does not tell which piece it is playing.
static const SscDecoder *started_last;

SscDecoder *ssc_decoder_open(const SscAsset *file, SscSite site) {
    ssc_check_whole("music", file, site);
    Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), true);
    // SDL's reason would be that of the last decoder it tried, which is seldom the file's.
    if (!music) ssc_asset_fault("music", file, "it is damaged, or in no known format", site);
    return (SscDecoder *)music;
}

void ssc_decoder_close(SscDecoder *decoder) {
    Mix_FreeMusic((Mix_Music *)decoder);
}

double ssc_decoder_duration(SscDecoder *decoder) {
    double duration = Mix_MusicDuration((Mix_Music *)decoder);
    return duration > 0 ? duration : INFINITY;
}

const char *ssc_decoder_play(SscDecoder *decoder, bool loop) {
    started_last = decoder;
    Mix_ResumeMusic();
    return Mix_PlayMusic((Mix_Music *)decoder, loop ? -1 : 0) == 0 ? NULL : Mix_GetError();
}

bool ssc_decoder_is_playing(const SscDecoder *decoder) {
    return decoder && decoder == started_last && Mix_PlayingMusic();
}

void ssc_decoder_pause(const SscDecoder *decoder, bool paused) {
    if (ssc_decoder_is_playing(decoder)) (paused ? Mix_PauseMusic : Mix_ResumeMusic)();
}

// Some decoders stop short: SDL2_mixer 2.6 seeks a WAV file to whole seconds.
double ssc_decoder_seek(SscDecoder *decoder, double position) {
    if (!ssc_decoder_is_playing(decoder) || Mix_SetMusicPosition(position) != 0) return -1;
    double reached = Mix_GetMusicPosition((Mix_Music *)decoder);
    return reached >= 0 ? fmin(position, reached) : position;
}

void ssc_audio_set_music_volume(double volume) {
    Mix_VolumeMusic(ssc_mixer_level(volume, MIX_MAX_VOLUME));
}
