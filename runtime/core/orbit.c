// The default camera, which circles a centre with y up. It knows that the program has taken over
// `view` or `projection` when that no longer holds what the camera last wrote.
#include "core/orbit.h"

#include "core/context.h"
#include "ssc/gpu.h"

#include <cglm/cglm.h>

enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 540 };
static const float FIELD = GLM_PI_4f, NEAR = 0.01F, FAR = 1000;
static const float STEEPEST = GLM_PI_2f - 0.001F; // straight down would leave no way up
static const float ZOOM_PER_NOTCH = 0.9F;

typedef struct {
    vec3 center;
    float yaw, pitch, distance;
    ssc_mat4 view, projection;
    ssc_vec3 placed[2]; // the eye and centre that were set last
    bool ignores_repeats;
} Orbit;

static Orbit *orbit(void) {
    return ssc_slot(SSC_SLOT_CAMERA, sizeof(Orbit), NULL);
}

static void offer(ssc_mat4 *shared, ssc_mat4 *written, mat4 matrix) {
    if (!ssc_same_bits(shared, written, sizeof *shared)) return;
    ssc_copy_bits(written, matrix, sizeof *written);
    *shared = *written;
    ssc_steady_changed(); // `set_orbit` comes here from the midst of the program's code
}

void ssc_orbit_update(void) {
    Orbit *camera = orbit();
    float level = cosf(camera->pitch);
    vec3 away = {level * sinf(camera->yaw), sinf(camera->pitch), level * cosf(camera->yaw)};
    vec3 eye;
    glm_vec3_copy(camera->center, eye);
    glm_vec3_muladds(away, camera->distance, eye);

    mat4 matrix;
    glm_lookat(eye, camera->center, GLM_YUP, matrix);
    offer(&ssc->view, &camera->view, matrix);
    glm_perspective(FIELD, ssc->screen_size.x / ssc->screen_size.y, NEAR, FAR, matrix);
    offer(&ssc->projection, &camera->projection, matrix);
}

static void place(Orbit *camera, ssc_vec3 eye, ssc_vec3 center) {
    vec3 away = {eye.x - center.x, eye.y - center.y, eye.z - center.z};
    ssc_copy_bits(camera->center, &center, sizeof center);
    camera->distance = fmaxf(glm_vec3_norm(away), NEAR);
    camera->yaw = atan2f(away[0], away[2]);
    camera->pitch = glm_clamp(atan2f(away[1], hypotf(away[0], away[2])), -STEEPEST, STEEPEST);
}

void ssc_set_orbit(ssc_vec3 eye, ssc_vec3 center) {
    Orbit *camera = orbit();
    ssc_vec3 placed[] = {eye, center};
    if (!camera->ignores_repeats || !ssc_same_bits(placed, camera->placed, sizeof placed))
        place(camera, eye, center);
    ssc_copy_bits(camera->placed, placed, sizeof placed);
    camera->view = ssc->view;
    ssc_orbit_update();
}

bool ssc_orbit_has_projection(void) {
    return ssc_same_bits(&ssc->projection, &orbit()->projection, sizeof ssc->projection);
}

void ssc_orbit_ignore_repeats(bool on) {
    orbit()->ignores_repeats = on;
}

struct SscSavedCamera {
    Orbit orbit;
    ssc_mat4 view, projection;
};

const SscSavedCamera *ssc_orbit_save(void) {
    return ssc_keep(&(SscSavedCamera){*orbit(), ssc->view, ssc->projection},
                    sizeof(SscSavedCamera));
}

void ssc_orbit_restore(const SscSavedCamera *saved) {
    Orbit *camera = orbit();
    if (saved) *camera = saved->orbit;
    ssc->view = saved ? saved->view : camera->view;
    ssc->projection = saved ? saved->projection : camera->projection;
    ssc_orbit_update();
}

void ssc_default_view(void) {
    const SscOptions *options = &ssc_runtime()->options;
    ssc->screen_size = (ssc_vec2){(float)(options->width ? options->width : DEFAULT_WIDTH),
                                  (float)(options->height ? options->height : DEFAULT_HEIGHT)};
    ssc->viewport_size = ssc->screen_size;
    ssc->frame_time = SSC_USUAL_FRAME_SECONDS;
    orbit()->projection = ssc->projection;
    ssc_set_orbit((ssc_vec3){0, 10, 30}, (ssc_vec3){0, 0, 0});
}

void ssc_orbit_turn(ssc_vec2 moved) {
    Orbit *camera = orbit();
    camera->yaw -= GLM_PIf * moved.x;
    camera->pitch = glm_clamp(camera->pitch + GLM_PIf * moved.y, -STEEPEST, STEEPEST);
}

// What is as far away as the centre stays under the mouse.
void ssc_orbit_slide(ssc_vec2 moved) {
    Orbit *camera = orbit();
    float height = 2 * camera->distance * tanf(FIELD / 2);
    for (int axis = 0; axis < 3; axis++) {
        ssc_vec4 column = camera->view.columns[axis];
        camera->center[axis] += height * (moved.y * column.y - moved.x * column.x);
    }
}

void ssc_orbit_zoom(float notches) {
    Orbit *camera = orbit();
    camera->distance = glm_clamp(camera->distance * powf(ZOOM_PER_NOTCH, notches), 2 * NEAR, FAR);
}
