// Makes GL's objects, and deletes them when their handles have died.
//
// Each object has a weak link to its owner. A sweep after a collection deletes those whose link has
// gone, at a moment when this program's GL context is sure to be current.
#include "core/context.h"
#include "core/heap.h"
#include "device/device.h"

#include <gc.h>
#include <glad/gl.h>
#include <stdlib.h>

// About what a driver spends on an object, beyond its contents.
enum { OBJECT_BYTES = 4096 };

static GLuint generate(SscGlKind kind) {
    GLuint name = 0;
    switch (kind) {
    case SSC_GL_VERTICES:
    case SSC_GL_INDICES: glGenBuffers(1, &name); break;
    case SSC_GL_TEXTURE:
    case SSC_GL_LAYERS:
    case SSC_GL_WORDS:
    case SSC_GL_CUBE: glGenTextures(1, &name); break;
    case SSC_GL_VERTEX_ARRAY: glGenVertexArrays(1, &name); break;
    case SSC_GL_FRAMEBUFFER: glGenFramebuffers(1, &name); break;
    case SSC_GL_RENDERBUFFER: glGenRenderbuffers(1, &name); break;
    case SSC_GL_QUERY: glGenQueries(1, &name); break;
    case SSC_GL_PROGRAM: name = glCreateProgram(); break;
    }
    return name;
}

SscGlObject *ssc_gl_create(SscDevice *device, SscGlKind kind, void *owner) {
    ssc_heap_add_pressure(OBJECT_BYTES);
    ssc_gl_sweep(device);
    SscGlObject *object = malloc(sizeof *object);
    if (!object) ssc_fault(NULL, "out of memory");
    *object = (SscGlObject){.name = generate(kind),
                            .kind = kind,
                            .device = device,
                            .owner = owner ? owner : device,
                            .next = device->objects};
    if (kind == SSC_GL_WORDS && !device->can.row_bits) object->buffer = generate(SSC_GL_VERTICES);
    device->objects = object;
    if (owner) GC_general_register_disappearing_link(&object->owner, owner);
    ssc_runtime()->stats.gl_objects++;
    return object;
}

// GL gives a deleted object's name to the next one, which must not seem to be bound already.
static void destroy(SscDevice *device, SscGlKind kind, GLuint name) {
    SscGlState *state = &device->state;
    switch (kind) {
    case SSC_GL_VERTICES:
    case SSC_GL_INDICES:
        glDeleteBuffers(1, &name);
        state->buffer = SSC_GL_UNKNOWN;
        break;
    case SSC_GL_TEXTURE:
    case SSC_GL_LAYERS:
    case SSC_GL_WORDS:
    case SSC_GL_CUBE:
        glDeleteTextures(1, &name);
        for (int unit = 0; unit < SSC_GL_TEXTURE_UNITS; unit++)
            if (state->textures[unit] == name) state->textures[unit] = SSC_GL_UNKNOWN;
        break;
    case SSC_GL_VERTEX_ARRAY:
        glDeleteVertexArrays(1, &name);
        state->vertex_array = SSC_GL_UNKNOWN;
        break;
    case SSC_GL_FRAMEBUFFER:
        glDeleteFramebuffers(1, &name);
        state->framebuffer = SSC_GL_UNKNOWN;
        device->label = 0;
        break;
    case SSC_GL_RENDERBUFFER: glDeleteRenderbuffers(1, &name); break;
    case SSC_GL_QUERY: glDeleteQueries(1, &name); break;
    case SSC_GL_PROGRAM:
        glDeleteProgram(name);
        state->program = SSC_GL_UNKNOWN;
        break;
    }
}

void ssc_gl_delete(SscGlObject **object) {
    SscGlObject *dead = *object;
    if (!dead) return;
    *object = NULL;
    destroy(dead->device, dead->kind, dead->name);
    if (dead->buffer) destroy(dead->device, SSC_GL_VERTICES, dead->buffer);
    GC_unregister_disappearing_link(&dead->owner);
    dead->owner = NULL;
    dead->name = 0;
    ssc_runtime()->stats.gl_objects--;
}

static void unlist(SscGlObject **link) {
    SscGlObject *object = *link;
    *link = object->next;
    if (object->name) ssc_gl_delete(&(SscGlObject *){object});
    free(object);
}

void ssc_gl_sweep(SscDevice *device) {
    if (device->swept == GC_get_gc_no()) return;
    device->swept = GC_get_gc_no();
    for (SscGlObject **link = &device->objects; *link;) {
        if ((*link)->owner)
            link = &(*link)->next;
        else
            unlist(link);
    }
}

void ssc_gl_delete_all(SscDevice *device) {
    while (device->objects)
        unlist(&device->objects);
}
