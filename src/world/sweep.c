#include "world/sweep_law.h"

static const elem__field elem__sweep_fields[] = {
    ELEM__PARAM(elem_sweep, mouth, POINT, -ELEM__FAR, ELEM__FAR, 0, 2, 0),
    ELEM__PARAM(elem_sweep, drop, LENGTH, 0, ELEM__FAR, 2),
    ELEM__PARAM(elem_sweep, heading, NUMBER, -1e6, 1e6, 0),
    ELEM__PARAM(elem_sweep, amplitude, NUMBER, 0, ELEM__PI, 0.72f),
    ELEM__PARAM(elem_sweep, period, NUMBER, 0.01, 1e6, 14),
    ELEM__PARAM(elem_sweep, flame_width, NUMBER, 0.001, ELEM__PI, 0.2f),
    ELEM__PARAM(elem_sweep, reach_near, LENGTH, 0, ELEM__FAR, 3),
    ELEM__PARAM(elem_sweep, reach_far, LENGTH, 0, ELEM__FAR, 19),
    ELEM__PARAM(elem_sweep, enabled, INTEGER, INT32_MIN, INT32_MAX, 1)};

ELEM_API elem_sweep elem_sweep_defaults(void) {
    elem_sweep sweep;
    elem__fields_default(&sweep, sizeof sweep, ELEM__TABLE(elem__sweep_fields));
    return sweep;
}

ELEM_API elem_sweep elem_sweep_at(const elem_context *el, const float position[3]) {
    elem_sweep sweep = elem_sweep_defaults();
    elem__sweep_place(el, __func__, position, &sweep);
    return sweep;
}

ELEM__PRIVATE void elem__sweep_place(const elem_context *el, const char *call,
                                     const float position[3], elem_sweep *sweep) {
    elem__fields_at(el, call, position, sweep, ELEM__TABLE(elem__sweep_fields));
}

static elem_result elem__sweep_check_named(elem__env *env, const char *name,
                                           const elem_sweep *sweep) {
    if (!sweep)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL", name);
    if (!sweep->enabled)
        return ELEM_OK;
    ELEM__TRY(elem__check_fields(env, name, ELEM__ALONE, sweep, ELEM__TABLE(elem__sweep_fields)));
    if (sweep->reach_far <= sweep->reach_near)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s.reach_far must be past its reach_near",
                          name);
    if (sweep->use_sync_time && !(elem__finite(sweep->sync_time) && fabs(sweep->sync_time) <= 1e12))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s.sync_time is NaN or not within +-1e12",
                          name);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__sweep_check(elem__env *env, const char *name, size_t index,
                                            const elem_sweep *sweep) {
    char path[96];
    if (!sweep->enabled)
        return ELEM_OK;
    if (index == ELEM__ALONE)
        snprintf(path, sizeof path, "%s.sweep", name);
    else
        snprintf(path, sizeof path, "%s[%lu].sweep", name, (unsigned long)index);
    return elem__sweep_check_named(env, path, sweep);
}

ELEM__PRIVATE elem__sweep elem__sweep_in(const elem__axes *axes, const elem_sweep *given) {
    elem__sweep sweep;
    memset(&sweep, 0, sizeof sweep);
    if (!given->enabled)
        return sweep;
    elem_sweep plain = *given;
    elem__fields_in(axes, &plain, ELEM__TABLE(elem__sweep_fields));
    sweep.mouth = elem__point_in(axes, elem__load(given->mouth));
    sweep.drop = plain.drop;
    sweep.heading = plain.heading;
    sweep.amplitude = plain.amplitude;
    sweep.period = plain.period;
    sweep.flame_width = plain.flame_width;
    sweep.reach_near = plain.reach_near;
    sweep.reach_far = fmax(plain.reach_far, plain.reach_near * (1 + 1e-9) + 1e-30); /* if rounded */
    sweep.enabled = 1;
    sweep.use_sync_time = given->use_sync_time != 0;
    sweep.sync_time = sweep.use_sync_time ? given->sync_time : 0;
    return sweep;
}

ELEM__PRIVATE double elem__sweep_phase(const elem__sweep *sweep, double clock) {
    double time = sweep->use_sync_time ? sweep->sync_time : clock;
    return 2 * ELEM__PI * elem__wrap(time / sweep->period, 1);
}

ELEM__PRIVATE elem__vec elem__sweep_direction(const elem__sweep *sweep, double phase) {
    double angle = sweep->heading + sweep->amplitude * sin(phase);
    return elem__v(sin(angle), 0, cos(angle));
}

ELEM__PRIVATE void elem__sweep_store(struct elem_gpu_sweep *gpu, const elem__sweep *sweep,
                                     double clock) {
    elem__place(sweep->mouth, gpu->cell, gpu->offset);
    gpu->heading[0] = (float)sin(sweep->heading);
    gpu->heading[1] = (float)cos(sweep->heading);
    gpu->phase = (float)elem__sweep_phase(sweep, clock);
    gpu->drop = (float)sweep->drop;
    gpu->amplitude = (float)sweep->amplitude;
    gpu->period = (float)sweep->period;
    gpu->flame_width = (float)sweep->flame_width;
    gpu->reach_near = (float)sweep->reach_near;
    gpu->reach_far = (float)sweep->reach_far;
}

ELEM_API elem_result elem_sweep_axis(elem_context *el, const elem_sweep *sweep,
                                     float direction[3]) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    elem_result result = elem__sweep_check_named(&el->env, "sweep", sweep);
    if (result == ELEM_OK && !(direction && sweep->enabled))
        result =
            ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "%s",
                       direction ? "sweep.enabled is 0, so it has no axis" : "direction is NULL");
    if (result == ELEM_OK) {
        elem__sweep law = elem__sweep_in(&el->axes, sweep);
        elem__vec axis = elem__sweep_direction(&law, elem__sweep_phase(&law, el->time));
        elem__store(direction, elem__direction_out(&el->axes, axis));
    }
    return elem__leave(el, result);
}

/* A point as the mouth sees it. */
typedef struct elem__sweep_spot {
    elem__sweep law;
    double angle, reach, phase;
} elem__sweep_spot;

static elem_result elem__sweep_check_query(elem__env *env, const elem_sweep *sweep,
                                           const float point[3]) {
    ELEM__TRY(elem__sweep_check_named(env, "sweep", sweep));
    ELEM__TRY(elem__check_array(env, "point", point, 3, 3));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(env, "point", point[i], -ELEM__FAR, ELEM__FAR));
    return ELEM_OK;
}

/* Returns 0 on failure, and for a point out of reach. */
static int elem__sweep_locate(elem_context *el, const char *call, const elem_sweep *sweep,
                              const float point[3], elem__sweep_spot *spot) {
    if (!el) {
        elem__log_null(call, "el");
        return 0;
    }
    elem__enter(el, call);
    if (elem__leave(el, elem__sweep_check_query(&el->env, sweep, point)) != ELEM_OK ||
        !sweep->enabled)
        return 0;
    spot->law = elem__sweep_in(&el->axes, sweep);
    elem__vec d = elem__sub(elem__point_in(&el->axes, elem__load(point)), spot->law.mouth);
    spot->angle =
        elem__wrap(atan2(d.x, d.z) - spot->law.heading + ELEM__PI, 2 * ELEM__PI) - ELEM__PI;
    spot->reach = hypot(d.x, d.z);
    spot->phase = elem__sweep_phase(&spot->law, el->time);
    return spot->reach >= spot->law.reach_near && spot->reach <= spot->law.reach_far;
}

ELEM_API float elem_sweep_age(elem_context *el, const elem_sweep *sweep, const float point[3]) {
    elem__sweep_spot spot;
    if (!elem__sweep_locate(el, __func__, sweep, point, &spot) ||
        fabs(spot.angle) > spot.law.amplitude)
        return -1;
    if (spot.law.amplitude == 0)
        return 0;
    double turn = 2 * ELEM__PI, a = asin(spot.angle / spot.law.amplitude);
    return (
        float)(spot.law.period / turn *
               fmin(elem__wrap(spot.phase - a, turn), elem__wrap(spot.phase - ELEM__PI + a, turn)));
}

ELEM_API float elem_sweep_flame(elem_context *el, const elem_sweep *sweep, const float point[3]) {
    elem__sweep_spot spot;
    if (!elem__sweep_locate(el, __func__, sweep, point, &spot))
        return 0;
    const elem__sweep *law = &spot.law;
    double along = (spot.reach - law->reach_near) / (law->reach_far - law->reach_near);
    double width = law->flame_width * elem__mix(1, ELEM_GPU_SWEEP_WIDENING, along);
    double off = fabs(spot.angle - law->amplitude * sin(spot.phase));
    return (float)(1 - elem__smoothstep(0, width, fmin(off, 2 * ELEM__PI - off)));
}
