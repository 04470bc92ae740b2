#include "gpu/host.h"

#include "device/host.h"
#include "gpu/gpu.h"
#include "gpu/target.h"

static void borrow_screen(SscTarget *screen, SscHostScreen host) {
    if (host.always_encodes)
        ssc_fault(NULL, "the host program's framebuffer is sRGB, and this OpenGL ES cannot write "
                        "to that without encoding; bind one that is not");
    SscRectangle box = host.viewport;
    screen->borrowed = true;
    screen->drawn = host.framebuffer;
    screen->slots = screen->chosen_slots = 1;
    screen->origin = (ssc_ivec2){box.x, box.y};
    ssc_screen_resize(box.width < 1 ? 1 : box.width, box.height < 1 ? 1 : box.height);
}

void ssc_host_enter(SscGlFunction (*load)(const char *name)) {
    SscGpu *gpu = ssc_gpu();
    if (!gpu->host) gpu->host = ssc_host_state_new();
    const char *lack = gpu->device.started ? NULL : ssc_device_start(&gpu->device, load);
    if (lack)
        ssc_fault(NULL,
                  "the host program has no current context of OpenGL 3.3 or OpenGL ES 3.0: %s",
                  lack);
    borrow_screen(gpu->screen, ssc_device_borrow(&gpu->device, gpu->host));
}

void ssc_host_leave(void) {
    SscGpu *gpu = ssc_gpu();
    if (!gpu->host) return;
    ssc_gpu_recover();
    ssc_device_give_back(&gpu->device, gpu->host);
}
