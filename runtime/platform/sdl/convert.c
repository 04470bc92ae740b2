// Sound files for programs that are shipped with fewer decoders.
#include "core/heap.h"
#include "platform/sdl/audio.h"

SscSoundFacts ssc_audio_facts(SscAsset file, SscSite site) {
    SscDecoder *decoder = ssc_decoder_open(&file, site);
    double duration = ssc_decoder_duration(decoder);
    ssc_decoder_close(decoder);
    return (SscSoundFacts){duration, ssc_relabel_rate(&file, ssc_audio_format().rate)};
}

SscBytes ssc_audio_as_wav(SscAsset file, SscSite site) {
    Samples samples = ssc_decode_samples(file, site);
    Uint32 frame = (Uint32)ssc_frame_size(samples), size = (Uint32)samples.frames * frame;
    struct {
        char riff[4];
        Uint32 rest;
        char format[8];
        Uint32 format_size;
        Uint16 encoding, channels;
        Uint32 rate, bytes_per_second;
        Uint16 frame_size, bits;
        char data[4];
        Uint32 data_size;
    } header = {"RIFF",
                size + 36,
                "WAVEfmt ",
                16,
                1,
                (Uint16)samples.channels,
                (Uint32)samples.rate,
                (Uint32)samples.rate * frame,
                (Uint16)frame,
                SDL_AUDIO_BITSIZE(samples.format),
                "data",
                size};
    char *bytes = ssc_heap_allocate(sizeof header + size, false, site);
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, samples.bytes, size);
    return (SscBytes){bytes, sizeof header + size};
}
