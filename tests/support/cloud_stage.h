/* What the tests of clouds share. */
#pragma once
#include "support/support.h"

static elem_clouds *clouds;

static inline void make_clouds(elem_quality quality) {
    elem_clouds_desc desc = {.quality = quality};
    clouds = elem_clouds_create(el, &desc);
    assert_non_null(clouds);
}

static inline void set_cover(float cover) {
    elem_clouds_params params = elem_clouds_get_params(clouds);
    params.cover = cover;
    assert_ok(elem_clouds_update(clouds, &params));
}

static inline void set_sun(float x, float y, float z, float sun, float ambient) {
    elem_light light = {{x, y, z}, {sun, sun, sun}, {ambient, ambient, ambient}, {0}};
    assert_ok(elem_set_light(el, &light));
}

/* Orthographic and straight up, with south up and east right. */
static inline elem_view view_from_below(float x, float z, float half_width) {
    mat4 view, projection;
    glm_look((vec3){x, 0, z}, GLM_YUP, GLM_ZUP, view);
    glm_ortho(-half_width, half_width, -half_width, half_width, 0.1f, 100, projection);
    return elem_view_make(view[0], projection[0]);
}

static inline elem_view view_of_the_sky(float x) {
    return view_look((vec3){x, 2, 0}, (vec3){x, 52, -100}, 0.8f);
}

static inline image drawn(const framebuffer *target, elem_view view, float background) {
    framebuffer_bind(target);
    target_clear(background, background, background);
    assert_ok(elem_draw(el, &view));
    return image_read(target);
}

/* Unlit clouds over white leave their transmittance. */
static inline image transmittance(const framebuffer *target, elem_view view) {
    set_sun(0, 1, 0, 0, 0);
    return drawn(target, view, 1);
}

static inline double share_below(image picture, double limit) {
    int count = 0, pixels = picture.width * picture.height;
    for (int i = 0; i < pixels; i++)
        count += picture.rgba[i * 4] < limit;
    return (double)count / pixels;
}

/* A host's shader that shows one function of the snippet over the viewport, for `at` in -1..1. */
static inline image host_shows(const framebuffer *target, const elem_view *view,
                               const char *expression) {
    char source[512];
    snprintf(source, sizeof source, "in vec2 at; out vec4 c; void main() { c = vec4(%s, 1); }",
             expression);
    GLuint program = program_make("out vec2 at; void main() {"
                                  "at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;"
                                  "gl_Position = vec4(at, 0, 1); }",
                                  elem_glsl(el), source);
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    glUseProgram(program);
    assert_ok(elem_bind(el, view, program, 4, 2));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteVertexArrays(1, &array);
    return image_read(target);
}
