/* Calls while a new GL context, a shared one or none is current. */
#include "support/gl_state.h"
#include "support/stage.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { OBJECTS = 100 };

static void *open_another(int shared) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                 EGL_NONE};
    void *context = eglCreateContext(eglGetCurrentDisplay(), EGL_NO_CONFIG_KHR,
                                     shared ? eglGetCurrentContext() : EGL_NO_CONTEXT, attributes);
    assert_non_null(context);
    headless_make_current(context);
    test_watch_gl();
    return context;
}

static void assert_stage_is_refused(stage *s, const elem_view *view, const char *why) {
    for (int which = 0; which < PART_COUNT; which++) {
        stage fresh = stage_on(el);
        stage_create(&fresh, which);
        assert_refused(fresh.failures, why);
        stage_update(s, which);
        assert_above(s->failures, which != PART_OVERLAY); /* which adds its mark only once */
        assert_above(forgive_logged(), s->failures);
        s->failures = 0;
        assert_refused(elem_enable(el, s->parts[which], 0), why);
    }
    assert_int_equal(elem_draw(el, view), ELEM_ERROR_CONTEXT);
    assert_refused(1, why);
}

static void assert_the_rest_is_refused(stage *s, const elem_view *view, const char *why) {
    elem_timing timing;
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    assert_refused(elem_prepare(el, view), why);
    assert_refused(elem_set_time(el, 5), why);
    assert_refused(elem_get_progress(el) == 1, why);
    assert_refused(!elem_glsl(el), why);
    assert_refused(elem_set_timing(el, 0), why);
    assert_refused(!elem_get_timings(el, &timing, 1), why);
    assert_refused(elem_set_weather_map(el, NULL), why);
    assert_refused(elem_set_shadow(el, NULL), why);
    assert_refused(elem_bind(el, view, 1, 0, 0), why);
    assert_refused(elem_sky_draw(s->parts[PART_SKY], view), why);
    assert_refused(elem_sky_resize(s->parts[PART_SKY], 16), why);
    assert_refused(!elem_sky_cubemap(s->parts[PART_SKY]), why);
    assert_refused(elem_overlay_add(s->parts[PART_OVERLAY], 1, &mark, 1), why);
    assert_refused(!elem_overlay_texture(s->parts[PART_OVERLAY]), why);
    assert_refused(elem_ground_set_heights(s->parts[PART_GROUND], NULL), why);
}

static void every_call_is_refused_and_changes_nothing(void **state) {
    static gl_state before;
    void *own = eglGetCurrentContext();
    stage s = stage_on(el);
    stage_fill(&s);
    assert_ok(elem_set_timing(el, 1));
    image wanted = stage_plain_shot(&s, NULL);
    elem_view view = stage_view(&s);
    for (int kind = 0; kind < 3; kind++) {
        const char *why = kind < 2 ? "another OpenGL context" : "no OpenGL context";
        const spy_counts nothing = {0};
        long objects = live_gl_objects;
        void *other = kind < 2 ? open_another(kind) : NULL;
        headless_make_current(other);
        gl_state_read(&before);
        spy = nothing;
        assert_stage_is_refused(&s, &view, why);
        assert_the_rest_is_refused(&s, &view, why);
        assert_memory_equal(&spy, &nothing, sizeof spy);
        assert_int_equal(live_gl_objects, objects);
        gl_state_assert_unchanged(&before, "a refused call");
        assert_int_equal(glGetError(), GL_NO_ERROR);
        if (other)
            headless_close(other);
        headless_make_current(own);
        assert_below(image_max_difference(stage_plain_shot(&s, NULL), wanted), 0);
    }
}

/* The new context's own elem_context has objects of the very same names. */
static void a_late_destroy_frees_memory_and_no_object(void **state) {
    elem_desc desc = test_desc();
    long allocations = live_allocations, objects = live_gl_objects;
    void *old = headless_open(4, 5, 0);
    stage s = stage_on(elem_create(&desc));
    stage_fill(&s);
    assert_ok(elem_set_timing(s.el, 1));
    headless_close(old);
    long lost = live_gl_objects - objects;

    void *new = headless_open(4, 5, 0);
    GLuint textures[OBJECTS], buffers[OBJECTS];
    elem_context *successor = elem_create(&desc);
    glCreateTextures(GL_TEXTURE_2D, OBJECTS, textures);
    glCreateBuffers(OBJECTS, buffers);
    elem_fog_destroy(s.parts[PART_FOG]);
    assert_refused(1, "another OpenGL context");
    elem_destroy(s.el);
    assert_refused(1, "elem_destroy: another OpenGL context");
    for (int i = 0; i < OBJECTS; i++)
        assert_true(glIsTexture(textures[i]) && glIsBuffer(buffers[i]));
    assert_ok(elem_set_time(successor, 1));
    elem_destroy(successor);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    headless_close(new);
    assert_int_equal(live_allocations, allocations);
    assert_int_equal(live_gl_objects - objects, lost);
    live_gl_objects = objects; /* they went with their GL context */
}

RUN_TESTS(TEST(every_call_is_refused_and_changes_nothing),
          TEST(a_late_destroy_frees_memory_and_no_object))
