/* The ways around other people's drivers, one at a time. `make test-drivers` has all at once. */
#include "support/gl_state.h"
#include "support/quirks.h"
#include "support/support.h"

#include <EGL/egl.h>

static void use_driver(quirk which) {
    elem_desc desc = test_desc();
    elem_destroy(el);
    quirks |= 1u << which;
    el = elem_create(&desc);
    assert_non_null(el);
}

static void add_lamplight(void) {
    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){0, 1, 0}, lamp.position);
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_set_lamps(el, &lamp, 1));
}

static elem_view draw_floor(void) {
    elem_view view = view_look((vec3){0, 3, 3}, (vec3){0, 0, 0}, 1);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){0, -1, 0}, (vec3){9, 1, 9}, (vec3){0.3f, 0.3f, 0.3f});
    return view;
}

/* It takes uploads, the scene's depth and a filled triangle. */
static image lit_floor(const framebuffer *target) {
    elem_view view = draw_floor();
    image unlit = image_read(target);
    assert_ok(elem_draw(el, &view));
    image lit = image_read(target);
    assert_above(image_max_difference(lit, unlit), 0.05);
    return lit;
}

static void a_quirk_changes_no_pixel(void **state) {
    framebuffer target = target_bytes(16, 16);
    add_lamplight();
    image wanted = lit_floor(&target);
    for (int which = 0; which < QUIRK_NO_BARRIERS; which++) {
        use_driver(which);
        add_lamplight();
        assert_below(image_max_difference(lit_floor(&target), wanted), 0);
        assert_int_equal(quirks_met[which], 0);
    }
}

static void a_texture_of_any_target_is_told_without_a_trace(void **state) {
    /* clang-format off */
    static const GLenum targets[][2] = {
        {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D}, {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
        {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D}, {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
        {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D}, {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
        {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
        {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
        {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
        {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
        {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY}};
    /* clang-format on */
    use_driver(QUIRK_TEXTURE_TARGET);
    target_float(16, 16);
    elem_view view = draw_floor();
    for (size_t i = 0; i < 2 * sizeof targets / sizeof targets[0]; i++) {
        GLenum target = targets[i / 2][0];
        GLuint names[2];
        GLint bound;
        glCreateTextures(target, 2, names);
        glBindTexture(target, names[i % 2]); /* the one asked about, or another */
        view.depth_texture = names[0];
        if (target == GL_TEXTURE_2D)
            glTextureStorage2D(names[0], 1, GL_DEPTH_COMPONENT24, 16, 16);
        if (target == GL_TEXTURE_2D_MULTISAMPLE)
            glTextureStorage2DMultisample(names[0], 4, GL_DEPTH_COMPONENT24, 16, 16, GL_TRUE);
        if (target == GL_TEXTURE_2D || target == GL_TEXTURE_2D_MULTISAMPLE)
            assert_ok(elem_draw(el, &view));
        else
            assert_refused(elem_draw(el, &view), "is not a 2D");
        glGetIntegerv(targets[i / 2][1], &bound);
        assert_int_equal(bound, names[i % 2]);
    }
}

static void an_unreadable_polygon_mode_is_left_as_it_is(void **state) {
    GLint modes[2];
    use_driver(QUIRK_POLYGON_MODE);
    add_lamplight();
    target_float(16, 16);
    elem_view view = draw_floor();
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    assert_ok(elem_draw(el, &view));
    glGetIntegerv(GL_POLYGON_MODE, modes);
    assert_int_equal(modes[0], GL_LINE);
}

/* A pbuffer is a window to GL. This one admits to no stencil. */
static framebuffer open_window(void) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,   EGL_DEPTH_SIZE,  24,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, 16, EGL_HEIGHT, 16, EGL_NONE};
    EGLDisplay display = eglGetCurrentDisplay();
    EGLConfig configs[256];
    EGLint count = 0, stencil = 1, red = 0, i = -1;
    eglChooseConfig(display, wanted, configs, 256, &count);
    while ((stencil || red != 8) && ++i < count) {
        eglGetConfigAttrib(display, configs[i], EGL_STENCIL_SIZE, &stencil);
        eglGetConfigAttrib(display, configs[i], EGL_RED_SIZE, &red);
    }
    assert_true(i < count);
    EGLSurface surface = eglCreatePbufferSurface(display, configs[i], size);
    assert_true(eglMakeCurrent(display, surface, surface, eglGetCurrentContext()));
    eglDestroySurface(display, surface); /* once it is no longer current */
    framebuffer window = {.width = 16, .height = 16};
    framebuffer_bind(&window);
    glDrawBuffer(GL_BACK);
    glReadBuffer(GL_BACK);
    return window;
}

static void a_windows_depth_format_is_found_by_trying_once(void **state) {
    framebuffer window = open_window();
    add_lamplight();
    image wanted = lit_floor(&window);
    use_driver(QUIRK_DEPTH_BLIT);
    add_lamplight();
    for (int frame = 0; frame < 3; frame++)
        assert_below(image_max_difference(lit_floor(&window), wanted), 0);
    assert_int_equal(quirks_met[QUIRK_DEPTH_BLIT], 1);
}

static void raise_error(GLenum error) {
    GLuint empty;
    glCreateFramebuffers(1, &empty);
    glDisable(GL_DEBUG_OUTPUT);
    if (error == GL_INVALID_ENUM)
        glEnable(0xBAD);
    if (error == GL_INVALID_VALUE)
        glLineWidth(-1);
    if (error == GL_INVALID_OPERATION)
        glBindVertexArray(12345);
    if (error == GL_INVALID_FRAMEBUFFER_OPERATION)
        glBlitNamedFramebuffer(empty, 0, 0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glEnable(GL_DEBUG_OUTPUT);
}

static void trying_keeps_the_hosts_error_and_state(void **state) {
    static const GLenum errors[] = {GL_NO_ERROR, GL_INVALID_ENUM, GL_INVALID_VALUE,
                                    GL_INVALID_OPERATION, GL_INVALID_FRAMEBUFFER_OPERATION};
    static gl_state before;
    open_window();
    elem_view view = draw_floor();
    for (int i = 0; i < 5; i++) {
        use_driver(QUIRK_DEPTH_BLIT);
        gl_state_read(&before);
        raise_error(errors[i]);
        assert_ok(elem_draw(el, &view));
        assert_int_equal(quirks_met[QUIRK_DEPTH_BLIT], i + 1);
        assert_int_equal(glGetError(), errors[i]);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        assert_true(glIsEnabled(GL_DEBUG_OUTPUT));
        gl_state_assert_unchanged(&before, "elem_draw");
    }
}

RUN_TESTS(TEST(a_quirk_changes_no_pixel), TEST(a_texture_of_any_target_is_told_without_a_trace),
          TEST(an_unreadable_polygon_mode_is_left_as_it_is),
          TEST(a_windows_depth_format_is_found_by_trying_once),
          TEST(trying_keeps_the_hosts_error_and_state))
