// The screen: the target that each frame starts on, and that the window shows.
#include "gpu/gpu.h"
#include "gpu/target.h"

SscTarget *ssc_screen_new(void) {
    SscTarget *screen = ssc_target_new(0, 0, 1, NULL);
    screen->is_screen = true;
    return screen;
}

SscTarget *ssc_screen(void) {
    return ssc_gpu()->screen;
}

// Waiting draws were made for the screen as it was. What they drew is lost when it is built again.
static SscTarget *changing_screen(void) {
    SscGpu *gpu = ssc_gpu();
    ssc_flush(gpu);
    gpu->screen->built = false;
    gpu->clear_due |= !gpu->screen->borrowed;
    return gpu->screen;
}

void ssc_screen_resize(int32_t width, int32_t height) {
    ssc_vec2 size = {(float)width, (float)height};
    if (size.x == ssc->screen_size.x && size.y == ssc->screen_size.y) return;
    changing_screen();
    ssc->screen_size = size;
    ssc_steady_changed();
    ssc_settings_target_changed(ssc_gpu());
}

void ssc_set_antialiasing(int32_t samples) {
    if (samples < 1) samples = 1;
    SscTarget *screen = ssc_screen();
    if (screen->samples == samples) return;
    ssc_flush(ssc_gpu());
    screen->built = false;
    screen->samples = samples;
}

void ssc_set_srgb_screen(bool on) {
    if (ssc_screen()->srgb == on) return;
    changing_screen()->srgb = on;
    ssc_settings_target_changed(ssc_gpu());
}

static void copy_to_window(const SscTexture *picture) {
    SscGlName from = ssc_texture_open(picture, 0, 0);
    ssc_gl_open(ssc_device(), 0, SSC_WHOLE_TARGET, false);
    ssc_framebuffer_copy(from, picture);
    ssc_texture_close(picture);
}

// Without the sRGB switch, a copy would decode the picture.
void ssc_screen_present(void) {
    SscGpu *gpu = ssc_gpu_flushed();
    SscTexture *picture = ssc_target_texture(gpu->screen, 0, NULL);
    ssc_texture_catch_up(picture, NULL);
    if (picture->format == SSC_SRGB8 && !gpu->device.can.switches_srgb) {
        ssc_texture_refresh(picture, NULL);
        ssc_pass_to_framebuffer(SSC_PASS_ENCODE, picture, 0);
    } else {
        copy_to_window(picture);
    }
    ssc_gl_open(&gpu->device, 0, SSC_WHOLE_TARGET, false);
}

typedef struct SscScreenshot {
    SscString path;
    SscSite site;
    struct SscScreenshot *next;
} SscScreenshot;

void ssc_screenshot(SscString path, SscSite site) {
    SscGpu *gpu = ssc_gpu();
    SscScreenshot *screenshot = ssc_allocate(sizeof *screenshot);
    *screenshot = (SscScreenshot){path, site, gpu->screenshots};
    gpu->screenshots = screenshot;
    if (!gpu->in_frame) ssc_screen_save_screenshots(gpu);
}

void ssc_screen_save_screenshots(SscGpu *gpu) {
    const SscScreenshot *screenshot = gpu->screenshots;
    gpu->screenshots = NULL;
    for (; screenshot; screenshot = screenshot->next)
        ssc_screen_save(screenshot->path, screenshot->site);
}
