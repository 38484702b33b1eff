/* Turns a host's two matrices, whatever their conventions, into one camera in relative space. */
#include "world/internal.h"

#define ELEM__TRANSPOSE_HINT \
    "looks row-major: pass it column-major, as glUniformMatrix4fv takes it without transposing"

static int elem__all_zero(const float *values, int count) {
    while (count > 0 && values[count - 1] == 0)
        count--;
    return count == 0;
}

static int elem__is_affine(const float m[16]) {
    return fabs(m[3]) + fabs(m[7]) + fabs(m[11]) <= 1e-5 * fabs(m[15]); /* an inverse's rounding */
}

/* A perspective matrix has +-1 at [11] and an affine one its translation at [12..14]. */
static const char *elem__matrix_mistake(const float v[16], const float p[16]) {
    if (elem__all_zero(v, 16))
        return "view.view is singular: all zero, or elem_view_make was given NULL";
    if (elem__all_zero(p, 16))
        return "view.projection is singular: all zero, or elem_view_make was given NULL";
    if (v[15] == 0 && !elem__is_affine(v) && elem__is_affine(p))
        return "view.view is a perspective matrix: view and projection look swapped";
    if (!elem__is_affine(v))
        return elem__all_zero(v + 12, 3) ? "view.view " ELEM__TRANSPOSE_HINT
                                         : "view.view must have the last row (0, 0, 0, 1)";
    if ((p[15] == 0 && fabs(p[14]) == 1 && fabs(p[11]) != 1) ||
        (p[15] == 1 && !elem__is_affine(p) && elem__all_zero(p + 12, 3)))
        return "view.projection " ELEM__TRANSPOSE_HINT;
    return NULL;
}

static elem_result elem__view_check(elem__env *env, const elem_view *view) {
    static const elem__field fields[] = {ELEM__FIELD(elem_view, view, -1e15, 1e15),
                                         ELEM__FIELD(elem_view, projection, -1e15, 1e15),
                                         ELEM__FIELD(elem_view, clip_plane, -1e15, 1e15),
                                         ELEM__FIELD(elem_view, velocity, -1e15, 1e15)};
    ELEM__TRY(elem__check_fields(env, "view", ELEM__ALONE, view, fields, ELEM__COUNT(fields)));
    ELEM__TRY(elem__check_number(env, "view.output", view->output, 0, ELEM_OUTPUT_FINISHED));
    ELEM__TRY(
        elem__check_number(env, "view.scene_colors", view->scene_colors, 0, ELEM_SCENE_FINISHED));
    const char *mistake = elem__matrix_mistake(view->view, view->projection);
    return mistake ? ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s", mistake) : ELEM_OK;
}

/* The matrix that takes a vector in metres and the library's axes to the host's. */
static void elem__axes_matrix(double out[16], const elem__axes *axes) {
    const elem__vec columns[3] = {axes->east, axes->up, axes->south};
    memset(out, 0, 16 * sizeof(double));
    for (int i = 0; i < 3; i++) {
        out[i * 4] = columns[i].x / axes->meters;
        out[i * 4 + 1] = columns[i].y / axes->meters;
        out[i * 4 + 2] = columns[i].z / axes->meters;
    }
    out[15] = 1;
}

/* Rays come from the x, y and w rows alone, which an oblique near plane leaves as they were. */
static void elem__camera_rays(elem__camera *camera, struct elem_gpu_camera *gpu) {
    const double *m = camera->to_clip;
    elem__vec x = elem__matrix_row(m, 0), y = elem__matrix_row(m, 1), w = elem__matrix_row(m, 3);
    if (camera->orthographic) {
        camera->reversed = camera->view.reversed_depth != 0;
        w = elem__normalize(elem__cross(x, y));
        if ((elem__dot(w, elem__matrix_row(m, 2)) < 0) != camera->reversed)
            w = elem__scale(w, -1);
    } else {
        camera->reversed = m[14] > 0; /* z / w = constant + m[14] / w along a ray */
    }
    camera->forward = elem__normalize(w);
    double volume = elem__dot(elem__cross(x, y), w);
    double scale = (camera->orthographic ? m[15] : elem__length(w)) / volume;
    elem__vec ray_x = elem__scale(elem__cross(y, w), scale);
    elem__vec ray_y = elem__scale(elem__cross(w, x), scale);
    elem__vec ray_z = camera->orthographic ? elem__add(elem__scale(ray_x, -m[12] / m[15]),
                                                       elem__scale(ray_y, -m[13] / m[15]))
                                           : elem__scale(elem__cross(x, y), scale);
    camera->mirrored = volume > 0;
    elem__store(gpu->ray_x, ray_x);
    elem__store(gpu->ray_y, ray_y);
    elem__store(gpu->ray_z, ray_z);
    elem__store(gpu->forward, camera->forward);
    gpu->orthographic = (float)camera->orthographic;
}

static void elem__camera_clip_plane(elem__camera *camera, struct elem_gpu_camera *gpu,
                                    const elem__axes *axes, elem__vec host_eye) {
    elem__vec normal = elem__load(camera->view.clip_plane);
    double length = elem__length(normal);
    camera->clipped = length > 0;
    if (camera->clipped)
        elem__store4(gpu->clip_plane, elem__direction_in(axes, elem__normalize(normal)),
                     elem__clamp((elem__dot(normal, host_eye) + camera->view.clip_plane[3]) /
                                     length * axes->meters,
                                 -1e15, 1e15));
    else
        elem__set4(gpu->clip_plane, 0, 0, 0, 1);
}

ELEM__PRIVATE elem_result elem__camera_make(elem__camera *camera, struct elem_gpu_camera *gpu,
                                            elem__env *env, const elem__axes *axes,
                                            const elem_view *view) {
    ELEM__TRY(elem__view_check(env, view));
    memset(camera, 0, sizeof *camera);
    memset(gpu, 0, sizeof *gpu);
    camera->view = *view;
    double v[16], p[16], from_eye[16], from_clip[16], both[16], to_host[16], from_host[16];
    elem__matrix_load(v, view->view);
    elem__matrix_load(p, view->projection);
    v[3] = v[7] = v[11] = 0;
    if (!elem__matrix_invert(from_eye, v))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "view.view is singular");
    if (!elem__matrix_invert(from_clip, p))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "view.projection is singular");

    /* A perspective eye is where clip x, y and w vanish, even if the projection holds a shift. */
    camera->orthographic = elem__is_affine(view->projection);
    elem__matrix_multiply(both, from_eye, from_clip);
    const double *eye = camera->orthographic ? from_eye + 12 : both + 8;
    elem__vec host_eye = elem__scale(elem__v(eye[0], eye[1], eye[2]), 1 / eye[3]);
    if (!elem__finite(elem__length(host_eye)) || elem__length(host_eye) > 1e15)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "view.projection is singular: it has no eye");
    camera->eye = elem__point_in(axes, host_eye);

    elem__axes_matrix(to_host, axes);
    elem__matrix_invert(from_host, to_host);
    to_host[12] = host_eye.x;
    to_host[13] = host_eye.y;
    to_host[14] = host_eye.z;
    elem__matrix_multiply(both, v, to_host);
    elem__matrix_multiply(camera->to_clip, p, both);
    if (!camera->orthographic)
        camera->to_clip[12] = camera->to_clip[13] = camera->to_clip[15] = 0;
    if (!elem__matrix_invert(camera->from_clip, camera->to_clip))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "view.projection times view.view is singular");

    elem__camera_rays(camera, gpu);
    elem__camera_clip_plane(camera, gpu, axes, host_eye);
    elem__matrix_store(gpu->to_clip, camera->to_clip);
    elem__matrix_store(gpu->from_host, from_host);
    elem__store(gpu->host_eye, host_eye);
    gpu->meters = (float)axes->meters;
    elem__place(camera->eye, gpu->cell, gpu->offset);
    gpu->height = (float)camera->eye.y;
    return ELEM_OK;
}
