/* Every effect in a window's own 8-bit framebuffer. It needs a display, such as Xvfb. */
#include "support/gl_state.h"
#include "support/quirks.h"
#include "support/stage.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static int block; /* pictures are compared in blocks of this size */

static image window_shot(stage *s, const void *how) {
    static gl_state before;
    framebuffer window = {.width = STAGE_WIDTH, .height = STAGE_HEIGHT};
    framebuffer_bind(&window);
    target_clear(0, 0, 0);
    elem_view view = stage_view(s);
    s->finished = 1;
    stage_draw_host(s, &view);
    gl_state_read(&before);
    STAGE_CALL(s, elem_draw(s->el, &view));
    gl_state_assert_unchanged(&before, "elem_draw");
    return image_shrink(image_read(&window), block);
}

static void compare_window(int samples, int stencil_bits, double share, double floor) {
    headless_make_current(NULL);
    assert_true(glfwInit());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, samples);
    glfwWindowHint(GLFW_STENCIL_BITS, stencil_bits);
    GLFWwindow *window = glfwCreateWindow(STAGE_WIDTH, STAGE_HEIGHT, "test", NULL, NULL);
    assert_non_null(window);
    glfwMakeContextCurrent(window);
    test_watch_gl();
    GLint given;
    glGetIntegerv(GL_SAMPLES, &given);
    assert_int_equal(given, samples);

    elem_desc desc = test_desc();
    desc.get_proc = quirks ? quirk_get_proc : glfwGetProcAddress;
    stage s = stage_on(elem_create(&desc));
    stage_fill(&s);
    album reference = stage_album(&s, stage_plain_shot, NULL);
    block = samples ? 8 : 1;
    for (int which = 0; which <= PART_COUNT; which++)
        reference.pictures[which] = image_shrink(reference.pictures[which], block);
    stage_compare(&s, &reference, window_shot, NULL, share, floor, "window");
    elem_destroy(s.el);
    GLenum error = glGetError();
    glfwTerminate();
    assert_int_equal(error, GL_NO_ERROR);
    assert_int_equal(s.mismatches, 0);
}

static void window_matches_the_float_target(void **state) {
    compare_window(0, 8, 0.05, 0.6 / 255);
}

static void multisampled_window_matches(void **state) {
    compare_window(4, 0, 0.1, 0.012);
}

RUN_TESTS(TEST(window_matches_the_float_target), TEST(multisampled_window_matches))
