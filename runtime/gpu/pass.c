#include "gpu/pass.h"

#include "device/buffer.h"
#include "device/draw.h"
#include "gpu/glsl.h"
#include "gpu/gpu.h"
#include "gpu/target.h"

const char ssc_filling_glsl[] =
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }\n";

#define FRAGMENT(body)                                                                             \
    "uniform sampler2D source;\n"                                                                  \
    "uniform int level;\n"                                                                         \
    "uniform bool has_floats;\n"                                                                   \
    "out vec4 color;\n"                                                                            \
    "void main() {\n"                                                                              \
    "    color = texelFetch(source, ivec2(gl_FragCoord.xy), level);\n" body "}\n"

// Light that covers nothing has no plain form, so spreading gives it the alpha that shows it over
// black. The neighbours are read as a filter would read them, so that they wrap.
static const char *const fragment_texts[] = {
    [SSC_PASS_COPY] = FRAGMENT(""),
    [SSC_PASS_COPY_DEPTH] = FRAGMENT("    gl_FragDepth = color.r;\n"),
    [SSC_PASS_COPY_TRANSLUCENT] = FRAGMENT("    if (color.a == 1.0) discard;\n"),
    [SSC_PASS_ENCODE] = FRAGMENT(
        "    color.rgb = mix(1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * color.rgb,\n"
        "                    lessThanEqual(color.rgb, vec3(0.0031308)));\n"),
    [SSC_PASS_HALVE] = FRAGMENT(
        "    ivec2 size = textureSize(source, 0);\n"
        "    vec2 at = gl_FragCoord.xy * vec2(size) / vec2(max(size / 2, 1)) - 0.5;\n"
        "    color = vec4(0.0);\n"
        "    for (int i = 0; i < 4; i++) {\n"
        "        ivec2 texel = ivec2(at) + ivec2(i % 2, i / 2);\n"
        "        vec2 share = 1.0 - abs(vec2(texel) - at);\n"
        "        color += share.x * share.y * texelFetch(source, min(texel, size - 1), 0);\n"
        "    }\n"),
    [SSC_PASS_WEIGH] = FRAGMENT("    color.rgb *= color.a;\n"),
    [SSC_PASS_WEIGH_BUT_LIGHT] = FRAGMENT("    if (color.a != 0.0) color.rgb *= color.a;\n"),
    [SSC_PASS_UNWEIGH] = FRAGMENT("    if (color.a != 0.0) color.rgb /= color.a;\n"),
    [SSC_PASS_SPREAD] = FRAGMENT(
        "    float light = min(max(color.r, max(color.g, color.b)), 1.0);\n"
        "    if (level == 0 && color.a > 0.0 && (has_floats || color.a >= light)) discard;\n"
        "    if (!has_floats || color.a == 0.0) color.a = max(color.a, light);\n"
        "    vec2 size = vec2(textureSize(source, level));\n"
        "    vec4 near = vec4(0.0);\n"
        "    for (int i = 0; i < 4; i++) {\n"
        "        vec2 corner = gl_FragCoord.xy + vec2(i % 2, i / 2) - 0.5;\n"
        "        near += textureLod(source, corner / size, float(level));\n"
        "    }\n"
        "    if (color.a > 0.0) near = color;\n"
        "    if (near.a <= 0.0) discard;\n"
        "    color.rgb = near.rgb / near.a;\n"),
};

static const SscGlObject *program_for(SscGpu *gpu, SscPass pass) {
    SscGlObject **program = &gpu->passes.programs[pass];
    if (*program) return *program;
    SscGlSource source = {.vertex = ssc_glsl_versioned(ssc_filling_glsl),
                          .fragment = ssc_glsl_versioned(fragment_texts[pass])};
    *program = ssc_gl_link(&gpu->device, &source, gpu);
    if (!*program)
        ssc_fault(NULL, "the GPU's driver cannot build a shader that copies: %s", source.complaint);
    return *program;
}

void ssc_pass_aim(SscGlName framebuffer, ssc_ivec2 size, bool srgb) {
    SscTarget target = {
        .size = size, .drawn = framebuffer, .slots = 1, .chosen_slots = 1, .srgb = srgb};
    SscSettings settings = ssc_default_settings(&target);
    settings.compare = SSC_ALWAYS;
    ssc_settings_apply(ssc_gpu(), &settings, 0, (SscDemands){.outputs = 1});
}

static void run(SscPass pass, const SscTexture *from, SscGlName framebuffer, int level) {
    SscGpu *gpu = ssc_gpu();
    const SscGlObject *program = program_for(gpu, pass);
    ssc_gl_bind_no_vertices(&gpu->device);
    ssc_pass_aim(framebuffer, ssc_mipmap_size(from, level), from->format == SSC_SRGB8);
    ssc_gl_set_int(program, "level", level);
    ssc_gl_set_int(program, "has_floats", ssc_texture_has_floats(from));
    ssc_gl_bind_texture(&gpu->device, 0, SSC_GL_TEXTURE, from->name);
    ssc_gl_draw(SSC_TRIANGLES, false, 0, 3, 1);
}

void ssc_pass_to_framebuffer(SscPass pass, const SscTexture *from, SscGlName framebuffer) {
    run(pass, from, framebuffer, 0);
}

void ssc_pass_to_texture(SscPass pass, const SscTexture *from, const SscTexture *to, int level) {
    run(pass, from, ssc_texture_open(to, 0, level), level);
    ssc_texture_close(to);
}

void ssc_pass_to_mipmap(const SscTexture *from, const SscTexture *to, int face, int level) {
    run(SSC_PASS_HALVE, from, ssc_texture_open(to, face, level), 1);
    ssc_texture_close(to);
}
