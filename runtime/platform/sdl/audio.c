// Opens and closes the audio device, and keeps its time.
#include "platform/sdl/audio.h"

#include "platform/sdl/sdl.h"

#include <math.h>

// The buffer holds 21 ms.
enum { RATE = 48000, SPEAKERS = 2, BUFFER_FRAMES = 1024 };

static struct {
    int openings;
    _Atomic int bytes_per_second;
    _Atomic double mixed, lead; // seconds mixed, and how far that was ahead of real time
} device;

// Runs on SDL's thread.
static void count_mixed(int channel, void *samples, int size, void *unused) {
    (void)channel, (void)samples, (void)unused;
    device.lead = device.mixed - ssc_stopwatch();
    device.mixed = device.mixed + (double)size / device.bytes_per_second;
}

Samples ssc_audio_format(void) {
    Samples none = {0};
    Mix_QuerySpec(&none.rate, &none.format, &none.channels);
    return none;
}

// SDL converts to whatever the device wants. A host's own format is kept, since asking for another
// would close its device.
static bool open_device(void) {
    int rate = RATE, speakers = SPEAKERS;
    Uint16 format = AUDIO_S16SYS;
    Mix_QuerySpec(&rate, &format, &speakers);
    device.bytes_per_second = rate * speakers * SDL_AUDIO_BITSIZE(format) / 8;
    if (!ssc_sdl_start(SDL_INIT_AUDIO)) return false;
    if (Mix_OpenAudioDevice(rate, format, speakers, BUFFER_FRAMES, NULL, 0) == 0) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

void ssc_audio_open(bool unheard) {
    // SDL 2's own resampler drops a part of a frame at each block of music, which clicks.
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "fast");
    if (unheard || !open_device()) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        if (!open_device()) ssc_fault(NULL, "cannot start sound: %s", SDL_GetError());
    }
    if (Mix_AllocateChannels(-1) < SSC_CHANNEL_COUNT) Mix_AllocateChannels(SSC_CHANNEL_COUNT);
    if (device.openings++ == 0) Mix_RegisterEffect(MIX_CHANNEL_POST, count_mixed, NULL, NULL);
}

// SDL counts the openings, but Mix_Quit does not.
void ssc_audio_close(void) {
    if (--device.openings == 0) Mix_UnregisterEffect(MIX_CHANNEL_POST, count_mixed);
    Mix_CloseAudio();
    if (!Mix_QuerySpec(NULL, NULL, NULL)) Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// Real time fills in between buffers, so that the clock runs smoothly.
double ssc_audio_clock(void) {
    return fmin(ssc_stopwatch() + device.lead, device.mixed);
}
