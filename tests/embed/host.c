// A program with its own GL context, which uses three SSC libraries.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_mixer.h>
#include <SDL_opengl.h>
#include <gc.h>

#include "left.h"
#include "right.h"
#include "sums.h"

enum { SIZE = 32, RED = 0xff0000, BLUE = 0x0000ff, GREEN = 0x00ff00 };

static bool is_es;

static int open_context(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_AUDIODRIVER, "dummy");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("host", 0, 0, SIZE, SIZE, SDL_WINDOW_OPENGL);
    return !window || !SDL_GL_CreateContext(window);
}

static int set_up(void **state) {
    (void)state;
    glViewport(0, 0, SIZE, SIZE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return !left_setup(SDL_GL_GetProcAddress) || !right_setup(SDL_GL_GetProcAddress) ||
           !sums_setup(NULL);
}

static int shut_down(void **state) {
    (void)state;
    left_shutdown();
    right_shutdown();
    sums_shutdown();
    return (int)glGetError();
}

static int color_at(int x, int y) {
    uint8_t pixel[4];
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void draws_in_the_hosts_viewport(void **state) {
    (void)state;
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glViewport(0, 16, SIZE, 16);
    assert_true(left_frame(0) && right_frame(0));
    assert_int_equal(color_at(4, 20), RED | GREEN); // `left` adds, and `right` does not
    assert_int_equal(color_at(28, 20), BLUE);
    assert_int_equal(color_at(4, 4), GREEN);
}

// ES lacks the last three.
static const GLenum watched[] = {
    GL_BLEND,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_ALPHA,
    GL_CULL_FACE,
    GL_CULL_FACE_MODE,
    GL_DEPTH_TEST,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_SCISSOR_TEST,
    GL_SCISSOR_BOX,
    GL_VIEWPORT,
    GL_CURRENT_PROGRAM,
    GL_ACTIVE_TEXTURE,
    GL_TEXTURE_BINDING_2D,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_COLOR_WRITEMASK,
    GL_COLOR_CLEAR_VALUE,
    GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
    GL_SHADER_STORAGE_BUFFER_BINDING,
    GL_PROVOKING_VERTEX,
    GL_CLAMP_READ_COLOR,
};

typedef struct {
    GLfloat values[SDL_arraysize(watched)][4];
} Snapshot;

static Snapshot take_snapshot(void) {
    Snapshot snapshot = {0};
    for (size_t i = 0; i < SDL_arraysize(watched) - (is_es ? 3 : 0); i++)
        glGetFloatv(watched[i], snapshot.values[i]);
    return snapshot;
}

static void set_awkward_state(bool on) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    (on ? glEnable : glDisable)(GL_CULL_FACE);
    (on ? glEnable : glDisable)(GL_SCISSOR_TEST);
    glCullFace(GL_FRONT_AND_BACK);
    glScissor(1, 2, 3, 4);
    glDepthFunc(GL_NEVER);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glColorMask(!on, !on, !on, !on);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    if (is_es) return;
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
}

static void neither_side_disturbs_the_others_state(void **state) {
    (void)state;
    set_awkward_state(true);
    Snapshot before = take_snapshot();
    assert_true(left_frame(0));
    assert_true(left_choose(5));
    assert_false(left_frame(16));
    Snapshot after = take_snapshot();
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(color_at(4, 20), RED);
    double vertex;
    assert_true(right_provoking_vertex(&vertex));
    assert_float_equal(vertex, 2, 0);
    set_awkward_state(false);
}

static void a_shader_sees_the_count_of_frames_between_them(void **state) {
    (void)state;
    for (int frames = 0; frames < 3; frames++) {
        assert_true(right_mark_frames());
        assert_int_equal(color_at(SIZE / 2, SIZE / 2), frames << 16);
        assert_true(right_frame(0));
    }
}

static void an_antialiased_framebuffer_is_not_read(void **state) {
    (void)state;
    GLuint framebuffer, samples;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &samples);
    glBindRenderbuffer(GL_RENDERBUFFER, samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, SIZE, SIZE);
    double blue = 0;
    assert_true(right_frame(0) && right_blue_at(28, 20, &blue));
    assert_float_equal(blue, 1, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples);
    assert_true(right_frame(0));
    assert_false(right_blue_at(28, 20, &blue));
    assert_non_null(SDL_strstr(right_error(), "antialiased"));
    glDeleteFramebuffers(1, &framebuffer);
}

// Without the switch, ES would encode what is written.
static void an_srgb_framebuffer_gets_colours_as_they_are(void **state) {
    (void)state;
    GLuint framebuffer, colors;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &colors);
    glBindRenderbuffer(GL_RENDERBUFFER, colors);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_SRGB8_ALPHA8, SIZE, SIZE);
    assert_true(right_frame(0));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
    if (is_es && !SDL_GL_ExtensionSupported("GL_EXT_sRGB_write_control")) {
        assert_false(right_mark_frames());
        assert_non_null(SDL_strstr(right_error(), "framebuffer is sRGB"));
    } else {
        assert_true(right_mark_frames());
        assert_int_equal(color_at(SIZE / 2, SIZE / 2), 1 << 16);
    }
    glDeleteFramebuffers(1, &framebuffer);
}

static void a_fault_is_reported_and_survived(void **state) {
    (void)state;
    assert_true(left_choose(3));
    assert_false(left_frame(0));
    assert_non_null(SDL_strstr(left_error(), "left.ssc:10:55: error: index 3 is out of bounds"));
    assert_string_equal(right_error(), "");
    assert_true(left_choose(0) && left_frame(16));
    assert_string_equal(left_error(), "");
    assert_int_equal(color_at(4, 20), RED);
}

static int count_textures(void) {
    int count = 0;
    for (GLuint name = 1; name < 1000; name++)
        count += glIsTexture(name);
    return count;
}

static void starts_afresh_after_shutting_down(void **state) {
    (void)state;
    assert_true(left_frame(0) && left_choose(3));
    assert_false(left_setup(SDL_GL_GetProcAddress));
    int textures = count_textures();
    left_shutdown();
    assert_true(count_textures() < textures);
    assert_false(left_frame(0));
    assert_string_equal(left_error(), "left: error: it has not been set up");
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_true(left_setup(SDL_GL_GetProcAddress) && left_frame(0));
    assert_int_equal(color_at(4, 20), RED);
    assert_int_equal(count_textures(), textures);
}

static void passes_arrays_and_text(void **state) {
    (void)state;
    int32_t number = 0;
    assert_true(sums_total((int32_t[]){1, 2, 39}, 3, &number));
    assert_int_equal(number, 42);
    const sums_Vec2 *points;
    size_t count;
    assert_true(sums_squares(4, &points, &count));
    assert_int_equal(count, 4);
    assert_float_equal(points[3].y, 9, 0);
    const char *text;
    assert_true(sums_greet("Zoë", &number, &text) && sums_greet("%s", &number, &text));
    assert_string_equal(text, "hello, %s");
    assert_int_equal(number, 2);
}

static void gives_back_what_a_pass_wrote(void **state) {
    (void)state;
    const int32_t *numbers;
    size_t count;
    assert_true(sums_double_all(&numbers, &count) && sums_double_all(&numbers, &count));
    assert_int_equal(numbers[count - 1], 4 * 99999);

    set_awkward_state(true);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    if (!is_es) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    Snapshot before = take_snapshot();
    assert_true(right_count_blues(&numbers, &count) && right_count_blues(&numbers, &count));
    assert_memory_equal(numbers, ((int32_t[]){0, 3, 6}), 3 * sizeof *numbers);
    Snapshot after = take_snapshot();
    assert_memory_equal(&before, &after, sizeof before);
    set_awkward_state(false);
}

static void passes_enums_and_matrices(void **state) {
    (void)state;
    double width;
    assert_true(sums_width((sums_Shape){.tag = sums_Shape_Disc, .radius = 1.5}, &width));
    assert_float_equal(width, 3, 0);
    sums_Mat2 matrix = {{{1, 2}, {3, 4}}};
    assert_true(sums_twice(&matrix));
    assert_float_equal(matrix.columns[1].x, 6, 0);
    int32_t quotient = 7;
    assert_false(sums_divide(1, 0, &quotient));
    assert_int_equal(quotient, 7);
}

static void an_enum_is_only_its_variant(void **state) {
    (void)state;
    sums_Coin stale = {.tag = sums_Coin_Spent, .value = 5};
    bool is_spent = false;
    assert_true(sums_is_spent(stale, &is_spent) && is_spent);
    assert_true(sums_all_spent(&stale, 1, &is_spent) && is_spent);
    assert_false(sums_is_spent((sums_Coin){.tag = 7}, &is_spent));
    assert_string_equal(sums_error(), "sums: error: 7 is not the tag of a variant of Coin");
}

static int count_accepted_calls(void *unused) {
    (void)unused;
    return right_setup(SDL_GL_GetProcAddress) + sums_divide(1, 1, &(int32_t){0});
}

static void other_threads_are_refused(void **state) {
    (void)state;
    int accepted = -1;
    right_shutdown();
    SDL_WaitThread(SDL_CreateThread(count_accepted_calls, "other", NULL), &accepted);
    assert_int_equal(accepted, 0);
    assert_non_null(SDL_strstr(right_error(), "another thread"));
    assert_non_null(SDL_strstr(sums_error(), "on the thread that set it up"));
}

static void count_finalized(void *object, void *count) {
    (void)object;
    ++*(int *)count;
}

static void the_host_may_use_the_collector_too(void **state) {
    (void)state;
    static int finalized;
    for (int i = 0; i < 100; i++)
        GC_register_finalizer(GC_malloc(1), count_finalized, &finalized, NULL, NULL);
    GC_gcollect();
    assert_true(finalized > 0);
    assert_null(GC_get_on_collection_event()); // it would outlive a library that is unloaded
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, shut_down)

static void libraries_share_the_mixer(void **state) {
    (void)state;
    bool humming = false;
    assert_true(left_hum() && sums_hum());
    assert_int_equal(Mix_Playing(-1), 2);
    sums_shutdown();
    assert_int_equal(Mix_Playing(-1), 1);
    assert_true(left_is_humming(&humming) && humming);
}

int main(int count, char **arguments) {
    is_es = count > 1 && SDL_strcmp(arguments[1], "es") == 0;
    const struct CMUnitTest tests[] = {
        TEST(draws_in_the_hosts_viewport),
        TEST(neither_side_disturbs_the_others_state),
        TEST(a_fault_is_reported_and_survived),
        TEST(starts_afresh_after_shutting_down),
        TEST(passes_arrays_and_text),
        TEST(gives_back_what_a_pass_wrote),
        TEST(passes_enums_and_matrices),
        TEST(a_shader_sees_the_count_of_frames_between_them),
        TEST(an_antialiased_framebuffer_is_not_read),
        TEST(an_srgb_framebuffer_gets_colours_as_they_are),
        TEST(an_enum_is_only_its_variant),
        TEST(libraries_share_the_mixer),
        TEST(other_threads_are_refused),
        TEST(the_host_may_use_the_collector_too),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
