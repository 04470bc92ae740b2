// Linked programs.
#pragma once

#include "device/device.h"

// clang-format off
typedef enum {
    SSC_FLOAT, SSC_VEC2, SSC_VEC3, SSC_VEC4,
    SSC_INT, SSC_IVEC2, SSC_IVEC3, SSC_IVEC4,
    SSC_MAT2, SSC_MAT3, SSC_MAT4,
    SSC_MAT3X4,
} SscUniformType;
// clang-format on

typedef struct {
    const char *vertex, *fragment; // with no fragment stage, the first is a compute shader
    const char *const *captured;   // the names of the outputs that are fed back into a buffer
    int captured_count;
    char complaint[512]; // the driver's first; it must start empty
} SscGlSource;

// Returns NULL if the driver refuses.
SscGlObject *ssc_gl_link(SscDevice *device, SscGlSource *source, void *owner);

// Returns a negative location for a uniform that the linker did not keep.
int ssc_gl_find_uniform(SscGlName program, const char *name);
bool ssc_gl_has_attribute(SscGlName program, const char *name);

// Puts the program in use, and sets an int or a sampler's unit.
void ssc_gl_set_int(const SscGlObject *program, const char *name, int32_t value);

// Of the program in use: an array of ivec4.
void ssc_gl_set_ints(int location, const ssc_ivec4 *values, int count);
