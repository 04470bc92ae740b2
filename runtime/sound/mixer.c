// Opens and closes the audio device.
#include "sound/mixer.h"

// The buffer holds 21 ms.
enum { RATE = 48000, SPEAKERS = 2, BUFFER_FRAMES = 1024 };

static void close_mixer(void *state) {
    Mixer *mixer = state;
    if (!mixer->open) return;
    Mix_HaltMusic();
    Mix_FreeMusic(mixer->track.decoder);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// SDL converts to whatever the device wants, so the mixer's own format is always this one.
static bool open_device(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    if (Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, SPEAKERS, BUFFER_FRAMES, NULL, 0) == 0) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

static void open_mixer(Mixer *mixer) {
    // SDL would turn Ctrl-C into an event, which a program without a window never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    mixer->silent = ssc_runtime()->options.headless || !open_device();
    if (mixer->silent) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        if (!open_device()) ssc_fault(NULL, "cannot start sound: %s", SDL_GetError());
    }
    Mix_AllocateChannels(CHANNEL_COUNT);
    mixer->bytes_per_second = RATE * SPEAKERS * (int)sizeof(int16_t);
    mixer->open = true;
}

Mixer *ssc_mixer(void) {
    Mixer *mixer = ssc_slot(SSC_SLOT_SOUND, sizeof(Mixer), close_mixer);
    if (!mixer->open) open_mixer(mixer);
    return mixer;
}
