// The browser decodes and mixes. It decodes in its own time, so `ssc build` has put before each
// file what a program may ask at once. The page knows a sound or a piece of music by its address.
#include "platform/audio.h"
#include "core/heap.h"
#include "os/web.h"
#include "ssc/math.h"

#include <gc.h>
#include <string.h>

struct SscSound {
    double duration;
};

// It is decoded only when it is played.
struct SscDecoder {
    SscAsset file;
    SscSoundFacts facts;
};

enum { MUSIC = SSC_CHANNEL_COUNT }; // the page's channel for it

SSC_FROM_PAGE(open_audio) void ssc_page_open_audio(bool unheard);
SSC_FROM_PAGE(audio_clock) double ssc_page_audio_clock(void);
SSC_FROM_PAGE(decode_sound)
void ssc_page_decode_sound(const void *sound, const void *file, size_t size, double rate,
                           const char *path);
SSC_FROM_PAGE(copy_sound)
void ssc_page_copy_sound(const void *sound, const float *samples, size_t count, int rate);
SSC_FROM_PAGE(drop_sound) void ssc_page_drop_sound(const void *sound);
SSC_FROM_PAGE(play_sound)
void ssc_page_play_sound(int channel, const void *sound, double left, double right, bool loop);
SSC_FROM_PAGE(stop_sound) void ssc_page_stop_sound(int channel);
SSC_FROM_PAGE(sound_on) const void *ssc_page_sound_on(int channel);
SSC_FROM_PAGE(pause_music) void ssc_page_pause_music(bool paused);
SSC_FROM_PAGE(seek_music) void ssc_page_seek_music(double position);
SSC_FROM_PAGE(set_music_volume) void ssc_page_set_music_volume(double volume);

void ssc_audio_open(bool unheard) {
    ssc_page_open_audio(unheard);
}

void ssc_audio_close(void) {
}

double ssc_audio_clock(void) {
    return ssc_page_audio_clock();
}

static SscSoundFacts take_facts(const char *kind, SscAsset *file, SscSite site) {
    if (!file->is_packed)
        ssc_asset_fault(kind, file,
                        file->embeddable ? "it is damaged, or in no known format"
                                         : "a page plays only the files that it holds; name the "
                                           "file or its folder in a string literal",
                        site);
    SscSoundFacts facts;
    memcpy(&facts, file->bytes, sizeof facts);
    file->bytes += sizeof facts;
    file->size -= sizeof facts;
    return facts;
}

static void finalize(void *sound, void *unused) {
    (void)unused;
    ssc_page_drop_sound(sound);
}

static SscSound *new_sound(double duration, double rate, SscSite site) {
    ssc_heap_add_pressure((size_t)(duration * rate) * sizeof(float));
    SscSound *sound = ssc_heap_allocate(sizeof *sound, false, site);
    sound->duration = duration;
    GC_register_finalizer(sound, finalize, NULL, NULL, NULL);
    return sound;
}

SscSound *ssc_audio_decode(SscAsset file, SscSite site) {
    SscSoundFacts facts = take_facts("sound", &file, site);
    SscSound *sound = new_sound(facts.duration, facts.rate, site);
    ssc_page_decode_sound(sound, file.bytes, file.size, facts.rate, file.path);
    return sound;
}

SscSound *ssc_audio_of_samples(float *samples, ptrdiff_t count, int rate, SscSite site) {
    SscSound *sound = new_sound((double)count / rate, rate, site);
    ssc_page_copy_sound(sound, samples, (size_t)count, rate);
    return sound;
}

double ssc_sound_duration(const SscSound *sound) {
    return sound->duration;
}

// NaN gives 0.
static double level(double value) {
    return value > 0 ? ssc_min(value, 1) : 0;
}

void ssc_audio_play(int channel, SscSound *sound, double volume, double pan, bool loop) {
    ssc_page_play_sound(channel, sound, level(volume) * level(1 - pan),
                        level(volume) * level(1 + pan), loop);
}

void ssc_audio_stop(int channel) {
    ssc_page_stop_sound(channel);
}

bool ssc_audio_is_busy(int channel) {
    return ssc_page_sound_on(channel);
}

bool ssc_audio_is_playing(int channel, const SscSound *sound) {
    return ssc_page_sound_on(channel) == sound;
}

SscDecoder *ssc_decoder_open(const SscAsset *file, SscSite site) {
    SscDecoder *decoder = ssc_allocate(sizeof *decoder);
    decoder->file = *file;
    decoder->facts = take_facts("music", &decoder->file, site);
    return decoder;
}

void ssc_decoder_close(SscDecoder *decoder) {
    if (ssc_decoder_is_playing(decoder)) ssc_page_stop_sound(MUSIC);
    ssc_page_drop_sound(decoder);
}

double ssc_decoder_duration(SscDecoder *decoder) {
    return decoder->facts.duration;
}

const char *ssc_decoder_play(SscDecoder *decoder, bool loop) {
    const SscAsset *file = &decoder->file;
    ssc_page_decode_sound(decoder, file->bytes, file->size, decoder->facts.rate, file->path);
    ssc_page_play_sound(MUSIC, decoder, 1, 1, loop);
    return NULL;
}

bool ssc_decoder_is_playing(const SscDecoder *decoder) {
    return decoder && ssc_page_sound_on(MUSIC) == decoder;
}

void ssc_decoder_pause(const SscDecoder *decoder, bool paused) {
    if (ssc_decoder_is_playing(decoder)) ssc_page_pause_music(paused);
}

double ssc_decoder_seek(SscDecoder *decoder, double position) {
    if (!ssc_decoder_is_playing(decoder)) return -1;
    ssc_page_seek_music(position);
    return position;
}

void ssc_audio_set_music_volume(double volume) {
    ssc_page_set_music_volume(level(volume));
}
