#include "sound/mixer.h"

bool ssc_channel_playing(const Mixer *mixer, int channel) {
    const Channel *own = &mixer->channels[channel];
    if (!own->sound) return false;
    return mixer->silent ? ssc_mixer_clock() < own->ends
                         : ssc_audio_is_playing(channel, own->sound);
}

void ssc_mixer_hush(Mixer *mixer) {
    for (int i = 0; i < SSC_CHANNEL_COUNT; i++) {
        if (!mixer->silent && ssc_channel_playing(mixer, i)) ssc_audio_stop(i);
        mixer->channels[i].sound = NULL;
    }
    ssc_decoder_close(mixer->track.decoder);
    mixer->track = (Track){0};
}

static void close_mixer(void *state) {
    Mixer *mixer = state;
    if (!mixer->open) return;
    ssc_mixer_hush(mixer);
    ssc_audio_close();
}

Mixer *ssc_mixer(void) {
    Mixer *mixer = ssc_slot(SSC_SLOT_SOUND, sizeof(Mixer), close_mixer);
    if (mixer->open) return mixer;
    mixer->silent = ssc_runtime()->options.headless;
    ssc_audio_open(mixer->silent);
    mixer->open = true;
    return mixer;
}

double ssc_mixer_clock(void) {
    return ssc_mixer()->silent ? ssc->clock / 1000 : ssc_audio_clock();
}
