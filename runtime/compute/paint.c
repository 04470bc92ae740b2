// Fills a texture from an array that is away, as gpu/array_texture.c does from the host.
#include "compute/away.h"
#include "compute/gpu.h"

#include "device/buffer.h"
#include "device/draw.h"
#include "gpu/glsl.h"

enum { FLOATS, INTS, BYTES, COLORS };

// The task is: the first element, the width, the words of an element and of a texel; the kind.
static const char paint_glsl[] =
    "uniform ssc_words words;\n"
    "uniform ivec4 task[2];\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    int first = (task[0].x + int(gl_FragCoord.y) * task[0].y + int(gl_FragCoord.x)) * "
    "task[0].z;\n"
    "    ivec4 bits = ivec4(0, 0, 0, floatBitsToInt(1.0));\n"
    "    for (int i = 0; i < 4; i++)\n"
    "        if (i < task[0].z) bits[i] = ssc_texel(words, (first + i) / task[0].w)[i % "
    "task[0].w];\n"
    "    color = intBitsToFloat(bits);\n"
    "    if (task[1].x == 1) color.r = float(bits.x);\n"
    "    if (task[1].x == 2) color.r = float(bits.x) / 255.0;\n"
    "    if (task[1].x == 3) color = vec4(bits.xxxx >> ivec4(24, 16, 8, 0) & 255) / 255.0;\n"
    "    if (task[1].y != 0) color.rgb *= color.a;\n"
    "}\n";

static int kind_of(const SscType *element) {
    switch (element->kind) {
    case SSC_KIND_INT: return INTS;
    case SSC_KIND_UINT8: return BYTES;
    case SSC_KIND_UINT32: return COLORS;
    default: return FLOATS;
    }
}

static const SscGlObject *painter(SscSite site) {
    SscGpuPasses *passes = ssc_gpu_passes();
    if (passes->painter) return passes->painter;
    SscArray *text = ssc_text_new();
    SscGlslSink sink = ssc_text_sink(text, SSC_IN_FRAGMENT, false);
    ssc_declare_version(&sink);
    ssc_define_words(&sink, ssc_device()->can.row_bits);
    ssc_put(text, "%s", paint_glsl);
    SscGlSource source = {.vertex = ssc_glsl_versioned(ssc_filling_glsl), .fragment = text->items};
    passes->painter = ssc_program_link(&source, passes);
    if (!passes->painter)
        ssc_fault(site, "the GPU's driver cannot build a shader that copies: %s", source.complaint);
    return passes->painter;
}

void ssc_away_paint(SscTexture *texture, SscSite site) {
    SscDevice *device = ssc_device();
    SscArray *pixels = texture->source;
    const SscGpuArray *copy = pixels->gpu;
    int kind = kind_of(pixels->element);
    const SscStore *store = ssc_array_upload(pixels, SSC_AS_WHOLE, site);
    const SscGlObject *program = painter(site);
    ssc_alpha_expect_fill(texture, kind == COLORS || copy->words == 4 ? SSC_FILLED : SSC_OPAQUE,
                          true, site);
    ssc_texture_mark(texture, NULL);
    for (int face = 0; face < ssc_texture_faces(texture); face++) {
        ssc_ivec4 task[] = {{face * texture->width * texture->height, texture->width,
                             (int32_t)copy->words, (int32_t)ssc_texel_words(copy)},
                            {kind, kind == COLORS && ssc_texture_is_weighted(texture), 0, 0}};
        ssc_pass_aim(ssc_texture_open(texture, face, 0), ssc_mipmap_size(texture, 0), false);
        ssc_gl_use_program(device, program->name);
        ssc_gl_set_ints(ssc_gl_find_uniform(program->name, "task"), task, 2);
        ssc_gl_bind_texture(device, 0, SSC_GL_WORDS, store->object->name);
        ssc_gl_bind_no_vertices(device);
        ssc_gl_draw(SSC_TRIANGLES, false, 0, 3, 1);
        ssc_texture_close(texture);
    }
}
