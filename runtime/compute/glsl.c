// The GLSL that the runtime writes round a pass, for one task.
#include "compute/gpu.h"

#include "core/pack.h"
#include "gpu/array.h"
#include "gpu/glsl.h"

static const char *const output_names[SSC_GL_VARYING_SLOTS] = {
    "ssc_fed0",  "ssc_fed1",  "ssc_fed2",  "ssc_fed3",  "ssc_fed4",
    "ssc_fed5",  "ssc_fed6",  "ssc_fed7",  "ssc_fed8",  "ssc_fed9",
    "ssc_fed10", "ssc_fed11", "ssc_fed12", "ssc_fed13", "ssc_fed14"};

const char *ssc_idle_fragment_glsl(void) {
    return ssc_glsl_versioned("out vec4 color;\nvoid main() { color = vec4(0.0); }\n");
}

static bool is_for_own_elements(SscTask task) {
    return task.kind == SSC_TASK_OWNED || task.kind == SSC_TASK_STORED;
}

// Each call of the pass that is not for this task does nothing.
static void define_calls(SscArray *text, SscTask task, size_t kept_words) {
    ssc_put(text,
            "uniform ivec4 ssc_task[%d];\n"
            "ivec2 ssc_round;\n"
            "int ssc_kept[%zu];\n"
            "int ssc_seen = 0, ssc_element = -1;\n"
            "ivec4 ssc_bits = ivec4(0);\n",
            SSC_TASK_VECTORS, kept_words);
    ssc_put(text, "void ssc_output(int owned, int word, int bits) {\n");
    if (is_for_own_elements(task))
        ssc_put(text, "    if (owned == %d) ssc_kept[word] = bits;\n", task.number);
    ssc_put(text, "}\nvoid ssc_total(int total, int element, ivec4 bits) {\n");
    if (!is_for_own_elements(task) && task.kind != SSC_TASK_LOG)
        ssc_put(
            text, "    if (total != %d || element < 0 || element >= ssc_task[0].w) return;\n%s",
            task.number,
            task.kind == SSC_TASK_ATOMIC
                ? "    if (element < ssc_near.length()) SSC_COMBINE(ssc_near[element], bits.x);\n"
                  "    else SSC_COMBINE(SSC_SUM(element), bits.x);\n"
                : "    if (ssc_seen++ != gl_InstanceID) return;\n"
                  "    ssc_element = element;\n"
                  "    ssc_bits = bits;\n");
    ssc_put(text, "}\nvoid ssc_log(int word) {\n");
    if (task.kind == SSC_TASK_LOG)
        ssc_put(text, "    if (++ssc_seen == gl_VertexID) ssc_kept[0] = word;\n");
    ssc_put(text, "}\n");
}

static void put_division(SscArray *text, int stride, bool is_by_one) {
    if (is_by_one)
        ssc_put(text, "    times = rest;\n    rest = 0;\n");
    else
        ssc_put(text,
                "    times = rest / ssc_task[%d].z;\n"
                "    rest -= times * ssc_task[%d].z;\n",
                1 + stride, 1 + stride);
    ssc_put(text,
            "    ssc_round += times * ssc_task[%d].xy;\n"
            "    is_round = is_round && times < ssc_task[%d].w;\n",
            1 + stride, 1 + stride);
}

// Sets ssc_round to the round that has an index, and tells whether there is one.
static void define_find_round(SscArray *text, const SscCompute *pass, SscTask task) {
    ssc_put(text, "bool ssc_find_round(int index) {\n"
                  "    int rest = index - ssc_task[0].z, times;\n"
                  "    bool is_round = true;\n"
                  "    ssc_round = ssc_task[0].xy;\n");
    for (int stride = pass->axes - 1; stride >= 0; stride--)
        put_division(text, stride, stride == 0 && task.is_dense);
    ssc_put(text, "    return is_round && rest == 0;\n}\n");
}

static void begin_main(SscArray *text) {
    ssc_put(text, "\nvoid main() {\n"
                  "    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);\n"
                  "    gl_PointSize = 1.0;\n");
}

static const char *int_type(int32_t words) {
    return words == 1 ? "int" : ssc_printed("ivec%d", words < 4 ? words : 4);
}

static const char *sampler_of(const SscRecipe *recipe, uint32_t offset) {
    const SscInput *input = recipe->shader->inputs;
    while (input->offset != offset)
        input++;
    return ssc_glsl_prefixed(input->name, 0);
}

// An element between those that are owned stays as it is.
static void put_round_of_element(SscArray *text, const SscGpuWork *run, int owned) {
    const SscGpuArray *copy = run->work->shares[owned].array->gpu;
    const char *sampler = sampler_of(run->recipe, run->work->pass->owned[owned].array);
    size_t texel = ssc_texel_words(copy);
    ssc_put(text, "    if (ssc_find_round(element)) {\n        ssc_main();\n    } else {\n");
    for (size_t word = 0; word < copy->words; word++)
        ssc_put(text, "        ssc_kept[%zu] = ssc_texel(%s, element * %zu + %zu).%c;\n", word,
                sampler, copy->words / texel, word / texel, "xyzw"[word % texel]);
    ssc_put(text, "    }\n");
}

static void put_stored_main(SscArray *text, const SscGpuWork *run, int owned) {
    size_t words = run->work->shares[owned].array->gpu->words;
    ssc_put(text, "\nvoid main() {\n"
                  "    int element = ssc_task[4].x + int(gl_GlobalInvocationID.x);\n"
                  "    if (element >= ssc_task[4].y) return;\n");
    put_round_of_element(text, run, owned);
    for (size_t word = 0; word < words; word++)
        ssc_put(text, "    ssc_stored[element * %zu + %zu] = ssc_kept[%zu];\n", words, word, word);
    ssc_put(text, "}\n");
}

static int put_owned_main(SscArray *text, const SscGpuWork *run, int owned) {
    const SscGpuArray *copy = run->work->shares[owned].array->gpu;
    int32_t words = ssc_words_of_a_vertex(copy->words), vertices = (int32_t)copy->words / words;
    for (int word = 0; word < words; word += 4)
        ssc_put(text, "flat out %s %s;\n", int_type(words - word), output_names[word / 4]);
    begin_main(text);
    ssc_put(text, "    int element = gl_VertexID / %d, first = gl_VertexID %% %d * %d;\n", vertices,
            vertices, words);
    put_round_of_element(text, run, owned);
    for (int word = 0; word < words; word++)
        ssc_put(text, "    %s%s = ssc_kept[%s%d];\n", output_names[word / 4],
                words - word / 4 * 4 == 1 ? "" : ssc_printed(".%c", "xyzw"[word % 4]),
                vertices > 1 ? "first + " : "", word);
    ssc_put(text, "}\n");
    return (words + 3) / 4;
}

static int put_log_main(SscArray *text) {
    ssc_put(text, "flat out int %s;\n", output_names[0]);
    begin_main(text);
    ssc_put(text,
            "    ssc_round = ssc_task[0].xy;\n"
            "    ssc_kept[0] = 0;\n"
            "    ssc_main();\n"
            "    %s = gl_VertexID == 0 ? ssc_seen : ssc_kept[0];\n"
            "}\n",
            output_names[0]);
    return 1;
}

// How a contribution becomes a colour, which totals.c reads back. Blending only adds floats or
// takes the greatest.
static const char *encoding_of(const SscTotal *total) {
    static const char *const floats[] = {[SSC_SUM] = "    ssc_sum = intBitsToFloat(ssc_bits);\n",
                                         [SSC_LEAST] = "    ssc_bits ^= ivec4(1 << 31);\n",
                                         [SSC_GREATEST] = ""};
    static const char *const ints[] = {
        [SSC_SUM] = "    int width = ssc_task[3].w & 31;\n"
                    "    ivec4 shifts = (ssc_task[3].w >> 5) + width * ivec4(0, 1, 2, 3);\n"
                    "    ssc_sum = vec4(ssc_bits.xxxx >> shifts & (1 << width) - 1);\n",
        [SSC_LEAST] = "    ssc_bits = ~ssc_bits;\n",
        [SSC_GREATEST] = ""};
    static const char greatest_float[] =
        "    for (int i = 0; i < 4; i++)\n"
        "        if ((ssc_bits[i] & 0x7fffffff) > 0x7f800000) ssc_bits[i] = -0x800000;\n"
        "    ssc_sum = intBitsToFloat(ssc_bits);\n";
    static const char greatest_int[] =
        "    float low = intBitsToFloat(0x10000000 + (ssc_bits.x & 0x3fffffff));\n"
        "    ssc_sum = low * vec4(equal(ivec4(ssc_bits.x >> 30), ivec4(-2, -1, 0, 1)));\n";
    const char *end = total->is_int ? greatest_int : greatest_float;
    return ssc_printed("%s%s", (total->is_int ? ints : floats)[total->kind],
                       total->kind == SSC_SUM ? "" : end);
}

static void put_total_main(SscArray *text, const SscTotal *total, bool only_counts) {
    ssc_put(text, "flat out vec4 ssc_sum;\n");
    begin_main(text);
    ssc_put(text, "    ssc_find_round(gl_VertexID);\n    ssc_main();\n%s",
            only_counts ? "    ssc_sum = vec4(ssc_seen);\n    ssc_element = 0;\n"
                        : encoding_of(total));
    ssc_put(text,
            "    ivec2 size = ssc_task[3].xy;\n"
            "    int texel = ssc_element * ssc_task[3].z + (gl_VertexID & ssc_task[3].z - 1);\n"
            "    vec2 place = (vec2(texel %% size.x, texel / size.x) + 0.5) / vec2(size);\n"
            "    if (ssc_element >= 0) gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);\n"
            "}\n");
}

// A group gathers the first elements by itself, since in a short array all rounds would meet.
static void declare_atomic_sums(SscArray *text, const SscWork *work, int number) {
    static const char *const operations[] = {
        [SSC_SUM] = "Add", [SSC_LEAST] = "Min", [SSC_GREATEST] = "Max"};
    const SscTotal *total = &work->pass->totals[number];
    ssc_put(text,
            "shared int ssc_near[1024];\n"
            "const int ssc_empty = int(%uu);\n"
            "#define SSC_COMBINE atomic%s\n"
            "#define SSC_SUM(element) ssc_stored[element * %zu + %d]\n",
            (unsigned)(int32_t)ssc_empty_total(total), operations[total->kind],
            work->totals[number]->gpu->words, total->first_word);
}

static const char atomic_main[] =
    "\nvoid main() {\n"
    "    int own = int(gl_LocalInvocationID.x), group = int(gl_WorkGroupSize.x);\n"
    "    int near = min(ssc_task[0].w, ssc_near.length());\n"
    "    for (int i = own; i < near; i += group) ssc_near[i] = ssc_empty;\n"
    "    barrier();\n"
    "    for (int i = int(gl_GlobalInvocationID.x); i < ssc_task[4].y - ssc_task[4].x;\n"
    "         i += group * int(gl_NumWorkGroups.x)) {\n"
    "        ssc_find_round(ssc_task[4].x + i);\n"
    "        ssc_main();\n"
    "    }\n"
    "    barrier();\n"
    "    for (int i = own; i < near; i += group)\n"
    "        if (ssc_near[i] != ssc_empty) SSC_COMBINE(SSC_SUM(i), ssc_near[i]);\n"
    "}\n";

SscGlSource ssc_task_source(const SscGpuWork *run, const SscGlProgram *program, SscTask task) {
    const SscWork *work = run->work;
    SscArray *text = ssc_text_new();
    bool is_dispatched = task.kind == SSC_TASK_ATOMIC || task.kind == SSC_TASK_STORED;
    if (is_dispatched)
        ssc_put(text,
                "#version 430 core\n"
                "layout(local_size_x = %d) in;\n"
                "layout(std430, binding = 0) buffer ssc_block { int ssc_stored[]; };\n",
                SSC_GROUP);
    else
        ssc_put(text, "%s", ssc_glsl_versioned(""));
    ssc_glsl_vertex_inputs(text, run->recipe, program);
    if (task.kind == SSC_TASK_ATOMIC) declare_atomic_sums(text, work, task.number);
    define_calls(text, task,
                 is_for_own_elements(task) ? work->shares[task.number].array->gpu->words : 1);
    define_find_round(text, work->pass, task);
    ssc_glsl_put_parts(text, run->recipe, SSC_IN_VERTEX, "");
    SscGlSource source = {.fragment = is_dispatched ? NULL : ssc_idle_fragment_glsl(),
                          .captured = output_names};
    if (task.kind == SSC_TASK_OWNED) {
        source.captured_count = put_owned_main(text, run, task.number);
    } else if (task.kind == SSC_TASK_STORED) {
        put_stored_main(text, run, task.number);
    } else if (task.kind == SSC_TASK_ATOMIC) {
        ssc_put(text, "%s", atomic_main);
    } else if (task.kind == SSC_TASK_LOG) {
        source.captured_count = put_log_main(text);
    } else {
        put_total_main(text, &work->pass->totals[task.number], task.kind == SSC_TASK_COUNT);
        source.fragment = ssc_glsl_versioned(
            "flat in vec4 ssc_sum;\nout vec4 color;\nvoid main() { color = ssc_sum; }\n");
    }
    source.vertex = text->items;
    return source;
}
