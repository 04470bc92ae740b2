// Music: one piece at a time, decoded as it plays. A piece holds only its file's bytes, and the
// decoder belongs to the mixer's track, so nothing needs a finalizer.
#include "sound/mixer.h"

#include <math.h>

struct SscMusic {
    SscAsset file;
    double duration; // infinite if the format cannot tell
};

SscMusic *ssc_load_music(SscString folder, SscString path, SscSite site) {
    SscMusic *music = ssc_allocate(sizeof *music);
    music->file = ssc_asset_open("music", folder, path, site);
    ssc_mixer();
    SscDecoder *decoder = ssc_decoder_open(&music->file, site);
    music->duration = ssc_decoder_duration(decoder);
    ssc_decoder_close(decoder);
    return music;
}

double ssc_music_duration(const SscMusic *music) {
    return music->duration;
}

void ssc_stop_music(void) {
    Track *track = &ssc_mixer()->track;
    ssc_decoder_close(track->decoder);
    *track = (Track){0};
}

void ssc_play_music(SscMusic *music, bool loop, SscSite site) {
    Mixer *mixer = ssc_mixer();
    ssc_stop_music();
    SscDecoder *decoder = ssc_decoder_open(&music->file, site);
    mixer->track = (Track){music, decoder, .loop = loop, .noted = ssc_mixer_clock()};
    const char *problem = mixer->silent ? NULL : ssc_decoder_play(decoder, loop);
    if (problem) ssc_asset_fault("music", &music->file, problem, site);
}

// A decoder's own position runs ahead of what is heard, in jumps of up to a fifth of a second.
double ssc_music_position(void) {
    const Track *track = &ssc_mixer()->track;
    if (!track->music) return 0;
    double position = track->position + (track->paused ? 0 : ssc_mixer_clock() - track->noted);
    double duration = track->music->duration;
    if (track->loop) return fmod(position, duration);
    bool ended =
        !ssc_mixer()->silent && !ssc_decoder_is_playing(track->decoder) && isfinite(duration);
    return ended ? duration : fmin(position, duration);
}

bool ssc_music_playing(void) {
    const Mixer *mixer = ssc_mixer();
    const Track *track = &mixer->track;
    if (!track->music || track->paused) return false;
    return mixer->silent ? ssc_music_position() < track->music->duration
                         : ssc_decoder_is_playing(track->decoder);
}

static void note_position(Track *track, double position) {
    track->position = position;
    track->noted = ssc_mixer_clock();
}

void ssc_pause_music(bool paused) {
    Track *track = &ssc_mixer()->track;
    note_position(track, ssc_music_position());
    track->paused = paused;
    ssc_decoder_pause(track->decoder, paused);
}

void ssc_seek_music(double position) {
    Mixer *mixer = ssc_mixer();
    if (!mixer->track.music || !(mixer->track.paused || ssc_music_playing())) return;
    position = fmin(fmax(position, 0), mixer->track.music->duration);
    if (!mixer->silent) position = ssc_decoder_seek(mixer->track.decoder, position);
    if (position >= 0) note_position(&mixer->track, position);
}

void ssc_set_music_volume(double volume) {
    ssc_mixer();
    ssc_audio_set_music_volume(volume);
}
