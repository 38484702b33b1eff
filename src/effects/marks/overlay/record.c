/* From the host's floats to the region, and to the log's integers. */
#include "effects/marks/internal.h"

/* A desc asks for these defaults with a zero. */
static const elem__field elem__overlay_desc_fields[] = {
    ELEM__PARAM(elem_overlay_desc, center, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_overlay_desc, half_extents, LENGTH, 0, ELEM__FAR, 8, 8, 2),
    ELEM__PARAM(elem_overlay_desc, forward, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, -1, 0),
    ELEM__PARAM(elem_overlay_desc, up, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, 1, 0)};

static const elem__field elem__mark_fields[] = {
    ELEM__PARAM(elem_overlay_mark, position, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_overlay_mark, half_size, LENGTH, ELEM__TINY, ELEM__FAR, 0.25f, 0.25f),
    ELEM__PARAM(elem_overlay_mark, up, DIRECTION, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_overlay_mark, color, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_overlay_mark, opacity, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_overlay_mark, softness, NUMBER, 0, 1, 0.25f),
    ELEM__PARAM(elem_overlay_mark, shape, INTEGER, 0, ELEM_MARK_PUDDLE, ELEM_MARK_ELLIPSE)};

ELEM_API elem_overlay_mark elem_overlay_mark_defaults(void) {
    elem_overlay_mark mark;
    elem__fields_default(&mark, sizeof mark, ELEM__TABLE(elem__mark_fields));
    return mark;
}

ELEM_API elem_overlay_mark elem_overlay_mark_at(const elem_context *el, const float position[3]) {
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    elem__fields_at(el, __func__, position, &mark, ELEM__TABLE(elem__mark_fields));
    return mark;
}

static elem_result elem__overlay_side(elem__env *env, const char *name, int given, int *side) {
    *side = given ? given : 1024;
    ELEM__TRY(elem__check_size(env, name, *side, ELEM_MAX_OVERLAY_SIZE));
    if (*side < ELEM_GPU_OVERLAY_TILE || (*side & (*side - 1)))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is %d, but must be a power of two from %d",
                          name, *side, ELEM_GPU_OVERLAY_TILE);
    return ELEM_OK;
}

static elem_result elem__overlay_place(elem__overlay_region *region, elem__env *env,
                                       const elem__axes *axes, const elem_overlay_desc *desc) {
    elem_overlay_desc usual; /* in metres and our own axes */
    elem__fields_default(&usual, sizeof usual, ELEM__TABLE(elem__overlay_desc_fields));
    elem__vec forward = elem__normalize(elem__direction_in(axes, elem__load(desc->forward)));
    elem__vec up = elem__normalize(elem__direction_in(axes, elem__load(desc->up)));
    if (elem__dot(forward, forward) == 0)
        forward = elem__load(usual.forward);
    if (elem__dot(up, up) == 0)
        up = fabs(forward.y) > 0.999 ? elem__v(0, 0, -1) : elem__load(usual.up);
    elem__vec across = elem__cross(forward, up);
    if (elem__length(across) < 1e-5)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "desc.up is parallel to desc.forward, so the box is degenerate");
    across = elem__normalize(across);
    const elem__vec directions[3] = {across, elem__cross(across, forward), forward};
    for (int i = 0; i < 3; i++) {
        double given = desc->half_extents[i];
        region->half[i] =
            elem__scale(directions[i],
                        given > 0 ? fmax(given, ELEM__TINY) * axes->meters : usual.half_extents[i]);
    }
    region->center = elem__point_in(axes, elem__load(desc->center));
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__overlay_region_make(elem__overlay_region *region, elem__env *env,
                                                    const elem__axes *axes,
                                                    const elem_overlay_desc *desc) {
    ELEM__TRY(
        elem__check_fields(env, "desc", ELEM__ALONE, desc, ELEM__TABLE(elem__overlay_desc_fields)));
    ELEM__TRY(elem__overlay_side(env, "desc.width", desc->width, &region->width));
    ELEM__TRY(elem__overlay_side(env, "desc.height", desc->height, &region->height));
    region->uv_space = desc->uv_space != 0;
    if (!region->uv_space)
        return elem__overlay_place(region, env, axes, desc);
    region->center = elem__v(0.5, 0.5, 0);
    region->half[0] = elem__v(0.5, 0, 0);
    region->half[1] = elem__v(0, 0.5, 0);
    region->half[2] = elem__v(0, 0, -0.5);
    return ELEM_OK;
}

ELEM__PRIVATE elem__vec elem__overlay_gradient(const elem__overlay_region *region, int axis) {
    elem__vec half = region->half[axis];
    return elem__scale(half, 1 / elem__dot(half, half));
}

static elem__vec elem__overlay_to_texels(const elem__overlay_region *region, elem__vec offset) {
    return elem__v(elem__dot(elem__overlay_gradient(region, 0), offset) * region->width / 2,
                   elem__dot(elem__overlay_gradient(region, 1), offset) * region->height / 2, 0);
}

static int32_t elem__record_round(double x, double most) {
    return (int32_t)floor(elem__clamp(x, -most, most) + 0.5);
}

/* The mark's two half axes in texels. Each grows by half the width of the stamper's antialiased
 * edge, so that the edge's middle is where it was asked for. A mark thinner than a texel is made a
 * texel wide, and the result is the share of its opacity that keeps its ink the same. */
static double elem__record_axes(elem__vec half_axes[2], const elem__overlay_region *region,
                                elem__vec up, const double half_size[2]) {
    elem__vec forward = elem__normalize(region->half[2]);
    elem__vec across = elem__cross(forward, elem__normalize(up));
    across = elem__normalize(elem__length(across) < 1e-5 ? region->half[0] : across);
    const elem__vec unit[2] = {elem__overlay_to_texels(region, across),
                               elem__overlay_to_texels(region, elem__cross(across, forward))};
    double area = region->width / (2 * elem__length(region->half[0])) * region->height /
                  (2 * elem__length(region->half[1]));
    double margin = ELEM_GPU_OVERLAY_EDGE / 2.0 / ELEM_GPU_OVERLAY_STEPS, ink = 1;
    for (int i = 0; i < 2; i++) {
        double density = area / elem__length(unit[1 - i]); /* texels a metre, square to the side */
        double texels = half_size[i] * density;
        ink *= fmin(texels * 2, 1);
        half_axes[i] = elem__scale(unit[i], (fmax(texels, 0.5) + margin) / density);
    }
    return ink;
}

ELEM__PRIVATE elem_result elem__record_make(elem__record *record, elem__env *env,
                                            const elem__axes *axes,
                                            const elem__overlay_region *region,
                                            const elem_overlay_mark *marks, size_t index) {
    const elem_overlay_mark *mark = marks + index;
    ELEM__TRY(elem__check_fields(env, "marks", index, mark, ELEM__TABLE(elem__mark_fields)));
    elem__axes uv_axes = elem__axes_plain(axes);
    uv_axes.origin = elem__v(0, 0, 0);
    if (region->uv_space)
        axes = &uv_axes;
    const double half_size[2] = {mark->half_size[0] * axes->meters,
                                 mark->half_size[1] * axes->meters};
    elem__vec half_axes[2];
    double ink = elem__record_axes(half_axes, region,
                                   elem__direction_in(axes, elem__load(mark->up)), half_size);
    for (int i = 0; i < 2; i++) {
        double reach = elem__length(half_axes[i]);
        if (reach > (double)ELEM__RECORD_MOST_AXIS / ELEM_GPU_OVERLAY_STEPS)
            return ELEM__FAIL(env, ELEM_ERROR_LIMIT,
                              "marks[%lu].half_size[%d] comes to %g texels, past the limit of %d",
                              (unsigned long)index, i, reach, ELEM_MAX_OVERLAY_REACH);
        int16_t *axis = i ? record->up : record->across;
        axis[0] = (int16_t)floor(half_axes[i].x * ELEM_GPU_OVERLAY_STEPS + 0.5);
        axis[1] = (int16_t)floor(half_axes[i].y * ELEM_GPU_OVERLAY_STEPS + 0.5);
    }
    elem__vec at = elem__overlay_to_texels(
        region, elem__sub(elem__point_in(axes, elem__load(mark->position)), region->center));
    record->center[0] = elem__record_round((at.x + region->width / 2.0) * ELEM_GPU_OVERLAY_STEPS,
                                           ELEM__RECORD_MOST_CENTER);
    record->center[1] = elem__record_round((at.y + region->height / 2.0) * ELEM_GPU_OVERLAY_STEPS,
                                           ELEM__RECORD_MOST_CENTER);
    for (int i = 0; i < 3; i++)
        record->color[i] = (uint16_t)elem__record_round(mark->color[i] * 65535.0, 65535);
    record->seed = (uint16_t)mark->seed;
    record->opacity = (uint8_t)elem__record_round(mark->opacity * ink * 255, 255);
    record->softness = (uint8_t)elem__record_round(mark->softness * 255.0, 255);
    record->shape = (uint8_t)mark->shape;
    record->erases = mark->erases != 0;
    return ELEM_OK;
}
