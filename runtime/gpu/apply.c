// Brings the device's state to the settings of a batch.
#include "device/state.h"
#include "gpu/gpu.h"
#include "gpu/target.h"

static void apply_viewport(SscDevice *device, const SscSettings *settings) {
    SscRectangle box = settings->viewport;
    if (box.width < 0) {
        ssc_ivec2 size = ssc_target_size(settings->target);
        box = (SscRectangle){0, 0, size.x, size.y};
    }
    box.x += settings->target->origin.x;
    box.y += settings->target->origin.y;
    ssc_gl_set_viewport(device, box);
}

// GL fills a slot that the shader does not write with anything it likes, unless it is masked.
static void apply_color_writes(SscDevice *device, SscTarget *target, unsigned outputs) {
    unsigned written = outputs & target->slots;
    ssc_gl_set_color_write(device, written != 0);
    if (written) ssc_target_choose_slots(target, written);
}

static SscSettings with_overlay(SscSettings settings, unsigned overlay) {
    if (!overlay) return settings;
    settings.blend = (uint8_t)ssc_blend_of(&settings, overlay);
    if (ssc_overlays_weigh(settings.blend))
        settings.blend =
            settings.blend == SSC_BLEND_ADD ? SSC_BLEND_ADD_WEIGHTED : SSC_BLEND_PREMULTIPLIED;
    settings.depth_test = settings.wireframe = false;
    settings.cull = SSC_CULL_OFF;
    return settings;
}

static void apply_all(SscDevice *device, SscSettings settings, SscDemands demands) {
    SscTarget *target = settings.target;
    ssc_gl_set_framebuffer(device, target->drawn);
    apply_viewport(device, &settings);
    ssc_gl_set_scissor(device, ssc_target_scissor(target, settings.scissor));
    ssc_gl_set_blend(device, settings.blend);
    ssc_gl_set_depth(device, settings.depth_test, settings.compare, settings.depth_write);
    ssc_gl_set_bias(device, settings.bias_slope, settings.bias_steps);
    ssc_gl_set_cull(device, settings.cull);
    ssc_gl_set_wireframe(device, settings.wireframe);
    apply_color_writes(device, target, settings.color_write ? demands.outputs : 0);
    ssc_gl_set_srgb(device, target->srgb);
    ssc_gl_set_point_size(device, demands.sets_point_size);
}

void ssc_settings_apply(SscGpu *gpu, const SscSettings *settings, uint64_t version,
                        SscDemands demands) {
    apply_all(&gpu->device, with_overlay(*settings, demands.overlay), demands);
    gpu->device.label = version;
    gpu->demands = demands;
}
