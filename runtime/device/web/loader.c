// WebGL's functions are imports, so nothing is loaded. This stands in for glad's loader.
#include "os/web.h"

#include <glad/gl.h>
#include <stdbool.h>

int GLAD_GL_EXT_color_buffer_float, GLAD_GL_EXT_float_blend, GLAD_GL_EXT_sRGB_write_control,
    GLAD_GL_KHR_debug, GLAD_GL_OES_texture_float_linear;

SSC_FROM_PAGE(enable_extension) bool ssc_page_enable_extension(const char *name);

int gladLoadGL(GLADloadfunc load) {
    (void)load;
    return 0;
}

int gladLoadGLES2(GLADloadfunc load) {
    (void)load;
    GLAD_GL_EXT_color_buffer_float = ssc_page_enable_extension("EXT_color_buffer_float");
    GLAD_GL_EXT_float_blend = ssc_page_enable_extension("EXT_float_blend");
    GLAD_GL_OES_texture_float_linear = ssc_page_enable_extension("OES_texture_float_linear");
    return GLAD_MAKE_VERSION(3, 0);
}
