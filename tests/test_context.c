/* Creation, messages, and the checks on views and targets. */
#define _POSIX_C_SOURCE 200809L
#include "support/support.h"

#include <unistd.h>

static elem_view any_view(void) {
    target_float(16, 16);
    return view_look((vec3){1, 2, 3}, (vec3){0, 0, 0}, 1);
}

static const char *claimed_version, *hidden_extension;

static const GLubyte *old_get_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)claimed_version : glGetString(name);
}

static const GLubyte *old_get_stringi(GLenum name, GLuint index) {
    const GLubyte *text = glGetStringi(name, index);
    return strcmp((const char *)text, hidden_extension) ? text : (const GLubyte *)"";
}

static elem_proc old_driver(const char *name) {
    return !strcmp(name, "glGetString")    ? (elem_proc)old_get_string
           : !strcmp(name, "glGetStringi") ? (elem_proc)old_get_stringi
                                           : spy_get_proc(name);
}

static void names_a_missing_feature(void **state) {
    elem_desc desc = test_desc();
    faults.missing_function = "glDispatchCompute";
    assert_refused(!elem_create(&desc), "lacks glDispatchCompute");
    faults.missing_function = NULL;
    desc.get_proc = old_driver;
    claimed_version = "3.3.0";
    hidden_extension = "GL_ARB_compute_shader";
    assert_refused(!elem_create(&desc), "lacks GL_ARB_compute_shader");
    claimed_version = "4.3";
    hidden_extension = "GL_ARB_direct_state_access";
    assert_refused(!elem_create(&desc), "GL_ARB_direct_state_access: ask for OpenGL 4.5 (in GLFW, "
                                        "the window hints GLFW_CONTEXT_VERSION_MAJOR 4");
    claimed_version = "OpenGL ES 3.2";
    assert_refused(!elem_create(&desc), "desktop OpenGL");
    claimed_version = "3.3.0";
    hidden_extension = "";
    elem_context *old = elem_create(&desc);
    assert_non_null(old);
    elem_destroy(old);
}

static void says_when_no_context_is_current(void **state) {
    elem_desc desc = test_desc();
    headless_make_current(NULL);
    assert_refused(!elem_create(&desc), "no OpenGL context is current");
    desc.get_proc = NULL;
    assert_refused(!elem_create(&desc), "no OpenGL context is current");
}

static void refuses_a_bad_desc(void **state) {
    elem_desc desc = test_desc();
    desc.meters_per_unit = -1;
    assert_refused(!elem_create(&desc), "desc.meters_per_unit is -1");
    desc = test_desc();
    desc.up[0] = desc.up[1] = 1;
    assert_refused(!elem_create(&desc), "desc.up must be a coordinate axis");
    desc.up[0] = 0;
    desc.north[1] = -2;
    assert_refused(!elem_create(&desc), "desc.north is parallel");
    desc = test_desc();
    desc.callbacks.release = NULL;
    assert_refused(!elem_create(&desc), "given together");
}

static void default_log_writes_each_problem_once(void **state) {
    elem_context *plain = elem_create(NULL);
    FILE *capture = tmpfile();
    int kept = dup(2);
    dup2(fileno(capture), 2);
    for (int frame = 1; frame < 200; frame++) {
        elem_set_time(plain, NAN);
        elem_set_exposure(plain, -0.37f * (float)frame, 0);
    }
    dup2(kept, 2);
    close(kept);
    char text[512] = "";
    rewind(capture);
    assert_true(fread(text, 1, sizeof text - 1, capture) > 0);
    fclose(capture);
    assert_string_equal(text, "elements.h: elem_set_time: seconds is NaN or infinite\n"
                              "elements.h: elem_set_exposure: fixed is -0.37, but must be from 0 "
                              "to 1e+06\n");
    assert_non_null(strstr(elem_last_error(plain), "fixed is -73.63"));
    elem_destroy(plain);
}

static void names_the_mistake_in_a_matrix(void **state) {
    const elem_view good = any_view();
    elem_view view = good;
    assert_ok(elem_draw(el, &view));
    assert_refused(elem_draw(el, NULL), "elem_draw: view is NULL");
    view.projection[5] = NAN;
    assert_refused(elem_draw(el, &view), "view.projection[5] is NaN");
    view = elem_view_make(NULL, good.projection);
    assert_refused(elem_draw(el, &view), "given NULL");
    view = elem_view_make(good.projection, good.view);
    assert_refused(elem_draw(el, &view), "look swapped");
    view = good;
    memcpy(view.view, view.view + 4, 4 * sizeof(float));
    assert_refused(elem_draw(el, &view), "view.view is singular");
    view = good;
    view.projection[14] = 0;
    assert_refused(elem_prepare(el, &view), "view.projection is singular");
}

static void says_when_a_matrix_is_row_major(void **state) {
    const elem_view views[2] = {any_view(), view_from_above((vec3){3, 0, 1}, 5)};
    for (int i = 0; i < 4; i++) {
        elem_view view = views[i / 2];
        float *matrix = i % 2 ? view.projection : view.view;
        const float *from = i % 2 ? views[i / 2].projection : views[i / 2].view;
        for (int k = 0; k < 16; k++)
            matrix[k] = from[k % 4 * 4 + k / 4];
        assert_refused(elem_draw(el, &view),
                       i % 2 ? "view.projection looks row-major" : "view.view looks row-major");
    }
}

static void names_what_is_wrong_with_a_target(void **state) {
    elem_view view = any_view();
    view.depth_texture = 12345;
    assert_refused(elem_draw(el, &view), "view.depth_texture 12345 is not");
    glCreateTextures(GL_TEXTURE_2D, 1, &view.depth_texture);
    glTextureStorage2D(view.depth_texture, 1, GL_DEPTH_COMPONENT24, 8, 8);
    assert_refused(elem_draw(el, &view), "too small");
    view.depth_texture = 0;
    glDrawBuffer(GL_NONE);
    assert_refused(elem_draw(el, &view), "no colour attachment");
    framebuffer_make(8, 8, GL_R32UI, 0, 0);
    assert_refused(elem_draw(el, &view), "integer format");
    GLuint faces;
    glCreateTextures(GL_TEXTURE_CUBE_MAP, 1, &faces);
    glTextureStorage2D(faces, 1, GL_RGBA8, 8, 8);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, faces, 0);
    assert_refused(elem_draw(el, &view), "is layered: attach one layer");
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, faces, 0, 3);
    assert_ok(elem_draw(el, &view));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_refused(elem_draw(el, &view), "not complete");
}

static void shader_errors_name_the_file(void **state) {
    faults.compile = 2;
    assert_refused(!elem_firelight_create(el, NULL), "relight/firelight.frag:");
    assert_non_null(elem_firelight_create(el, NULL));
    assert_refused(!elem_firelight_create(el, NULL), "already has its firelight");
    assert_refused(elem_enable(el, &faults, 0), "not of this context");
}

/* Spoils the line of frame/depth.glsl that declares this function. */
static void spoiling_source(GLuint shader, GLsizei count, const GLchar *const *text,
                            const GLint *sizes) {
    char *copy = strdup(text[0]), *at = strstr(copy, "bool elem_is_background");
    if (at)
        at[0] = '$';
    glShaderSource(shader, count, (const GLchar *const *)&copy, sizes);
    free(copy);
}

static elem_proc spoiling_loader(const char *name) {
    return strcmp(name, "glShaderSource") ? spy_get_proc(name) : (elem_proc)spoiling_source;
}

static void shader_errors_name_the_included_file_and_line(void **state) {
    char line[256] = "", place[64];
    int number = 0;
    FILE *file = fopen("shaders_embedded/frame/depth.glsl", "r");
    while (!strstr(line, "bool elem_is_background") && fgets(line, sizeof line, file))
        number++;
    fclose(file);
    snprintf(place, sizeof place, "frame/depth.glsl:%d: ", number);
    elem_desc desc = test_desc();
    desc.get_proc = spoiling_loader;
    elem_context *spoilt = elem_create(&desc);
    glDisable(GL_DEBUG_OUTPUT); /* the driver reports the spoilt line too */
    assert_refused(!elem_firelight_create(spoilt, NULL), place);
    elem_destroy(spoilt);
}

/* Without these, it cannot wait for the GPU, but in the _read calls, or use direct state access to
 * write a buffer or to make, attach or bind a cubemap. */
static elem_proc wary_loader(const char *name) {
    static const char *const shunned[] = {"glFinish",
                                          "glClientWaitSync",
                                          "glReadPixels",
                                          "glMap",
                                          "glGetTexImage",
                                          "glGetTextureImage",
                                          "glGetNamedBufferSubData",
                                          "glNamedBuffer",
                                          "glCopyNamedBuffer",
                                          "glClearNamedBuffer",
                                          "glCreateTextures",
                                          "glTextureStorage",
                                          "glTextureSubImage",
                                          "glBindTextureUnit",
                                          "glGenerateTextureMipmap",
                                          "glNamedFramebufferTextureLayer"};
    for (size_t i = 0; i < sizeof shunned / sizeof shunned[0]; i++)
        if (strstr(name, shunned[i]))
            return NULL;
    return spy_get_proc(name);
}

static void needs_no_call_that_waits_or_that_drivers_get_wrong(void **state) {
    elem_desc desc = test_desc();
    desc.get_proc = wary_loader;
    elem_context *wary = elem_create(&desc);
    assert_non_null(wary);
    elem_destroy(wary);
}

static void a_failed_link_fails_the_call_that_needs_it(void **state) {
    elem_view view = any_view();
    elem_lamp lamp = elem_lamp_defaults();
    faults.link = 1;
    elem_firelight *firelight = elem_firelight_create(el, NULL);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    assert_refused(elem_draw(el, &view), "relight/firelight.frag does not link");
    assert_int_equal(spy.draws, 0);
    elem_firelight_destroy(firelight);
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_draw(el, &view));
    assert_int_equal(spy.draws, 1);
}

static void times_passes_without_waiting(void **state) {
    elem_view view = any_view();
    elem_lamp lamp = elem_lamp_defaults();
    elem_timing timings[8];
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_set_lamps(el, &lamp, 1));
    assert_ok(elem_set_timing(el, 1));
    for (int frame = 0; frame < 3; frame++)
        assert_ok(elem_draw(el, &view));
    glFinish();
    assert_int_equal(elem_get_timings(el, timings, 8), 2);
    assert_string_equal(timings[0].pass, "firelight draw");
    assert_string_equal(timings[1].pass, "depth copy");
    assert_int_equal(timings[0].runs, 3);
    assert_between(timings[0].milliseconds, 0, 1e4);
    assert_int_equal(elem_get_timings(el, timings, 8), 0);
    assert_int_equal(spy.debug_groups, 6);
}

RUN_TESTS(TEST(names_a_missing_feature), TEST(says_when_no_context_is_current),
          TEST(refuses_a_bad_desc), TEST(default_log_writes_each_problem_once),
          TEST(names_the_mistake_in_a_matrix), TEST(says_when_a_matrix_is_row_major),
          TEST(names_what_is_wrong_with_a_target), TEST(shader_errors_name_the_file),
          TEST(shader_errors_name_the_included_file_and_line),
          TEST(needs_no_call_that_waits_or_that_drivers_get_wrong),
          TEST(a_failed_link_fails_the_call_that_needs_it), TEST(times_passes_without_waiting))
