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

static const SscGlObject *send_small(SscGpu *gpu, const float *records, size_t words) {
    SscStreams *streams = &gpu->streams;
    if (!streams->small) streams->small = ssc_gl_create(&gpu->device, SSC_GL_VERTICES, gpu);
    ssc_gl_buffer_replace(streams->small, records, words, SSC_DRAWN_ONCE);
    return streams->small;
}

static const SscGlObject *send_large(SscGpu *gpu, const float *records, size_t words) {
    SscStreams *streams = &gpu->streams;
    if (!streams->large) {
        streams->large = ssc_gl_create(&gpu->device, SSC_GL_VERTICES, gpu);
        ssc_gl_buffer_replace(streams->large, NULL, SSC_BATCH_WORDS, SSC_DRAWN_ONCE);
    }
    ssc_gl_buffer_refill(streams->large, records, words, gpu->pending.draw.site);
    return streams->large;
}

const SscGlObject *ssc_stream_attributes(SscGpu *gpu, const float *records, ptrdiff_t words) {
    bool is_large = words >= LARGE_WORDS && gpu->device.can.maps_buffers;
    return (is_large ? send_large : send_small)(gpu, records, (size_t)words);
}

void ssc_stream_texture(SscGpu *gpu, const float *records, ptrdiff_t words, uint32_t unit) {
    SscStreams *streams = &gpu->streams;
    if (!streams->texture) streams->texture = ssc_gl_create(&gpu->device, SSC_GL_WORDS, gpu);
    ssc_gl_words_replace(streams->texture, 1, records, (size_t)words);
    ssc_gl_bind_texture(&gpu->device, unit, SSC_GL_WORDS, streams->texture->name);
}
