// What every OpenGL 3.3 has. The compiler holds shaders to these, and batching stays within them,
// whatever this GPU could do. OpenGL ES 3.0 promises fewer uniforms, units and colour slots, so
// the runtime checks those against the device.
#pragma once

enum {
    SSC_GL_ATTRIBUTES = 16,
    SSC_GL_VARYING_SLOTS = 15,
    SSC_GL_STAGE_UNIFORM_PARTS = 1024,
    SSC_GL_STAGE_TEXTURES = 16,
    SSC_GL_TEXTURE_UNITS = 48,
    SSC_GL_COLOR_SLOTS = 8,
};
