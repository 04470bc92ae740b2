// Brings samples to the device's rate and format, a piece at a time. Resampling reads a little to
// each side of a sample. Past the ends, that is silence for a sound played once, but the sound
// itself for a loop.
#include "core/heap.h"
#include "platform/sdl/audio.h"

#include <math.h>

// More frames than SDL's filter reads to one side.
enum { LEAST_MARGIN = 512 };

typedef struct {
    Samples source, device;
    bool loops;
    SscSite site;
} Conversion;

static ptrdiff_t common_divisor(ptrdiff_t a, ptrdiff_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static ptrdiff_t on_device(const Conversion *how, ptrdiff_t frames) {
    return (ptrdiff_t)llround((double)frames * how->device.rate / how->source.rate);
}

static void read_frames(const Conversion *how, ptrdiff_t first, ptrdiff_t count, Uint8 *to) {
    ptrdiff_t frames = how->source.frames, size = ssc_frame_size(how->source);
    int silence = how->source.format == AUDIO_U8 ? 0x80 : 0;
    for (ptrdiff_t at = first, run; at < first + count; at += run, to += run * size) {
        ptrdiff_t within = (at % frames + frames) % frames;
        run = SDL_min(frames - within, first + count - at);
        if (how->loops || at == within)
            memcpy(to, how->source.bytes + within * size, run * size);
        else
            memset(to, silence, run * size);
    }
}

// A piece must be a whole number of frames at both rates, so those two numbers serve as the rates.
// Its margins must be too.
static void convert_piece(const Conversion *how, ptrdiff_t first, ptrdiff_t count, Uint8 *whole) {
    Samples source = how->source, device = how->device;
    ptrdiff_t made = on_device(how, count), size = ssc_frame_size(device);
    if (made == 0) return;
    ptrdiff_t step = count / common_divisor(count, made), margin = (LEAST_MARGIN / step + 1) * step;
    SDL_AudioCVT plan;
    if (SDL_BuildAudioCVT(&plan, source.format, source.channels, (int)count, device.format,
                          device.channels, (int)made) < 0)
        ssc_fault(how->site, "cannot make this sound: %s", SDL_GetError());
    ptrdiff_t read = margin + count + LEAST_MARGIN;
    plan.len = (int)(read * ssc_frame_size(source));
    plan.buf = ssc_heap_allocate((size_t)plan.len * plan.len_mult, false, how->site);
    read_frames(how, first - margin, read, plan.buf);
    SDL_ConvertAudio(&plan);
    memcpy(whole + on_device(how, first) * size, plan.buf + margin * made / count * size,
           made * size);
}

// Pieces last a second, and the last one up to two. Only that is rounded, and a loop is repeated to
// be long enough, which keeps its pitch within a fiftieth of a cent.
static Samples converted(const Conversion *how) {
    ptrdiff_t second = how->source.rate, frames = how->source.frames;
    if (how->loops && frames > 0) frames *= (second - 1) / frames + 1;
    Samples result = how->device;
    result.frames = on_device(how, frames);
    ptrdiff_t size = result.frames * ssc_frame_size(result);
    if (size > INT32_MAX) ssc_fault(how->site, "this sound is too long; play it as music");
    result.bytes = ssc_heap_allocate(size + 1, false, how->site);
    for (ptrdiff_t first = 0, count; first < frames; first += count) {
        count = frames - first < 2 * second ? frames - first : second;
        convert_piece(how, first, count, result.bytes);
    }
    return result;
}

Mix_Chunk ssc_chunk_of(Samples source, bool loops, SscSite site) {
    Samples device = ssc_audio_format();
    if (source.rate != device.rate || source.format != device.format ||
        source.channels != device.channels)
        source = converted(&(Conversion){source, device, loops, site});
    return (Mix_Chunk){.abuf = source.bytes,
                       .alen = (Uint32)(source.frames * ssc_frame_size(source)),
                       .volume = MIX_MAX_VOLUME};
}
