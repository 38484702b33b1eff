/* Fits the main light's matrices to a view. Each holds a sphere, which does not change as the
 * camera turns, and moves in whole texels of the whole world. */
#include "world/shadow_texture.h"

static elem__vec elem__shadow_view_point(const struct elem_gpu_camera *camera, double x, double y,
                                         double depth) {
    elem__vec v = elem__add(elem__add(elem__scale(elem__load(camera->ray_x), x),
                                      elem__scale(elem__load(camera->ray_y), y)),
                            elem__load(camera->ray_z));
    return camera->orthographic != 0 ? elem__add(v, elem__scale(elem__load(camera->forward), depth))
                                     : elem__scale(v, depth);
}

ELEM__PRIVATE elem__shadow_sphere elem__shadow_sphere_of(const struct elem_gpu_camera *camera,
                                                         double depth) {
    double spread =
        hypot(elem__length(elem__load(camera->ray_x)), elem__length(elem__load(camera->ray_y)));
    double middle = camera->orthographic != 0 ? 0.5 : fmin((1 + spread * spread) / 2, 1);
    elem__shadow_sphere sphere = {elem__shadow_view_point(camera, 0, 0, depth * middle), 0};
    for (int corner = 0; corner < 8; corner++) {
        elem__vec p = elem__shadow_view_point(camera, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1,
                                              corner & 4 ? depth : 0);
        sphere.radius = fmax(sphere.radius, elem__length(elem__sub(p, sphere.center)));
    }
    /* Clear of the soft edge, and in steps, so that a matrix's rounding does not change it. */
    sphere.radius = exp2(ceil(log2(sphere.radius / (1 - ELEM_GPU_SHADOW_EDGE)) * 16) / 16);
    return sphere;
}

/* Writes the row that gives gain * dot(axis, p - center) + shift for a point of the host's. */
static void elem__shadow_row(const elem__axes *axes, float *row, elem__vec axis, double center,
                             double gain, double shift) {
    elem__vec v = elem__scale(elem__direction_out(axes, axis), gain * axes->meters);
    row[0] = (float)v.x;
    row[4] = (float)v.y;
    row[8] = (float)v.z;
    row[12] = (float)(gain * (elem__dot(axis, axes->origin) - center) + shift);
}

static void elem__shadow_matrix(elem_context *el, elem_shadow *shadow, int index,
                                const elem__shadow_texture *texture, elem__shadow_sphere sphere,
                                double casters) {
    elem_cascade *cascade = &shadow->cascades[index];
    elem__vec light = elem__shared_light(el)->direction, across[2];
    across[0] = elem__normalize(elem__cross(elem__v(0, 1, 0), light));
    if (elem__length(across[0]) == 0)
        across[0] = elem__v(1, 0, 0);
    across[1] = elem__cross(light, across[0]);
    memset(cascade->matrix, 0, sizeof cascade->matrix);
    cascade->matrix[15] = 1;
    for (int i = 0; i < 2; i++) {
        double texel = 2 * sphere.radius / (cascade->region[i + 2] * (double)texture->size[i]);
        double center = texel * floor(elem__dot(across[i], sphere.center) / texel + 0.5);
        elem__shadow_row(&el->axes, cascade->matrix + i, across[i], center, 1 / sphere.radius, 0);
    }
    double shift = shadow->zero_to_one ? 0.5 : 0;
    double gain = (1 - shift) / (sphere.radius + casters / 2);
    elem__shadow_row(&el->axes, cascade->matrix + 2, light,
                     elem__dot(light, sphere.center) + casters / 2,
                     shadow->reversed_depth ? gain : -gain, shift);
}

static elem_result elem__shadow_fit(elem_context *el, const elem_view *view, float distance,
                                    elem_shadow *shadow) {
    elem__shadow_texture texture;
    elem__camera camera;
    struct elem_gpu_camera rays;
    if (!view)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "view is NULL");
    ELEM__TRY(elem__check_number(&el->env, "distance", distance, ELEM__TINY, ELEM__FAR));
    ELEM__TRY(elem__shadow_check(el, shadow, &texture));
    ELEM__TRY(elem__camera_make(&camera, &rays, &el->env, &el->axes, view));
    double meters = distance * el->axes.meters;
    for (int i = 0; i < shadow->cascade_count; i++) {
        elem__shadow_sphere sphere =
            elem__shadow_sphere_of(&rays, meters / pow(3, shadow->cascade_count - 1 - i));
        sphere.center = elem__add(sphere.center, camera.eye);
        elem__shadow_matrix(el, shadow, i, &texture, sphere, 2 * meters);
    }
    return ELEM_OK;
}

ELEM_API elem_result elem_fit_shadow(elem_context *el, const elem_view *view, float distance,
                                     elem_shadow *shadow) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__shadow_fit(el, view, distance, shadow));
}
