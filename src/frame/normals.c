/* The host's normal buffer, for any pass that reads frame/normals.glsl. */
#include "frame/normals.h"
#include "gl/host_texture.h"

static elem_result elem__normals_fit(elem_context *el, const char *field,
                                     const elem__host_texture *texture) {
    const elem__target *target = &el->target;
    if (texture->width < target->area[2] || texture->height < target->area[3])
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "%s is too small for the viewport", field);
    if (texture->samples > 0 && texture->samples < target->samples)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "%s has fewer samples than the target",
                          field);
    return ELEM_OK;
}

/* A normal goes from eye space to the host's world by the transpose of the view matrix. */
static elem__vec elem__normals_axis(const elem_context *el, int in_eye_space, int axis) {
    double view[16];
    elem__matrix_load(view, el->camera.view.view);
    elem__vec host = in_eye_space ? elem__normalize(elem__matrix_row(view, axis))
                                  : elem__v(axis == 0, axis == 1, axis == 2);
    return elem__direction_in(&el->axes, host);
}

static elem_result elem__normals_publish(elem_context *el, const elem__normals *normals) {
    struct elem_gpu_normals *shared = &el->frame.normals;
    elem__host_texture texture;
    ELEM__TRY(elem__host_colors_read(&texture, el->gpu, normals->field, normals->texture, 1));
    ELEM__TRY(elem__normals_fit(el, normals->field, &texture));
    el->gpu->gl.TextureBarrier(); /* it may also be attached */
    shared->present = 1;
    shared->multisampled = texture.target == ELEM__GL_TEXTURE_2D_MULTISAMPLE;
    shared->is_signed = normals->encoding == ELEM_NORMALS_SIGNED;
    shared->octahedral = normals->encoding == ELEM_NORMALS_OCTAHEDRAL;
    elem__store(shared->x_axis, elem__normals_axis(el, normals->in_eye_space, 0));
    elem__store(shared->y_axis, elem__normals_axis(el, normals->in_eye_space, 1));
    elem__store(shared->z_axis, elem__normals_axis(el, normals->in_eye_space, 2));
    if (shared->multisampled)
        elem__publish(el, ELEM__CHANNEL_NORMAL_SAMPLES, texture.name, 0);
    else
        elem__publish(el, ELEM__CHANNEL_NORMALS, texture.name, el->gpu->nearest_sampler);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__normals_need(elem_context *el, const elem__normals *own) {
    const elem_view *view = &el->camera.view;
    memset(&el->frame.normals, 0, sizeof el->frame.normals);
    elem__publish(el, ELEM__CHANNEL_NORMALS, 0, 0);
    elem__publish(el, ELEM__CHANNEL_NORMAL_SAMPLES, 0, 0);
    if (own && own->texture)
        return elem__normals_publish(el, own);
    if (!view->normal_texture)
        return ELEM_OK;
    ELEM__TRY(elem__check_number(&el->env, "view.normal_encoding", view->normal_encoding, 0,
                                 ELEM_NORMALS_OCTAHEDRAL));
    elem__normals normals;
    normals.field = "view.normal_texture";
    normals.texture = view->normal_texture;
    normals.encoding = view->normal_encoding;
    normals.in_eye_space = view->normals_in_eye_space;
    return elem__normals_publish(el, &normals);
}
