// The GL context, programs and meshes of the C peers.
#pragma once

#include <cglm/cglm.h>
#include <glad/gl.h>

#include "frames.h"
#include "mesh.h"

enum { POSITION, NORMAL, FIRST_FREE_ATTRIBUTE, TEXCOORD = FIRST_FREE_ATTRIBUTE };

typedef struct {
    GLuint array, positions, normals, indices;
    int index_count;
} GpuMesh;

// SSC's default camera.
extern mat4 projection, view, view_projection;

void open_window(void);

// Times frames that clear, call `draw` and wait for the GPU, then saves the last if asked to.
void run(void (*draw)(float seconds));

// Links and uses a program. `header` opens the vertex shader, which may name the attributes
// `position`, `normal` and `texcoord`. A uniform `view_projection` is set.
GLuint build_program(const char *header, const char *vertex, const char *fragment);

GLuint make_buffer(GLenum target, long size, const void *data, GLenum usage);
GLuint make_texture(int width, int height, const void *rgba, GLint filter);

// Leaves the mesh's vertex array bound.
GpuMesh upload_mesh(MeshData mesh);
void upload_texcoords(MappedMesh mesh);
void draw_mesh(const GpuMesh *mesh);

// Reads floats for each instance from the bound array buffer.
void add_instance_attribute(int location, int parts, int stride, int offset);
void blend_alpha(void);

// For 2D: blending, no depth test, and a new vertex array and array buffer bound.
void start_instanced_quads(long buffer_size);

// The start of the bound array buffer, to be written anew without waiting for earlier draws.
void *map_stream(long size);
