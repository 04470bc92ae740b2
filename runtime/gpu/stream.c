// Sends a batch's records to the GPU. What the buffer held is discarded, so GL never waits for the
// batch before.
//
// A small batch gets new storage of just its size. Large blocks are dear to allocate, so large
// batches take turns in a buffer of one fixed size, which the driver can reuse. That needs a device
// that maps buffers.
#include "device/buffer.h"
#include "device/draw.h"
#include "device/texture.h"
#include "gpu/gpu.h"

enum { LARGE_WORDS = 16 << 10 };

static bool is_large(const SscGpu *gpu, ptrdiff_t words) {
    return words >= LARGE_WORDS && gpu->device.can.maps_buffers;
}

const SscGlObject *ssc_stream_attributes(SscGpu *gpu, const float *records, ptrdiff_t words) {
    SscGlObject **buffer = &gpu->streams.attributes[is_large(gpu, words)];
    if (!*buffer) {
        *buffer = ssc_gl_create(&gpu->device, SSC_GL_VERTICES, gpu);
        if (is_large(gpu, words))
            ssc_gl_buffer_replace(*buffer, NULL, SSC_BATCH_WORDS, SSC_DRAWN_ONCE);
    }
    if (is_large(gpu, words))
        ssc_gl_buffer_refill(*buffer, records, (size_t)words, gpu->pending.draw.site);
    else
        ssc_gl_buffer_replace(*buffer, records, (size_t)words, SSC_DRAWN_ONCE);
    return *buffer;
}

void ssc_stream_texture(SscGpu *gpu, const float *records, ptrdiff_t words, size_t texel_words,
                        uint32_t unit) {
    SscGlObject **texture = &gpu->streams.textures[texel_words > 1][is_large(gpu, words)];
    if (!*texture) {
        *texture = ssc_gl_create(&gpu->device, SSC_GL_WORDS, gpu);
        if (is_large(gpu, words))
            ssc_gl_words_replace(*texture, texel_words, NULL, texel_words * SSC_BATCH_TEXELS);
    }
    if (is_large(gpu, words))
        ssc_gl_buffer_refill(*texture, records, (size_t)words, gpu->pending.draw.site);
    else
        ssc_gl_words_replace(*texture, texel_words, records, (size_t)words);
    ssc_gl_bind_texture(&gpu->device, unit, SSC_GL_WORDS, (*texture)->name);
}
