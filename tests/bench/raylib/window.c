#include "window.h"

#include <GL/gl.h>
#include <rlgl.h>
#include <stdlib.h>

void open_window(void) {
    SetTraceLogLevel(LOG_ERROR);
    InitWindow(options.width, options.height, "peer");
    if (!IsWindowReady()) die("raylib", "no window");
}

Mesh upload_mesh(MeshData data, float *texcoords) {
    Mesh result = {.vertexCount = data.vertex_count,
                   .triangleCount = data.index_count / 3,
                   .vertices = data.positions,
                   .normals = data.normals,
                   .texcoords = texcoords,
                   .indices = allocate(data.index_count, sizeof(short))};
    for (int i = 0; i < data.index_count; i++)
        result.indices[i] = data.indices[i];
    UploadMesh(&result, false);
    return result;
}

static void (*draw_scene)(float seconds);

// Leaves out EndDrawing's swap of buffers, as the other sides do.
static void frame(float seconds) {
    PollInputEvents();
    BeginDrawing();
    ClearBackground(BLACK);
    draw_scene(seconds);
    rlDrawRenderBatchActive();
    glFinish();
}

void run(void (*draw)(float seconds)) {
    draw_scene = draw;
    time_frames(frame);
    if (!options.screenshot) return;
    unsigned char *pixels = allocate((long)options.width * options.height, 4);
    glReadPixels(0, 0, options.width, options.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    save_screenshot(pixels);
    free(pixels);
}

static void draw_nothing(GLenum mode, GLsizei count, GLenum type, const void *indices) {
}

void spare_noop_driver(void) {
    extern void (*glad_glDrawElements)(GLenum, GLsizei, GLenum, const void *);
    if (getenv("GALLIUM_NOOP")) glad_glDrawElements = draw_nothing;
}
