// Totals on the GPU. Contributions are blended into a texture of sums, which is then *folded* into
// the array. An element of a short array has many texels, so that rounds seldom meet.
//
// Blending works on floats. So an Int is added digit by digit, four to a texel, and folded before a
// digit's sum could pass 2^24. For the greatest Int, a quarter of the Ints goes to each channel, as
// the bits of a normal float.
#include "compute/gpu.h"

#include "compute/away.h"
#include "device/buffer.h"
#include "device/draw.h"
#include "device/framebuffer.h"
#include "gpu/glsl.h"

enum {
    SPREAD_TEXELS = 4096,
    WIDEST_SPREAD = 256,
    EXACT_SUM = 1 << 24,
    ROUNDS_OF_A_FLOAT_SUM = 1 << 20, // after many more, a texel would drop the last bits of each
};

// A vertex is one word of the array.
static const char fold_glsl[] =
    "layout(location = 0) in int old;\n"
    "uniform sampler2D sums;\n"
    "uniform ivec4 task[2];\n"
    "flat out int folded;\n"
    "void main() {\n"
    "    gl_Position = vec4(0.0);\n"
    "    folded = old;\n"
    "    int element = gl_VertexID / task[0].x, part = gl_VertexID % task[0].x - task[0].y;\n"
    "    if (part < 0 || part >= task[0].z) return;\n"
    "    int kind = task[0].w >> 1, width = task[1].z & 31;\n"
    "    vec4 sum = vec4(0.0), greatest = vec4(intBitsToFloat(-0x800000));\n"
    "    ivec4 digits = ivec4(0);\n"
    "    for (int at = element * task[1].y; at < (element + 1) * task[1].y; at++) {\n"
    "        vec4 texel = texelFetch(sums, ivec2(at % task[1].x, at / task[1].x), 0);\n"
    "        sum += texel;\n"
    "        digits += ivec4(texel);\n"
    "        greatest = max(greatest, texel);\n"
    "    }\n"
    "    if ((task[0].w & 1) == 0) {\n"
    "        float before = intBitsToFloat(old), best = greatest[part];\n"
    "        if (kind == 0 && sum[part] != 0.0) folded = floatBitsToInt(before + sum[part]);\n"
    "        if (kind == 1 && -best < before) folded = floatBitsToInt(-best);\n"
    "        if (kind == 2 && best > before) folded = floatBitsToInt(best);\n"
    "    } else if (kind == 0) {\n"
    "        digits <<= (task[1].z >> 5) + width * ivec4(0, 1, 2, 3);\n"
    "        folded = old + digits.x + digits.y + digits.z + digits.w;\n"
    "    } else {\n"
    "        for (int i = 0; i < 4; i++) {\n"
    "            int best = (i - 2) << 30 | floatBitsToInt(greatest[i]) - 0x10000000;\n"
    "            if (greatest[i] > 0.0) folded = kind == 1 ? min(folded, ~best) : max(folded, "
    "best);\n"
    "        }\n"
    "    }\n"
    "}\n";

typedef struct {
    const SscGpuWork *run;
    int number;
    const SscTotal *total;
    SscArray *array;
    SscTaskValues values;
    bool has_folded;
} Gathering;

SscTaskValues ssc_total_values(const SscWork *work, ptrdiff_t elements) {
    SscShare in_order = {
        .strides = {{0, work->counts[0], 1, false}, {1, work->counts[1], work->counts[0], false}}};
    SscTaskValues values = ssc_task_values(work, &in_order);
    values.elements = (int32_t)elements;
    values.spread = WIDEST_SPREAD;
    while (values.spread > 1 && elements > SPREAD_TEXELS / values.spread)
        values.spread /= 2;
    int32_t texels = values.elements * values.spread, width = 64;
    while (width < texels / width)
        width *= 2;
    values.size = (ssc_ivec2){width, (texels - 1) / width + 1};
    return values;
}

static void aim_at_empty_sums(ssc_ivec2 size, float empty, SscSite site) {
    SscGpuPasses *passes = ssc_gpu_passes();
    SscTexture *sums = passes->sums;
    if (!sums || sums->width < size.x || sums->height < size.y) {
        if (size.x > ssc_device()->can.texture_size)
            ssc_fault(site, "this pass makes totals in an array that is too long for this GPU");
        if (sums) ssc_gl_delete(&sums->object);
        passes->sums = NULL;
        sums = ssc_texture_reserve(SSC_GL_TEXTURE, ssc_int_max(size.x, sums ? sums->width : 0),
                                   ssc_int_max(size.y, sums ? sums->height : 0), SSC_RGBA32F, site);
        ssc_set_filter(passes->sums = sums, SSC_NEAREST);
    }
    SscGlName framebuffer = ssc_texture_open(sums, 0, 0);
    ssc_gl_open(ssc_device(), framebuffer, (SscRectangle){0, 0, size.x, size.y}, false);
    ssc_gl_clear_slot(0, (float[]){empty, empty, empty, empty});
    ssc_pass_aim(framebuffer, size, false);
}

int32_t ssc_count_contributions(const SscGpuWork *run, int total) {
    const SscWork *work = run->work;
    if (work->pass->totals[total].most) return work->pass->totals[total].most;
    SscTaskValues values = ssc_total_values(work, 1);
    values.elements = (int32_t)work->totals[total]->count;
    aim_at_empty_sums(values.size, 0, work->site);
    ssc_task_start(run, (SscTask){SSC_TASK_COUNT, total, true}, &values);
    ssc_gl_scatter(ssc_device(), 0, work->rounds, 1, false);
    ssc_vec4 counts[WIDEST_SPREAD];
    ssc_gl_read_floats((SscRectangle){0, 0, values.size.x, values.size.y}, counts);
    ssc_texture_close(ssc_gpu_passes()->sums);
    float most = 0;
    for (int i = 0; i < WIDEST_SPREAD; i++)
        most = ssc_maxf(most, counts[i].x);
    return ssc_int(most);
}

static void use_folder(SscGpuPasses *passes, SscSite site) {
    SscDevice *device = ssc_device();
    if (!passes->folder) {
        SscGlSource source = {ssc_glsl_versioned(fold_glsl), ssc_idle_fragment_glsl(),
                              &(const char *){"folded"}, .captured_count = 1};
        passes->folder = ssc_program_link(&source, passes);
        if (!passes->folder)
            ssc_fault(site, "the GPU's driver cannot build a shader that sums: %s",
                      source.complaint);
        passes->fold_array = ssc_gl_create(device, SSC_GL_VERTEX_ARRAY, passes);
    }
    ssc_gl_use_program(device, passes->folder->name);
    ssc_gl_bind_texture(device, 0, SSC_GL_TEXTURE, passes->sums->name);
    ssc_gl_bind_vertex_array(device, passes->fold_array->name);
}

static void fold(Gathering *g) {
    SscGpuPasses *passes = ssc_gpu_passes();
    SscSite site = g->run->work->site;
    const SscTotal *total = g->total;
    int32_t words = (int32_t)g->array->gpu->words, all_words = words * (int32_t)g->array->count;
    const SscGlObject *to = ssc_away_prepare(g->array, site), *from = ssc_away_buffer(g->array);
    if (g->has_folded) {
        from = ssc_scratch_buffer((size_t)all_words, site);
        ssc_gl_buffer_copy(to, from, 0, (size_t)all_words);
    }
    ssc_aim_nowhere();
    use_folder(passes, site);
    ssc_ivec4 task[] = {
        {words, total->first_word, total->parts, (int)total->kind << 1 | total->is_int},
        {g->values.size.x, g->values.spread, g->values.digits, 0}};
    ssc_gl_set_ints(ssc_gl_find_uniform(passes->folder->name, "task"), task, 2);
    ssc_gl_read_attribute(from, (SscGlAttribute){.parts = 1, .is_int = true, .stride = 1});
    ssc_feed(to, 1, 0, all_words);
    g->has_folded = true;
}

static void gather_rounds(Gathering *g, int32_t most, int64_t at_a_time) {
    const SscWork *work = g->run->work;
    bool adds = g->total->kind == SSC_SUM;
    for (int64_t first = 0; first < work->rounds; first += at_a_time) {
        aim_at_empty_sums(g->values.size, adds || g->total->is_int ? 0 : -__builtin_inff(),
                          work->site);
        ssc_task_start(g->run, (SscTask){SSC_TASK_TOTAL, g->number, true}, &g->values);
        int64_t left = work->rounds - first;
        ssc_gl_scatter(ssc_device(), (int32_t)first, (int32_t)(left < at_a_time ? left : at_a_time),
                       most, adds);
        ssc_texture_close(ssc_gpu_passes()->sums);
        fold(g);
    }
}

static int64_t rounds_of_an_exact_sum(const Gathering *g, int32_t most, int width) {
    int largest = (1 << ssc_int_min(width, g->total->bits)) - 1;
    return (int64_t)(EXACT_SUM / largest / most) * g->values.spread;
}

// Narrow digits take more draws, and wide ones more folds.
static int cheapest_width(const Gathering *g, int32_t most) {
    double rounds = g->run->work->rounds, least = __builtin_inf();
    int cheapest = 1;
    for (int width = 8; width >= 1; width /= 2) {
        double at_a_time = (double)rounds_of_an_exact_sum(g, most, width);
        if (at_a_time < 1) continue;
        double folds =
            ssc_ceil(rounds / at_a_time) * (double)g->array->count * (double)g->array->gpu->words;
        double cost = ssc_ceil(g->total->bits / (4.0 * width)) * (rounds * most + folds);
        if (cost < least) least = cost, cheapest = width;
    }
    return cheapest;
}

void ssc_gather_total(const SscGpuWork *run, int total, int32_t most, bool has_earlier) {
    const SscWork *work = run->work;
    Gathering g = {run,
                   total,
                   &work->pass->totals[total],
                   work->totals[total],
                   ssc_total_values(work, work->totals[total]->count),
                   has_earlier};
    if (g.total->kind != SSC_SUM || !g.total->is_int) {
        gather_rounds(&g, most, ssc_int_max(ROUNDS_OF_A_FLOAT_SUM, g.values.elements));
        return;
    }
    if (most >= EXACT_SUM)
        ssc_fault(work->site, "a round adds to `%s` too often for a GPU", g.total->name);
    int width = cheapest_width(&g, most);
    for (int shift = 0; shift < g.total->bits; shift += 4 * width) {
        g.values.digits = shift << 5 | width;
        gather_rounds(&g, most, rounds_of_an_exact_sum(&g, most, width));
    }
}
