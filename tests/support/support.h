/* What every test uses: a real GL context, pictures, a flat-coloured host and a count of GL calls.
 */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/headless.h"
#include "common/scene.h"
#include "elements.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each TEST gets a fresh `el`. It fails on any GL error or debug warning, on a logged problem that
 * it did not claim with assert_refused, and on memory left over after elem_destroy. */
extern elem_context *el;
int test_setup(void **state);
int test_teardown(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, test_setup, test_teardown)

/* A test that `make test` leaves to `make test-long`. */
#define SLOW_TEST(function) \
    cmocka_unit_test_prestate_setup_teardown(function, test_setup, test_teardown, "slow")

/* The whole of main. An argument runs only the tests that match it, such as 'fog_*', and
 * ELEM_TESTS=quick or ELEM_TESTS=slow only those of that kind. */
#define RUN_TESTS(...)                                                               \
    int main(int argc, char **argv) {                                                \
        struct CMUnitTest tests[] = {__VA_ARGS__};                                   \
        test_choose(tests, sizeof tests / sizeof *tests, argc > 1 ? argv[1] : NULL); \
        return cmocka_run_group_tests_name(argv[0], tests, NULL, NULL) != 0;         \
    }
void test_choose(struct CMUnitTest *tests, size_t count, const char *filter);

/* The desc that `el` was made with, for further contexts. */
elem_desc test_desc(void);
void test_watch_gl(void); /* for a further GL context */

#define assert_ok(call) assert_int_equal(call, ELEM_OK)

/* The call fails (for a _create, pass `!pointer`) and logs a message that holds `words`. */
#define assert_refused(call, words) check_refused((call) != 0, words, __FILE__, __LINE__)
void check_refused(int failed, const char *words, const char *file, int line);
int forgive_logged(void); /* claims and counts whatever was logged */

/* NaN fails these. With ELEM_TEST_VERBOSE set they print their figures. */
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_below(value, limit) assert_between(value, -INFINITY, limit)
#define assert_above(value, limit) assert_between(value, limit, INFINITY)
#define assert_near(value, expected, tolerance) \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);

/* Seeded anew for each test. */
double test_random(double low, double high);

/* What the library has done since the test began; zero it to count a stretch. */
typedef struct spy_counts {
    long draws, instances, dispatches, blits, depth_blits;
    long buffer_uploads, buffer_bytes, texture_uploads;
    long allocations, gl_allocations, compiles, debug_groups, labels;
} spy_counts;
extern spy_counts spy;

/* Faults: the nth allocation, GL allocation, compile or link from now fails. 0 for none. */
typedef struct spy_faults {
    long allocation, gl_allocation, compile, link;
    const char *missing_function;
} spy_faults;
extern spy_faults faults;
extern long live_allocations, live_gl_objects;
elem_proc spy_get_proc(const char *name);
void *spy_allocate(size_t bytes, void *user);
void spy_release(void *memory, void *user);

/* Targets and images last until the test ends. A target comes bound, with colour 0 and depth 1. */
framebuffer target_make(int width, int height, GLenum color_format, GLenum depth_format,
                        int samples);
framebuffer target_float(int width, int height); /* RGBA16F, 32-bit float depth */
framebuffer target_bytes(int width, int height); /* RGBA8, 24-bit depth with stencil */
void target_clear(float red, float green, float blue);

typedef struct image {
    int width, height;
    float *rgba; /* bottom row first; bytes read as 0..1 */
} image;

image image_make(int width, int height);
image image_read(const framebuffer *target);
float *pixel(image picture, int x, int y);
image image_crop(image picture, int x, int y, int width, int height);
image image_shrink(image picture, int factor); /* a box filter */
image image_finish(image radiance);            /* tone-mapped and sRGB-encoded */
void image_save(image finished, const char *path);
double image_mean(image picture); /* these four are over red, green and blue */
double image_rms_difference(image a, image b);
double image_max_difference(image a, image b);
int image_is_sane(image picture); /* finite and not negative */
void release_test_pictures(void);

/* Y up, for the current viewport, from 0.1 to 10,000. */
elem_view view_look(vec3 eye, vec3 at, float vertical_fov);

/* Orthographic, straight down from 50 above `center`, with north up and east right. */
elem_view view_from_above(vec3 center, float half_width);

/* The world's ray through a pixel's centre, for the current viewport and GL's default depth. */
void view_ray(const elem_view *view, int x, int y, double origin[3], double direction[3]);

/* The host's geometry: a box of one colour, written as it is, with the depth test on. */
void host_box(const elem_view *view, vec3 center, vec3 half_extents, vec3 color);
