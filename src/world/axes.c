#include "world/internal.h"

static elem_result elem__axis_read(elem__env *env, const char *name, const float given[3],
                                   elem__vec *axis) {
    int used = 0;
    for (int i = 0; i < 3; i++)
        used += elem__finite(given[i]) ? given[i] != 0 : 2;
    if (used > 1)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "%s must be a coordinate axis, such as {0, 0, 1}", name);
    if (used)
        *axis = elem__normalize(elem__load(given));
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__axes_init(elem__axes *axes, elem__env *env, const elem_desc *desc) {
    double hand = desc->left_handed ? -1 : 1;
    axes->meters = desc->meters_per_unit != 0 ? desc->meters_per_unit : 1;
    ELEM__TRY(elem__check_number(env, "desc.meters_per_unit", axes->meters, 1e-6f, 1e6));
    axes->up = elem__v(0, 1, 0);
    ELEM__TRY(elem__axis_read(env, "desc.up", desc->up, &axes->up));
    elem__vec east = axes->up.x == 0 ? elem__v(1, 0, 0) : elem__v(0, 1, 0);
    elem__vec north = elem__scale(elem__cross(axes->up, east), hand);
    ELEM__TRY(elem__axis_read(env, "desc.north", desc->north, &north));
    if (elem__dot(north, axes->up) != 0)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "desc.north is parallel to desc.up");
    axes->east = elem__scale(elem__cross(north, axes->up), hand);
    axes->south = elem__scale(north, -1);
    return ELEM_OK;
}

ELEM__PRIVATE elem__vec elem__direction_in(const elem__axes *axes, elem__vec v) {
    return elem__v(elem__dot(v, axes->east), elem__dot(v, axes->up), elem__dot(v, axes->south));
}

ELEM__PRIVATE elem__vec elem__direction_out(const elem__axes *axes, elem__vec v) {
    return elem__add(elem__add(elem__scale(axes->east, v.x), elem__scale(axes->up, v.y)),
                     elem__scale(axes->south, v.z));
}

ELEM__PRIVATE elem__vec elem__vector_in(const elem__axes *axes, elem__vec v) {
    return elem__scale(elem__direction_in(axes, v), axes->meters);
}

ELEM__PRIVATE elem__vec elem__vector_out(const elem__axes *axes, elem__vec v) {
    return elem__scale(elem__direction_out(axes, v), 1 / axes->meters);
}

ELEM__PRIVATE elem__vec elem__point_in(const elem__axes *axes, elem__vec p) {
    return elem__add(elem__vector_in(axes, p), axes->origin);
}

ELEM__PRIVATE elem__vec elem__point_out(const elem__axes *axes, elem__vec p) {
    return elem__vector_out(axes, elem__sub(p, axes->origin));
}

static elem__vec elem__absolute(elem__vec v) {
    return elem__v(fabs(v.x), fabs(v.y), fabs(v.z));
}

ELEM__PRIVATE elem__vec elem__extents_in(const elem__axes *axes, elem__vec v) {
    return elem__absolute(elem__vector_in(axes, v));
}

ELEM__PRIVATE elem__vec elem__extents_out(const elem__axes *axes, elem__vec v) {
    return elem__absolute(elem__vector_out(axes, v));
}

ELEM__PRIVATE elem__axes elem__axes_plain(const elem__axes *axes) {
    elem__axes plain;
    plain.east = elem__v(1, 0, 0);
    plain.up = elem__v(0, 1, 0);
    plain.south = elem__v(0, 0, 1);
    plain.meters = 1;
    plain.origin = axes->origin;
    return plain;
}

ELEM__PRIVATE void elem__fields_convert(void *value, const elem__axes *from, const elem__axes *to,
                                        const elem__field *fields, size_t field_count) {
    elem__vec shift = elem__sub(from->origin, to->origin);
    for (const elem__field *field = fields; field < fields + field_count; field++) {
        float *numbers = (float *)(void *)((char *)value + field->offset);
        if (field->kind == ELEM__LENGTH || field->kind == ELEM__HEIGHT) {
            double rise = field->kind == ELEM__HEIGHT ? shift.y / to->meters : 0;
            for (size_t i = 0; i < field->bytes / sizeof(float); i++)
                numbers[i] = (float)(numbers[i] * (from->meters / to->meters) + rise);
        } else if (field->kind >= ELEM__POINT) {
            elem__vec v = elem__direction_in(from, elem__load(numbers));
            if (field->kind != ELEM__DIRECTION)
                v = elem__scale(v, from->meters / to->meters);
            if (field->kind == ELEM__POINT)
                v = elem__add(v, elem__scale(shift, 1 / to->meters));
            v = elem__direction_out(to, v);
            elem__store(numbers, field->kind == ELEM__EXTENTS ? elem__absolute(v) : v);
        }
    }
}

ELEM__PRIVATE void elem__place(elem__vec p, int32_t cell[3], float offset[3]) {
    const double parts[3] = {p.x, p.y, p.z};
    for (int i = 0; i < 3; i++) {
        /* The bound keeps the difference of two cells within an int. */
        cell[i] = (int32_t)elem__clamp(floor(parts[i] / ELEM_GPU_CELL + 0.5), -1e9, 1e9);
        offset[i] = (float)(parts[i] - cell[i] * ELEM_GPU_CELL);
    }
}

static elem_result elem__set_origin(elem_context *el, double x, double y, double z) {
    double most = 1e10 / el->axes.meters;
    ELEM__TRY(elem__check_number(&el->env, "x", x, -most, most));
    ELEM__TRY(elem__check_number(&el->env, "y", y, -most, most));
    ELEM__TRY(elem__check_number(&el->env, "z", z, -most, most));
    el->axes.origin = elem__vector_in(&el->axes, elem__v(x, y, z));
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_set_origin(elem_context *el, double x, double y, double z) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_origin(el, x, y, z));
}
