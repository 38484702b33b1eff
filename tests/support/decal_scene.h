/* What the tests of projected decals share: a white floor, and decals to put on it. */
#pragma once
#include "support/support.h"

static inline elem_decals *decals_make(int ring_size) {
    elem_decals *decals =
        elem_decals_create(el, &(elem_decals_desc){ring_size, ELEM_QUALITY_LOW, 0});
    assert_non_null(decals);
    return decals;
}

static inline elem_decal decal_on_floor(float x, float z, float radius, const vec3 color) {
    elem_decal decal = elem_decal_defaults();
    glm_vec3_copy((vec3){x, 0, z}, decal.center);
    glm_vec3_copy((float *)color, decal.color);
    decal.half_extents[0] = decal.half_extents[1] = radius;
    return decal;
}

/* Clears the bound target and draws a floor at height 0. */
static inline void decal_floor(const elem_view *view, float grey) {
    target_clear(1, 1, 1);
    host_box(view, (vec3){0, -1, 0}, (vec3){40, 1, 40}, (vec3){grey, grey, grey});
}

static inline image decals_drawn(const framebuffer *target, const elem_view *view) {
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static inline image decals_on_floor(const framebuffer *target, const elem_view *view, float grey) {
    framebuffer_bind(target);
    decal_floor(view, grey);
    return decals_drawn(target, view);
}

static inline float *middle_of(image picture) {
    return pixel(picture, picture.width / 2, picture.height / 2);
}

static inline double decal_smoothstep(double low, double high, double x) {
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}
