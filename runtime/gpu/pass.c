#include "gpu/pass.h"

#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"

static const char vertex_text[] =
    "#version 330 core\n"
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }\n";

#define FRAGMENT(body)                                                                             \
    "#version 330 core\n"                                                                          \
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

static GLuint program_for(SscGpu *gpu, SscPass pass) {
    SscGlObject **program = &gpu->passes.programs[pass];
    char log[512] = "";
    if (!*program) *program = ssc_gl_link(vertex_text, fragment_texts[pass], gpu, log, sizeof log);
    if (!*program) ssc_fault(NULL, "the GPU's driver cannot build a shader that copies: %s", log);
    return (*program)->name;
}

static int32_t mipmap_side(int32_t side, int level) {
    return side >> level ? side >> level : 1;
}

static void apply_settings(SscGpu *gpu, const SscTexture *from, GLuint framebuffer, int level) {
    SscTarget target = {.size = {mipmap_side(from->width, level), mipmap_side(from->height, level)},
                        .drawn = framebuffer,
                        .slots = 1,
                        .srgb = from->format == SSC_SRGB8};
    SscSettings settings = ssc_default_settings(&target);
    settings.compare = SSC_ALWAYS;
    ssc_settings_apply(gpu, &settings, 0, (SscDemands){.outputs = 1});
}

static void run(SscPass pass, const SscTexture *from, GLuint framebuffer, int level) {
    SscGpu *gpu = ssc_gpu();
    SscBindings *bound = &gpu->device.bound;
    SscGlObject **vertex_array = &gpu->passes.vertex_array;
    if (!*vertex_array) *vertex_array = ssc_gl_create(SSC_GL_VERTEX_ARRAY, gpu);
    GLuint program = program_for(gpu, pass);
    apply_settings(gpu, from, framebuffer, level);
    glUseProgram(bound->program = program);
    glUniform1i(glGetUniformLocation(program, "level"), level);
    glUniform1i(glGetUniformLocation(program, "has_floats"), ssc_texture_has_floats(from));
    ssc_gl_bind_texture(bound, 0, GL_TEXTURE_2D, from->name);
    glBindVertexArray(bound->vertex_array = (*vertex_array)->name);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ssc_pass_to_framebuffer(SscPass pass, const SscTexture *from, GLuint framebuffer) {
    run(pass, from, framebuffer, 0);
}

void ssc_pass_to_texture(SscPass pass, const SscTexture *from, const SscTexture *to, int level) {
    run(pass, from, ssc_texture_open(to, 0, level), level);
    ssc_texture_close(to);
}
