// Keeps the screen, which the GPU part draws, and the platform's window in step.
#include "window/window.h"

#include "core/orbit.h"
#include "gpu/gpu.h"
#include "gpu/target.h"
#include "platform/window.h"

enum { MAX_WINDOW_SIZE = 16384 };

SscWindow *ssc_window(void) {
    return ssc_slot(SSC_SLOT_FRAMES, sizeof(SscWindow), NULL);
}

static ssc_ivec2 screen_size(void) {
    return (ssc_ivec2){(int32_t)ssc->screen_size.x, (int32_t)ssc->screen_size.y};
}

void ssc_window_show(void) {
    ssc_gpu_flushed();
    if (!ssc_runtime()->options.headless) ssc_platform_show_window(screen_size());
}

static void resize_screen(ssc_ivec2 size) {
    ssc_screen_resize(size.x < 1 ? 1 : size.x, size.y < 1 ? 1 : size.y);
    ssc_orbit_update();
}

void ssc_window_follow_size(void) {
    ssc_ivec2 size;
    resize_screen(ssc_platform_window_size(&size) ? size : screen_size());
}

void ssc_window_present(void) {
    if (ssc_platform_window_is_seen())
        ssc_screen_present();
    else
        ssc_gl_finish();
    ssc_platform_present();
}

void ssc_set_window_size(int32_t width, int32_t height, SscSite site) {
    if (width < 1 || height < 1 || width > MAX_WINDOW_SIZE || height > MAX_WINDOW_SIZE)
        ssc_fault(site, "a window cannot be %d by %d; it takes 1 to %d each way", width, height,
                  MAX_WINDOW_SIZE);
    if (ssc_runtime()->options.width || ssc_gpu()->host) return;
    ssc_ivec2 size = {width, height};
    if (!ssc_platform_resize_window(size)) resize_screen(size);
}
