// ssc/passes.ssc in OpenGL 4.3's compute shaders. The counts to be sorted are powers of two.
#include <SDL.h>

#include "passes.h"
#include "window.h"

enum { GROUP = 256, COMPUTE_SHADER = 0x91B9, STORAGE_BUFFER = 0x90D2, EVERY_BARRIER = -1 };
enum { STORAGE_BARRIER = 0x2000, COUNTED_BY_EACH = 64 };

// These are past the 3.3 that glad was made for.
static void (*dispatch_compute)(GLuint x, GLuint y, GLuint z);
static void (*memory_barrier)(GLbitfield barriers);

static const char header[] = "#version 430 core\n"
                             "layout(local_size_x = 256) in;\n"
                             "layout(location = 0) uniform ivec4 given;\n"
                             "#define FIRST(T) layout(std430, binding = 0) buffer A { T a[]; };\n"
                             "#define SECOND(T) layout(std430, binding = 1) buffer B { T b[]; };\n"
                             "#define n given.x\n"
                             "#define i int(gl_GlobalInvocationID.x)\n"
                             "#define own int(gl_LocalInvocationID.x)\n";

static const char sparks_glsl[] =
    "struct Spark { float x, y, z, dx, dy, dz; };\n"
    "FIRST(Spark)\n"
    "void main() {\n"
    "    if (i >= n) return;\n"
    "    Spark s = a[i];\n"
    "    s.dy -= 0.001;\n"
    "    a[i].x = s.x + s.dx * 0.001, a[i].y = s.y + s.dy * 0.001, a[i].z = s.z + s.dz * 0.001;\n"
    "    a[i].dy = s.dy;\n"
    "}\n";

static const char heat_glsl[] =
    "FIRST(float) SECOND(float)\n"
    "void main() {\n"
    "    int w = given.y, at = int(gl_GlobalInvocationID.y + 1u) * w + i + 1;\n"
    "    if (i < w - 2) b[at] = 0.2 * (a[at] + a[at - 1] + a[at + 1] + a[at - w] + a[at + w]);\n"
    "}\n";

static const char pull_glsl[] = "FIRST(vec4) SECOND(vec4)\n"
                                "void main() {\n"
                                "    if (i >= n) return;\n"
                                "    vec3 place = a[i].xyz, pull = vec3(0.0);\n"
                                "    for (int k = 0; k < n; k++) {\n"
                                "        vec4 other = a[k];\n"
                                "        vec3 offset = other.xyz - place;\n"
                                "        float square = dot(offset, offset) + 0.01;\n"
                                "        pull += offset * (other.w / (square * sqrt(square)));\n"
                                "    }\n"
                                "    b[i].xyz += pull * 0.0001;\n"
                                "}\n";

static const char drift_glsl[] = "FIRST(vec4) SECOND(vec4)\n"
                                 "void main() { if (i < n) a[i].xyz += b[i].xyz * 0.0001; }\n";

static const char histogram_glsl[] =
    "FIRST(int) SECOND(int)\n"
    "shared int bins[256];\n"
    "void main() {\n"
    "    bins[own] = 0;\n"
    "    barrier();\n"
    "    for (int k = i; k < n; k += int(gl_NumWorkGroups.x) * 256)\n"
    "        atomicAdd(bins[a[k] >> 8 & 255], 1);\n"
    "    barrier();\n"
    "    atomicAdd(b[own], bins[own]);\n"
    "}\n";

static const char mix_glsl[] =
    "FIRST(uint)\n"
    "void main() { if (i < n) a[i] = (a[i] ^ a[i] >> 15) * 506952113u + 1u; }\n";

// A bitonic sort. This is one step of it, for runs of `given.y` and a gap of `given.z`.
static const char far_step_glsl[] =
    "FIRST(int)\n"
    "void main() {\n"
    "    int low = 2 * i - (i & given.z - 1), x = a[low], y = a[low + given.z];\n"
    "    if ((x > y) == ((low & given.y) == 0)) a[low] = y, a[low + given.z] = x;\n"
    "}\n";

// These are all the steps that stay within a group, for runs from `given.z` to `given.y`.
static const char near_steps_glsl[] =
    "FIRST(int)\n"
    "shared int s[512];\n"
    "void main() {\n"
    "    int start = int(gl_WorkGroupID.x) * 512;\n"
    "    s[own] = a[start + own], s[own + 256] = a[start + own + 256];\n"
    "    for (int run = given.z; run <= given.y; run *= 2)\n"
    "        for (int gap = min(run / 2, 256); gap > 0; gap /= 2) {\n"
    "            barrier();\n"
    "            int low = 2 * own - (own & gap - 1), x = s[low], y = s[low + gap];\n"
    "            if ((x > y) == ((start + low & run) == 0)) s[low] = y, s[low + gap] = x;\n"
    "        }\n"
    "    barrier();\n"
    "    a[start + own] = s[own], a[start + own + 256] = s[own + 256];\n"
    "}\n";

enum { MOST_PROGRAMS = 3 };
static GLuint programs[MOST_PROGRAMS], buffers[2];

static GLuint build(const char *text) {
    GLuint shader = glCreateShader(COMPUTE_SHADER), program = glCreateProgram();
    glShaderSource(shader, 2, (const char *[]){header, text}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (*log) die("GLSL", log);
    return program;
}

static void dispatch(int program, int across, int rows, int y, int z) {
    glUseProgram(programs[program]);
    glUniform4i(0, n, y, z, 0);
    dispatch_compute((across + GROUP - 1) / GROUP, rows, 1);
    memory_barrier(STORAGE_BARRIER);
}

static void bind_buffers(GLuint a, GLuint b) {
    glBindBufferBase(STORAGE_BUFFER, 0, buffers[0] = a);
    glBindBufferBase(STORAGE_BUFFER, 1, buffers[1] = b);
}

static void sort(void) {
    dispatch(2, n / 2, 1, 2 * GROUP, 2);
    for (int run = 4 * GROUP; run <= n; run *= 2) {
        for (int gap = run / 2; gap > GROUP; gap /= 2)
            dispatch(1, n / 2, 1, run, gap);
        dispatch(2, n / 2, 1, run, run);
    }
}

static void step(void) {
    if (kind == STENCIL) {
        dispatch(0, width - 2, width - 2, width, 0);
        bind_buffers(buffers[1], buffers[0]);
        return;
    }
    dispatch(0, kind == HISTOGRAM ? 1 + n / COUNTED_BY_EACH : n, 1, 0, 0);
    if (kind == BODIES) dispatch(1, n, 1, 0, 0);
    if (kind == SORT) sort();
}

static void read_back(GLuint buffer, long size, void *to) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, size, to);
}

static void draw(float seconds) {
    static int frames;
    (void)seconds;
    for (int i = 0; i < steps; i++)
        step();
    if (frames++ != CHECKED_FRAME) return;
    memory_barrier(EVERY_BARRIER);
    read_back(buffers[0], first_size, first);
    read_back(buffers[1], second_size, second);
    print_checksum();
}

int main(int argc, char **argv) {
    static const char *const texts[][MOST_PROGRAMS] = {{sparks_glsl},
                                                       {heat_glsl},
                                                       {pull_glsl, drift_glsl},
                                                       {histogram_glsl},
                                                       {mix_glsl, far_step_glsl, near_steps_glsl}};
    start_work(argc, argv);
    open_window();
    *(void **)&dispatch_compute = SDL_GL_GetProcAddress("glDispatchCompute");
    *(void **)&memory_barrier = SDL_GL_GetProcAddress("glMemoryBarrier");
    for (int i = 0; i < MOST_PROGRAMS && texts[kind][i]; i++)
        programs[i] = build(texts[kind][i]);
    bind_buffers(make_buffer(GL_ARRAY_BUFFER, first_size, first, GL_DYNAMIC_DRAW),
                 make_buffer(GL_ARRAY_BUFFER, second_size, second, GL_DYNAMIC_DRAW));
    run(draw);
}
