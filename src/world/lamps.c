/* The host's lamps, to and from the library's own form. */
#include "world/internal.h"

ELEM_API elem_lamp elem_lamp_defaults(void) {
    elem_lamp lamp = {{0, 0, 0}, {1, 1, 1}, 10,        0.1f,      {0, 0, 0},
                      0.4f,      0.6f,      {0, 0, 0}, {0, 0, 0}, 0};
    return lamp;
}

static elem_result elem__lamp_check(elem__env *env, const elem_lamp *lamp, size_t index) {
    static const elem__field fields[] = {ELEM__FIELD(elem_lamp, position, -ELEM__FAR, ELEM__FAR),
                                         ELEM__FIELD(elem_lamp, color, 0, 1e6),
                                         ELEM__FIELD(elem_lamp, range, ELEM__TINY, ELEM__FAR),
                                         ELEM__FIELD(elem_lamp, radius, 0, ELEM__FAR),
                                         ELEM__FIELD(elem_lamp, direction, -ELEM__FAR, ELEM__FAR),
                                         ELEM__FIELD(elem_lamp, inner_angle, 0, ELEM__PI),
                                         ELEM__FIELD(elem_lamp, outer_angle, 0, ELEM__PI),
                                         ELEM__FIELD(elem_lamp, box_center, -ELEM__FAR, ELEM__FAR),
                                         ELEM__FIELD(elem_lamp, box_half_extents, 0, ELEM__FAR),
                                         ELEM__FIELD(elem_lamp, box_yaw, -1e6, 1e6)};
    ELEM__TRY(elem__check_fields(env, "lamps", index, lamp, fields, ELEM__COUNT(fields)));
    const float *box = lamp->box_half_extents;
    if (lamp->inner_angle > lamp->outer_angle)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "lamps[%d].inner_angle is past its outer_angle",
                          (int)index);
    if ((box[0] > 0) != (box[1] > 0) || (box[0] > 0) != (box[2] > 0))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "lamps[%d].box_half_extents is degenerate: give all three or none",
                          (int)index);
    return ELEM_OK;
}

static elem__lamp elem__lamp_in(const elem__axes *axes, const elem_lamp *given) {
    elem__lamp lamp;
    memset(&lamp, 0, sizeof lamp);
    lamp.position = elem__point_in(axes, elem__load(given->position));
    lamp.color = elem__load(given->color);
    lamp.direction = elem__normalize(elem__direction_in(axes, elem__load(given->direction)));
    lamp.box_center = elem__point_in(axes, elem__load(given->box_center));
    lamp.box_half = elem__extents_in(axes, elem__load(given->box_half_extents));
    lamp.range = given->range * axes->meters;
    lamp.radius = given->radius * axes->meters;
    lamp.inner_angle = given->inner_angle;
    lamp.outer_angle = given->outer_angle;
    lamp.box_yaw = given->box_yaw;
    return lamp;
}

static elem_lamp elem__lamp_out(const elem__axes *axes, const elem__lamp *lamp) {
    elem_lamp out;
    elem__store(out.position, elem__point_out(axes, lamp->position));
    elem__store(out.color, lamp->color);
    elem__store(out.direction, elem__direction_out(axes, lamp->direction));
    elem__store(out.box_center, elem__point_out(axes, lamp->box_center));
    elem__store(out.box_half_extents, elem__extents_out(axes, lamp->box_half));
    out.range = (float)(lamp->range / axes->meters);
    out.radius = (float)(lamp->radius / axes->meters);
    out.inner_angle = (float)lamp->inner_angle;
    out.outer_angle = (float)lamp->outer_angle;
    out.box_yaw = (float)lamp->box_yaw;
    return out;
}

static elem_result elem__set_lamps(elem_context *el, const elem_lamp *lamps, size_t count) {
    elem__lamp_choice *choice = &el->world->lamps;
    ELEM__TRY(elem__check_array(&el->env, "lamps", lamps, count, ELEM_MAX_LAMPS));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__lamp_check(&el->env, &lamps[i], i));
    ELEM__TRY(ELEM__RESERVE(&el->gpu->owner.memory, choice->host, choice->host_capacity, count, 0));
    for (size_t i = 0; i < count; i++)
        choice->host[i] = elem__lamp_in(&el->axes, &lamps[i]);
    choice->host_count = count;
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_set_lamps(elem_context *el, const elem_lamp *lamps, size_t count) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_lamps(el, lamps, count));
}

ELEM_API size_t elem_get_lamps(elem_context *el, const elem_view *view, elem_lamp *lamps,
                               size_t capacity) {
    if (!el) {
        elem__log_null(__func__, "el");
        return 0;
    }
    size_t count = 0;
    elem__enter(el, __func__);
    if (elem__check_array(&el->env, "lamps", lamps, capacity, (size_t)-1) == ELEM_OK &&
        elem__view_begin(el, view) == ELEM_OK) {
        elem__need(el, ELEM__NEED_LAMPS);
        const elem__ranked_lamp *ranks = el->world->lamps.ranks;
        size_t chosen = (size_t)el->world->lamps.count;
        double cut = chosen > capacity ? ranks[capacity].score : 0;
        for (; count < chosen && count < capacity; count++) {
            elem__lamp lamp = *ranks[count].lamp;
            lamp.color = elem__scale(lamp.color, elem__lamp_fade(ranks[count].score, cut));
            lamps[count] = elem__lamp_out(&el->axes, &lamp);
        }
    }
    elem__leave(el, ELEM_OK);
    return count;
}
