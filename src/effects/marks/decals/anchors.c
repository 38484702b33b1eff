/* Model matrices that carry decals. */
#include "effects/marks/internal.h"

static elem_result elem__decals_anchor_make(struct elem_gpu_decal_anchor *made, elem_context *el,
                                            const float *model) {
    double m[16], inverse[16];
    for (int i = 0; i < 16; i++)
        ELEM__TRY(
            elem__check_number(&el->env, "an element of model", model[i], -ELEM__FAR, ELEM__FAR));
    elem__matrix_load(m, model);
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-4) /* an inverse's rounding */
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "model must have the last row (0, 0, 0, 1): is it row-major?");
    if (!elem__matrix_invert(inverse, m))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "model is singular");
    const elem__vec ours[3] = {el->axes.east, el->axes.up, el->axes.south};
    for (int i = 0; i < 3; i++) {
        elem__vec turned = elem__v(elem__dot(elem__matrix_row(m, 0), ours[i]),
                                   elem__dot(elem__matrix_row(m, 1), ours[i]),
                                   elem__dot(elem__matrix_row(m, 2), ours[i]));
        elem__store(made->axes[i], elem__direction_in(&el->axes, turned));
    }
    elem__place(elem__point_in(&el->axes, elem__load(model + 12)), made->cell, made->offset);
    return ELEM_OK;
}

static elem_result elem__decals_set_anchor(elem_decals *decals, int anchor, const float *model) {
    elem_context *el = decals->effect.el;
    struct elem_gpu_decal_anchor made;
    memset(&made, 0, sizeof made);
    ELEM__TRY(elem__check_size(&el->env, "anchor", anchor, ELEM_MAX_DECAL_ANCHORS));
    if (model)
        ELEM__TRY(elem__decals_anchor_make(&made, el, model));
    size_t index = (size_t)anchor - 1;
    if (memcmp(decals->anchors + index, &made, sizeof made) != 0) /* NOLINT: same bits */
        elem__buffer_write(el->gpu, &decals->anchor_buffer, index * sizeof made, &made,
                           sizeof made);
    decals->anchors[index] = made;
    return ELEM_OK;
}

ELEM_API elem_result elem_decals_set_anchor(elem_decals *decals, int anchor, const float *model) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__decals_set_anchor(decals, anchor, model));
}
