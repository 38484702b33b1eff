/* Decals and the overlay in a plain host: its 8-bit colours, its axes and its units. */
#include "support/decal_scene.h"

static double from_srgb(double x) {
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

static double to_srgb(double x) {
    return x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055;
}

static void marks_on_bytes_multiply_in_linear_light(void **state) {
    static const vec3 factors = {0.5f, 0.1f, 0.9f};
    static const int codes[] = {255, 240, 200, 128, 30};
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 9, factors);
    assert_ok(elem_decals_update(decals, &decal, 1));
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){.width = 16, .height = 16});
    elem_overlay_mark mark = elem_overlay_mark_at(el, GLM_VEC3_ZERO);
    mark.half_size[0] = mark.half_size[1] = 9;
    memcpy(mark.color, factors, sizeof factors);
    assert_ok(elem_overlay_add(overlay, 0, &mark, 1));
    for (int kind = 0; kind < 4; kind++) {
        framebuffer target = target_make(8, 8, GL_RGBA8, GL_DEPTH24_STENCIL8, kind & 2 ? 4 : 0);
        elem_view view = view_from_above((vec3){0, 0, 0}, 1);
        for (int i = 0; i < 5; i++) {
            framebuffer_bind(&target);
            decal_floor(&view, codes[i] / 255.0f);
            assert_ok(kind & 1 ? elem_overlay_draw(overlay, &view)
                               : elem_decals_draw(decals, &view));
            const float *seen = middle_of(image_read(&target));
            for (int k = 0; k < 3; k++)
                assert_near(seen[k] * 255, 255 * to_srgb(factors[k] * from_srgb(codes[i] / 255.0)),
                            3);
        }
    }
}

/* A decal and an overlay's mark as their constructors make them, seen from above with north up. */
static image default_marks(float unit, int z_up) {
    elem_desc desc = test_desc();
    desc.meters_per_unit = 1 / unit;
    desc.up[z_up ? 2 : 1] = 1;
    elem_context *host = elem_create(&desc);
    mat4 to_host = GLM_MAT4_IDENTITY_INIT, from_host;
    glm_rotate_x(to_host, z_up ? GLM_PI_2f : 0, to_host);
    glm_scale_uni(to_host, unit);
    vec3 left, right;
    glm_mat4_mulv3(to_host, (vec3){-0.6f, 0.1f, -0.3f}, 1, left);
    glm_mat4_mulv3(to_host, (vec3){0.6f, 0.1f, 0.4f}, 1, right);
    elem_decal decal = elem_decal_at(host, left);
    elem_overlay_mark mark = elem_overlay_mark_at(host, right);
    decal.half_extents[0] /= 2; /* so that its `up` shows */
    mark.half_size[0] /= 2;
    assert_ok(elem_decals_add(elem_decals_create(host, NULL), &decal));
    assert_ok(elem_overlay_add(elem_overlay_create(host, NULL), 0, &mark, 1));

    framebuffer target = target_float(64, 64);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    decal_floor(&view, 1);
    mat4 camera;
    memcpy(camera, view.view, sizeof camera);
    glm_mat4_inv(to_host, from_host);
    glm_mat4_mul(camera, from_host, camera);
    memcpy(view.view, camera, sizeof camera);
    assert_ok(elem_draw(host, &view));
    elem_destroy(host);
    return image_read(&target);
}

static void constructors_suit_any_axes_and_units(void **state) {
    image plain = default_marks(1, 0);
    double ink = GLM_PI * (0.25 * 0.5 + 0.125 * 0.25) * 0.875 * 0.875; /* m2, to mid softness */
    assert_near(4 * (1 - image_mean(plain)), ink, 0.02);
    assert_below(image_max_difference(default_marks(100, 0), plain), 0.02);
    assert_below(image_max_difference(default_marks(1, 1), plain), 0.02);
    assert_below(image_max_difference(default_marks(100, 1), plain), 0.02);
}

RUN_TESTS(TEST(marks_on_bytes_multiply_in_linear_light), TEST(constructors_suit_any_axes_and_units))
