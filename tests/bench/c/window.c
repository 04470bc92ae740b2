#include "window.h"

#include <SDL.h>
#include <malloc.h>

mat4 projection, view, view_projection;

void open_window(void) {
    // As in SSC's runtime: llvmpipe is faster when freed memory is kept.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) die("SDL", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("peer", 0, 0, options.width, options.height, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) die("SDL", SDL_GetError());
    gladLoadGL((GLADloadfunc)SDL_GL_GetProcAddress);
    glEnable(GL_DEPTH_TEST);

    float aspect = (float)options.width / (float)options.height;
    glm_perspective(glm_rad(45), aspect, 0.01f, 1000, projection);
    glm_lookat((vec3){0, 10, 30}, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_mat4_mul(projection, view, view_projection);
}

static void (*draw_scene)(float seconds);

static void frame(float seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT) exit(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_scene(seconds);
    glFinish();
}

void run(void (*draw)(float seconds)) {
    draw_scene = draw;
    time_frames(frame);
    if (glGetError() != GL_NO_ERROR) die("GL", "a call failed");
    if (!options.screenshot) return;
    unsigned char *pixels = allocate((long)options.width * options.height, 4);
    glReadPixels(0, 0, options.width, options.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    save_screenshot(pixels);
    free(pixels);
}

static void attach(GLuint program, GLenum stage, const char *header, const char *text) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", header, text}, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        die("GLSL", log);
    }
    glAttachShader(program, shader);
}

GLuint build_program(const char *header, const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, header, vertex);
    attach(program, GL_FRAGMENT_SHADER, "", fragment);
    glBindAttribLocation(program, POSITION, "position");
    glBindAttribLocation(program, NORMAL, "normal");
    glBindAttribLocation(program, TEXCOORD, "texcoord");
    glLinkProgram(program);
    glUseProgram(program);
    GLint camera = glGetUniformLocation(program, "view_projection");
    glUniformMatrix4fv(camera, 1, GL_FALSE, view_projection[0]);
    return program;
}

GLuint make_buffer(GLenum target, long size, const void *data, GLenum usage) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, size, data, usage);
    return buffer;
}

GLuint make_texture(int width, int height, const void *rgba, GLint filter) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static GLuint upload_attribute(GLuint location, const float *values, long vertex_count) {
    long size = vertex_count * (long)sizeof(vec3);
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, size, values, GL_STATIC_DRAW);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
    return buffer;
}

GpuMesh upload_mesh(MeshData mesh) {
    GpuMesh gpu = {.index_count = mesh.index_count};
    glGenVertexArrays(1, &gpu.array);
    glBindVertexArray(gpu.array);
    if (mesh.normals) gpu.normals = upload_attribute(NORMAL, mesh.normals, mesh.vertex_count);
    gpu.positions = upload_attribute(POSITION, mesh.positions, mesh.vertex_count);
    long size = mesh.index_count * (long)sizeof *mesh.indices;
    gpu.indices = make_buffer(GL_ELEMENT_ARRAY_BUFFER, size, mesh.indices, GL_STATIC_DRAW);
    return gpu;
}

void upload_texcoords(MappedMesh mesh) {
    long size = mesh.shape.vertex_count * (long)sizeof(vec2);
    make_buffer(GL_ARRAY_BUFFER, size, mesh.texcoords, GL_STATIC_DRAW);
    glVertexAttribPointer(TEXCOORD, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(TEXCOORD);
}

void draw_mesh(const GpuMesh *mesh) {
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
}

void add_instance_attribute(int location, int parts, int stride, int offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    glVertexAttribPointer(location, parts, GL_FLOAT, GL_FALSE, stride, (void *)(intptr_t)offset);
    glVertexAttribDivisor(location, 1);
    glEnableVertexAttribArray(location);
}

void blend_alpha(void) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void start_instanced_quads(long buffer_size) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    make_buffer(GL_ARRAY_BUFFER, buffer_size, NULL, GL_STREAM_DRAW);
    glDisable(GL_DEPTH_TEST);
    blend_alpha();
}

void *map_stream(long size) {
    return glMapBufferRange(GL_ARRAY_BUFFER, 0, size,
                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
}
