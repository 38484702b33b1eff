/* The climb of the example `flight`. */
#include "common/ascent.h"
#include "support/support.h"

#include <string.h>

static image frame_at(const ascent *path, const framebuffer *target, double seconds) {
    vec3 eye, at;
    mat4 look, lens;
    ascent_place(path, seconds, eye, at);
    glm_lookat(eye, at, GLM_YUP, look);
    glm_perspective(0.9f, 16 / 9.0f, fmaxf(5, 0.02f * (eye[1] - path->summit[1])), 1e6f, lens);
    elem_view view = elem_view_make(look[0], lens[0]);
    assert_ok(elem_set_time(el, seconds));
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, &view));
    image seen = image_read(target);
    assert_true(image_is_sane(seen));
    return image_shrink(image_finish(seen), 4);
}

/* The greatest change in one of several steps through a stretch of time, and where that step
 * starts. */
static double steepest(const ascent *path, const framebuffer *target, double *from, double seconds,
                       int steps) {
    double start = *from, worst = 0;
    image before = frame_at(path, target, start);
    for (int i = 1; i <= steps; i++) {
        image now = frame_at(path, target, start + seconds * i / steps);
        if (image_rms_difference(before, now) > worst) {
            worst = image_rms_difference(before, now);
            *from = start + seconds * (i - 1) / steps;
        }
        before = now;
    }
    return worst;
}

/* In each second the steepest step is cut finer and finer. A pop would keep its size. On llvmpipe
 * even a frame of low quality takes a third of a second, so it looks at every twelfth second. */
static void nothing_pops_from_the_valley_to_orbit(void **state) {
    int on_cpu = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    ascent path = ascent_create(el, 128, 0, on_cpu ? ELEM_QUALITY_LOW : ELEM_QUALITY_MEDIUM);
    vec3 eye, at;
    ascent_place(&path, ASCENT_SECONDS, eye, at);
    assert_near(eye[1] - path.floor, 4e5, 10);
    for (int second = 0; second < ASCENT_SECONDS; second += on_cpu ? 12 : 1) {
        framebuffer target = target_float(128, 72);
        double from = second;
        steepest(&path, &target, &from, 1, 10);
        steepest(&path, &target, &from, 0.1, 4);
        assert_below(steepest(&path, &target, &from, 0.025, 4), 0.01); /* of white, in 6 ms */
        release_test_pictures();
    }
}

RUN_TESTS(TEST(nothing_pops_from_the_valley_to_orbit))
