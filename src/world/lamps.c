/* The host's lamps, to and from the library's own form. */
#include "world/internal.h"
#include "world/placed.h"

static const elem__field elem__lamp_fields[] = {
    ELEM__PARAM(elem_lamp, position, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_lamp, color, NUMBER, 0, 1e6, 1, 1, 1),
    ELEM__PARAM(elem_lamp, range, LENGTH, ELEM__TINY, ELEM__FAR, 10),
    ELEM__PARAM(elem_lamp, radius, LENGTH, 0, ELEM__FAR, 0.1f),
    ELEM__PARAM(elem_lamp, direction, DIRECTION, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_lamp, inner_angle, NUMBER, 0, ELEM__PI, 0.4f),
    ELEM__PARAM(elem_lamp, outer_angle, NUMBER, 0, ELEM__PI, 0.6f),
    ELEM__PARAM(elem_lamp, box_center, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_lamp, box_half_extents, EXTENTS, 0, ELEM__FAR, 0),
    ELEM__PARAM(elem_lamp, box_yaw, NUMBER, -1e6, 1e6, 0)};

ELEM_API elem_lamp elem_lamp_defaults(void) {
    elem_lamp lamp;
    elem__fields_default(&lamp, sizeof lamp, ELEM__TABLE(elem__lamp_fields));
    return lamp;
}

ELEM_API elem_lamp elem_lamp_at(const elem_context *el, const float position[3]) {
    elem_lamp lamp = elem_lamp_defaults();
    elem__fields_at(el, __func__, position, &lamp, ELEM__TABLE(elem__lamp_fields));
    return lamp;
}

static elem_result elem__lamp_check(elem__env *env, const elem_lamp *lamp, size_t index) {
    ELEM__TRY(elem__check_fields(env, "lamps", index, lamp, ELEM__TABLE(elem__lamp_fields)));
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
    elem__pool *pool = &el->gpu->owner.memory;
    ELEM__TRY(ELEM__RESERVE(pool, choice->entries, choice->entry_capacity, count, 0));
    ELEM__TRY(ELEM__RESERVE(pool, choice->host, choice->host_capacity, count, 0));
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

/* What is left of a lamp in a list that is too short for all. The last ones fade as they near the
 * best that has no place, but never the first three quarters, however alike the scores. */
static double elem__lamp_fade(const elem__lamp_choice *choice, size_t rank, size_t capacity) {
    if ((size_t)choice->count <= capacity)
        return 1;
    double cut = choice->ranks[capacity].score, whole = 1.5 * cut;
    if (capacity > 1)
        whole = fmin(whole, choice->ranks[capacity * 3 / 4 - 1].score);
    return whole > cut ? elem__smoothstep(cut, whole, choice->ranks[rank].score) : 1;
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
        const elem__lamp_choice *choice = &el->world->lamps;
        for (; count < (size_t)choice->count && count < capacity; count++) {
            elem__lamp lamp = *choice->ranks[count].lamp;
            lamp.color = elem__scale(lamp.color, elem__lamp_fade(choice, count, capacity));
            lamps[count] = elem__lamp_out(&el->axes, &lamp);
        }
    }
    elem__leave(el, ELEM_OK);
    return count;
}
