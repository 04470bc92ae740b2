// Opens and closes the audio device, and keeps its time.
#include "sound/mixer.h"

// The buffer holds 21 ms.
enum { RATE = 48000, SPEAKERS = 2, BUFFER_FRAMES = 1024 };

// Of the device, and so shared by the mixers that are open.
static struct {
    int mixers;
    _Atomic int bytes_per_second;
    _Atomic double mixed, lead; // seconds mixed, and how far that was ahead of real time
} device;

// Runs on SDL's thread.
static void count_mixed(int channel, void *samples, int size, void *unused) {
    (void)channel, (void)samples, (void)unused;
    device.lead = device.mixed - ssc_stopwatch();
    device.mixed = device.mixed + (double)size / device.bytes_per_second;
}

Samples ssc_mixer_format(void) {
    Samples none = {0};
    ssc_mixer();
    Mix_QuerySpec(&none.rate, &none.format, &none.channels);
    return none;
}

bool ssc_channel_playing(const Mixer *mixer, int channel) {
    const Channel *own = &mixer->channels[channel];
    if (!own->sound) return false;
    if (mixer->silent) return ssc_mixer_clock() < own->ends;
    const Mix_Chunk *chunk = Mix_GetChunk(channel);
    return Mix_Playing(channel) && (chunk == &own->sound->once || chunk == &own->sound->looped);
}

// Freeing the decoder stops it, if it is the one that plays.
void ssc_mixer_hush(Mixer *mixer) {
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (!mixer->silent && ssc_channel_playing(mixer, i)) Mix_HaltChannel(i);
        mixer->channels[i].sound = NULL;
    }
    Mix_FreeMusic(mixer->track.decoder);
    mixer->track = (Track){0};
}

// SDL counts the openings, but Mix_Quit does not.
static void close_mixer(void *state) {
    Mixer *mixer = state;
    if (!mixer->open) return;
    ssc_mixer_hush(mixer);
    if (--device.mixers == 0) Mix_UnregisterEffect(MIX_CHANNEL_POST, count_mixed);
    Mix_CloseAudio();
    if (!Mix_QuerySpec(NULL, NULL, NULL)) Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// SDL converts to whatever the device wants. A host's own format is kept, since asking for another
// would close its device.
static bool open_device(void) {
    int rate = RATE, speakers = SPEAKERS;
    Uint16 format = AUDIO_S16SYS;
    Mix_QuerySpec(&rate, &format, &speakers);
    device.bytes_per_second = rate * speakers * SDL_AUDIO_BITSIZE(format) / 8;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    if (Mix_OpenAudioDevice(rate, format, speakers, BUFFER_FRAMES, NULL, 0) == 0) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

// Real time fills in between buffers, so that the clock runs smoothly.
double ssc_mixer_clock(void) {
    if (ssc_mixer()->silent) return ssc->clock / 1000;
    return fmin(ssc_stopwatch() + device.lead, device.mixed);
}

static void open_mixer(Mixer *mixer) {
    // SDL would turn Ctrl-C into an event, which a program without a window never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // SDL 2's own resampler drops a part of a frame at each block of music, which clicks.
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "fast");
    mixer->silent = ssc_runtime()->options.headless;
    if (mixer->silent || !open_device()) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        if (!open_device()) ssc_fault(NULL, "cannot start sound: %s", SDL_GetError());
    }
    if (Mix_AllocateChannels(-1) < CHANNEL_COUNT) Mix_AllocateChannels(CHANNEL_COUNT);
    if (device.mixers++ == 0) Mix_RegisterEffect(MIX_CHANNEL_POST, count_mixed, NULL, NULL);
    mixer->open = true;
}

Mixer *ssc_mixer(void) {
    Mixer *mixer = ssc_slot(SSC_SLOT_SOUND, sizeof(Mixer), close_mixer);
    if (!mixer->open) open_mixer(mixer);
    return mixer;
}
