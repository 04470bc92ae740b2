// The parts of the runtime's core that a program cannot see, or cannot try enough cases of.
#include "core/context.h"
#include "core/heap.h"
#include "core/pack.h"
#include "core/writes.h"

#include <gc.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const SscProgram program = {.name = "values"};

static int open_context(void **state) {
    *state = ssc_runtime_open(&program, &(SscOptions){.headless = true});
    return 0;
}

static int close_context(void **state) {
    ssc_runtime_close(*state);
    return 0;
}

static int32_t random_bits(void) {
    return ssc_random_int(INT32_MIN, INT32_MAX, NULL);
}

static void printed_floats_read_back(void **state) {
    (void)state;
    for (int i = 0; i < 20000; i++) {
        double wide, read;
        memcpy(&wide, (int32_t[]){random_bits(), random_bits()}, sizeof wide);
        float narrow = ssc_bits_float(random_bits());
        if (isnan(wide) || isnan(narrow)) continue;
        assert_true(ssc_parse_float(ssc_describe(&ssc_type_Float, &wide, NULL), &read));
        assert_true(read == wide);
        assert_true(strtof(ssc_describe(&ssc_type_Float32, &narrow, NULL).bytes, NULL) == narrow);
    }
}

static void rounding_agrees_with_libm(void **state) {
    (void)state;
    for (int i = 0; i < 100000; i++) {
        double x = ldexp(random_bits(), ssc_random_int(-34, 36, NULL));
        if (i % 2) x = nextafter(floor(x) + 0.5, i % 3 ? 0 : x);
        float f = (float)x;
        assert_true(ssc_floor(x) == floor(x) && ssc_ceil(x) == ceil(x) && ssc_round(x) == round(x));
        assert_true(ssc_floorf(f) == floorf(f) && ssc_roundf(f) == roundf(f));
        ssc_vec2 turn = ssc_cos_sin(x);
        assert_true(fabs(turn.x - cos(x)) < 1e-7 && fabs(turn.y - sin(x)) < 1e-7);
    }
}

typedef struct {
    double weight;
    SscString name;
    bool is_lit;
    int8_t level;
    ssc_vec2 at;
} Mixed;

static const SscField mixed_fields[] = {
    {"weight", offsetof(Mixed, weight), &ssc_type_Float},
    {"name", offsetof(Mixed, name), &ssc_type_String},
    {"is_lit", offsetof(Mixed, is_lit), &ssc_type_Bool},
    {"level", offsetof(Mixed, level), &ssc_type_Int8},
    {"at", offsetof(Mixed, at), &ssc_type_Vec2},
};
static const SscType mixed_type = {SSC_KIND_RECORD,       "Mixed", sizeof(Mixed), true, .count = 5,
                                   .fields = mixed_fields};

static void packing_gives_a_word_for_each_leaf(void **state) {
    (void)state;
    enum { COUNT = 600, FIRST = 3 };
    SscArray *array = ssc_array_new(&mixed_type, COUNT, NULL);
    for (int i = 0; i < COUNT; i++)
        SSC_ITEMS(Mixed, array)[i] = (Mixed){i + 0.5, {"", 0}, i % 2, -7, {1, (float)i}};
    assert_int_equal(ssc_packed_words(&mixed_type), 5);
    int32_t words[COUNT][5];
    assert_ptr_equal(ssc_pack(array, FIRST, COUNT, words), words);
    for (int i = FIRST; i < COUNT; i++) {
        int32_t wanted[] = {ssc_float_bits((float)i + 0.5f), i % 2, -7, ssc_float_bits(1),
                            ssc_float_bits((float)i)};
        assert_memory_equal(words[i - FIRST], wanted, sizeof wanted);
    }

    SscArray *matrices = ssc_array_new(&ssc_type_Mat3, 4, NULL);
    assert_ptr_equal(ssc_pack(matrices, 1, 4, NULL), SSC_ITEMS(ssc_mat3, matrices) + 1);
}

// Checks what the last change marked, and starts afresh.
static void expect_dirty(SscArray *array, ptrdiff_t from, ptrdiff_t to) {
    assert_false(ssc->batch.open);
    assert_int_equal(array->writes->dirty_from, from);
    assert_int_equal(array->writes->dirty_to, to);
    ssc_writes_mark_clean(array->writes);
    array->writes->now++;
    ssc->batch.open = 1;
}

static void every_change_marks_its_range_and_ends_the_batch(void **state) {
    (void)state;
    const int32_t one = 1;
    SscArray *array = ssc_array_new(&ssc_type_Int, 10, NULL);
    ssc_writes_start(array);
    ssc_writes_refine(array, NULL);
    expect_dirty(array, 0, PTRDIFF_MAX);
    ssc_ref_write(ssc_ref(array, SSC_ITEMS(int32_t, array) + 4), NULL);
    expect_dirty(array, 4, 5);
    ssc_push(array, &one, sizeof one, NULL);
    expect_dirty(array, 10, 11);
    ssc_pop(array, &(int32_t){0}, sizeof one, NULL);
    expect_dirty(array, 10, 11);
    ssc_array_insert(array, 2, &one, NULL);
    expect_dirty(array, 2, 11);
    ssc_array_remove(array, 3, 5, NULL);
    expect_dirty(array, 3, 9);
    ssc_array_resize(array, 12, &one, NULL);
    expect_dirty(array, 9, 12);
    ssc_array_remove(array, 0, 12, NULL);
    expect_dirty(array, 0, 1);
}

static void a_weak_link_lasts_as_long_as_its_array(void **state) {
    (void)state;
    for (int count = 0; count < 40; count++) {
        SscArray *array = ssc_array_new(&ssc_type_Int, count, NULL);
        void **link = ssc_weak_link(array);
        GC_gcollect();
        assert_ptr_equal(*link, array);
    }
}

static void divide_by_zero(void) {
    ssc_floor_divide(7, 0, "a.ssc:1:2");
}

static void survive_a_fault_then_exit(void) {
    assert_int_equal(ssc_protect(divide_by_zero), SSC_FAULTED);
    ssc_exit(3, NULL);
}

static void a_fault_stays_in_its_own_context(void **state) {
    SscRuntime *first = *state, *second = ssc_runtime_open(&program, NULL);
    assert_int_equal(ssc_protect(survive_a_fault_then_exit), SSC_EXITED);
    assert_string_equal(second->fault, "a.ssc:1:2: error: integer division by zero: 7 // 0");
    assert_int_equal(second->exit_status, 3);
    assert_string_equal(first->fault, "");
    ssc_runtime_close(second);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)
    const struct CMUnitTest tests[] = {
        TEST(printed_floats_read_back),
        TEST(rounding_agrees_with_libm),
        TEST(packing_gives_a_word_for_each_leaf),
        TEST(every_change_marks_its_range_and_ends_the_batch),
        TEST(a_weak_link_lasts_as_long_as_its_array),
        TEST(a_fault_stays_in_its_own_context),
    };
    ssc_heap_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
