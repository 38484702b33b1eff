/* The clock and the wind. Gusts are a sum of sines, so the drift is its integral in closed form. */
#include "world/internal.h"

static const double elem__gust_periods[3] = {17.3, 7.9, 3.1};
static const double elem__gust_shares[3] = {0.5, 0.33, 0.17};

ELEM__PRIVATE double elem__gust(const elem_context *el) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += elem__gust_shares[i] * sin(2 * ELEM__PI * el->time / elem__gust_periods[i]);
    return 1 + el->wind.gustiness * sum;
}

/* The integral of the gust's factor from time 0, but for a constant. */
static double elem__gust_integral(double gustiness, double time) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double rate = 2 * ELEM__PI / elem__gust_periods[i];
        sum -= elem__gust_shares[i] * cos(rate * time) / rate;
    }
    return time + gustiness * sum;
}

ELEM__PRIVATE elem__vec elem__drift(const elem_context *el) {
    const elem__air_flow *wind = &el->wind;
    double span = elem__gust_integral(wind->gustiness, el->time) -
                  elem__gust_integral(wind->gustiness, wind->base_time);
    return elem__add(wind->base_drift, elem__scale(wind->velocity, span));
}

static void elem__rebase_drift(elem_context *el, elem__vec drift) {
    el->wind.base_drift = drift;
    el->wind.base_time = el->time;
    elem__changed(el);
}

ELEM_API elem_result elem_set_time(elem_context *el, double seconds) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    elem_result result = elem__check_number(&el->env, "seconds", seconds, -1e12, 1e12);
    if (result == ELEM_OK) {
        el->time = seconds;
        elem__changed(el);
    }
    return elem__leave(el, result);
}

ELEM_API double elem_get_time(const elem_context *el) {
    return el ? el->time : 0;
}

static elem_result elem__set_wind(elem_context *el, const elem_wind *wind) {
    double most = 200 / el->axes.meters;
    const elem__field fields[] = {ELEM__FIELD(elem_wind, velocity, -most, most),
                                  ELEM__FIELD(elem_wind, gustiness, 0, 1)};
    ELEM__TRY(elem__check_fields(&el->env, "wind", ELEM__ALONE, wind, fields, ELEM__COUNT(fields)));
    elem__vec velocity = elem__vector_in(&el->axes, elem__load(wind->velocity));
    if (elem__length(elem__sub(velocity, el->wind.velocity)) > 0 ||
        wind->gustiness != el->wind.gustiness)
        elem__rebase_drift(el, elem__drift(el));
    el->wind.velocity = velocity;
    el->wind.gustiness = wind->gustiness;
    return ELEM_OK;
}

ELEM_API elem_result elem_set_wind(elem_context *el, const elem_wind *wind) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_wind(el, wind));
}

ELEM_API elem_wind elem_get_wind(const elem_context *el) {
    elem_wind wind;
    memset(&wind, 0, sizeof wind);
    if (el) {
        elem__store(wind.velocity, elem__vector_out(&el->axes, el->wind.velocity));
        wind.gustiness = (float)el->wind.gustiness;
    }
    return wind;
}

ELEM_API elem_result elem_get_drift(elem_context *el, double drift[3]) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    if (!drift)
        return elem__leave(el, ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "drift is NULL"));
    elem__vec now = elem__vector_out(&el->axes, elem__drift(el));
    drift[0] = now.x;
    drift[1] = now.y;
    drift[2] = now.z;
    return elem__leave(el, ELEM_OK);
}

static elem_result elem__set_drift(elem_context *el, const double drift[3]) {
    if (!drift)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "drift is NULL");
    double most = 1e15 / el->axes.meters;
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(&el->env, "drift", drift[i], -most, most));
    elem__rebase_drift(el, elem__vector_in(&el->axes, elem__v(drift[0], drift[1], drift[2])));
    return ELEM_OK;
}

ELEM_API elem_result elem_set_drift(elem_context *el, const double drift[3]) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_drift(el, drift));
}
