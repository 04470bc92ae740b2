// Opens and closes the audio device, and keeps its time.
#include "sound/mixer.h"

// The buffer holds 21 ms.
enum { RATE = 48000, SPEAKERS = 2, BUFFER_FRAMES = 1024 };

static void close_mixer(void *state) {
    Mixer *mixer = state;
    if (!mixer->open) return;
    Mix_SetPostMix(NULL, NULL);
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

// Runs on SDL's thread.
static void count_mixed(void *state, Uint8 *samples, int size) { // NOLINT(*non-const-parameter)
    Mixer *mixer = state;
    (void)samples;
    mixer->lead = mixer->mixed - ssc_stopwatch();
    mixer->mixed = mixer->mixed + (double)size / mixer->bytes_per_second;
}

// Real time fills in between buffers, so that the clock runs smoothly.
double ssc_mixer_clock(void) {
    const Mixer *mixer = ssc_mixer();
    return mixer->silent ? ssc->clock / 1000 : fmin(ssc_stopwatch() + mixer->lead, mixer->mixed);
}

static void open_mixer(Mixer *mixer) {
    // SDL would turn Ctrl-C into an event, which a program without a window never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    mixer->silent = ssc_runtime()->options.headless;
    if (mixer->silent || !open_device()) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        if (!open_device()) ssc_fault(NULL, "cannot start sound: %s", SDL_GetError());
    }
    Mix_AllocateChannels(CHANNEL_COUNT);
    mixer->bytes_per_second = RATE * SPEAKERS * (int)sizeof(int16_t);
    Mix_SetPostMix(count_mixed, mixer);
    mixer->open = true;
}

Mixer *ssc_mixer(void) {
    Mixer *mixer = ssc_slot(SSC_SLOT_SOUND, sizeof(Mixer), close_mixer);
    if (!mixer->open) open_mixer(mixer);
    return mixer;
}
