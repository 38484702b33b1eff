/* When and where it strikes, as a function of the seed and the clock. */
#include "effects/lightning/internal.h"
#include "world/land.h"

/* In seconds. A strike starts early in its slot, so the nth flashes of two strikes are always more
 * than a second apart, and the last flash has died by the slot's end. */
#define ELEM__LIGHTNING_LATEST 0.7
#define ELEM__LIGHTNING_FLASH 0.3

/* Above 0 for a `share` of all lots, and continuous in that share. */
static double elem__lightning_chosen(double lot, double share, double fade) {
    return lot < share ? fmin((share - lot) / fade, 1) : 0;
}

static elem__lightning_strike elem__lightning_in_slot(const elem_lightning *lightning,
                                                      double slot) {
    const elem_lightning_params *params = &lightning->params;
    const elem_context *el = lightning->effect.el;
    elem__lightning_strike strike;
    uint32_t state = elem__hash(elem__hash(lightning->seed) + (uint32_t)(int64_t)slot);
    double share = params->rate * ELEM__LIGHTNING_SLOT / 60;
    strike.strength =
        elem__lightning_chosen(elem__lightning_random(&state, 0, 1), share, 0.15 * share);
    strike.strength *= elem__lightning_random(&state, 0.6, 1);
    strike.grounded =
        elem__lightning_chosen(elem__lightning_random(&state, 0, 1), params->ground_share, 0.03);
    strike.time =
        slot * ELEM__LIGHTNING_SLOT + elem__lightning_random(&state, 0, ELEM__LIGHTNING_LATEST);
    strike.gap = elem__lightning_random(&state, 0.1, 0.14);
    strike.flashes = elem__mix(1, params->flashes, fmin(elem__lightning_random(&state, 0, 1.5), 1));
    strike.distance = elem__lightning_random(&state, params->least_distance, params->most_distance);
    double angle = elem__lightning_random(&state, 0, 2 * ELEM__PI);
    elem__vec center = elem__point_in(&lightning->axes, elem__load(params->center));
    center.y = elem__ground_level(el, center.y);
    strike.foot =
        elem__add(center, elem__scale(elem__v(cos(angle), 0, sin(angle)), strike.distance));
    strike.height = fmax(params->base_height > 0 ? params->base_height : el->cloud_base, 1);
    strike.in_cloud = elem__add(strike.foot, elem__v(0, 1.1 * strike.height, 0));
    /* On a terrain the bolt ends where the land is, and is shorter for it. */
    strike.foot.y = elem__ground_at(el, strike.foot, center.y);
    strike.height = fmax(strike.height - (strike.foot.y - center.y), 0.2 * strike.height);
    strike.in_cloud.y = fmax(strike.in_cloud.y, strike.foot.y + 1.1 * strike.height);
    strike.seed = elem__hash(state + 1);
    return strike;
}

/* Rises in 5 ms, which is less than a frame, and dies away. */
static double elem__lightning_pulse(double age) {
    return elem__smoothstep(0, 0.005, age) * exp(-fmax(age, 0) / 0.07) *
           (1 - elem__smoothstep(0.1, ELEM__LIGHTNING_FLASH, age));
}

ELEM__PRIVATE double elem__lightning_now(const elem_lightning *lightning,
                                         elem__lightning_strike *strike) {
    double time = lightning->effect.el->time, sum = 0;
    *strike = elem__lightning_in_slot(lightning, floor(time / ELEM__LIGHTNING_SLOT));
    for (int flash = 0; flash < strike->flashes; flash++)
        sum += fmin(strike->flashes - flash, 1) * (flash ? 0.7 : 1) *
               elem__lightning_pulse(time - strike->time - flash * strike->gap);
    return sum * strike->strength * lightning->params.brightness;
}

static elem_result elem__lightning_query_check(elem__env *env, double from, double to,
                                               const elem_strike *strikes, size_t capacity) {
    ELEM__TRY(elem__check_number(env, "from", from, -1e12, 1e12));
    ELEM__TRY(elem__check_number(env, "to", to, -1e12, 1e12));
    if (to - from > ELEM_MAX_STRIKE_SPAN)
        return ELEM__FAIL(env, ELEM_ERROR_LIMIT, "to - from is past the limit of %d seconds",
                          ELEM_MAX_STRIKE_SPAN);
    return elem__check_array(env, "strikes", strikes, capacity, capacity);
}

ELEM_API size_t elem_lightning_strikes(elem_lightning *lightning, double from, double to,
                                       elem_strike *strikes, size_t capacity) {
    if (!lightning) {
        elem__log_null(__func__, "lightning");
        return 0;
    }
    elem_context *el = lightning->effect.el;
    elem__enter(el, __func__);
    elem_result result =
        elem__leave(el, elem__lightning_query_check(&el->env, from, to, strikes, capacity));
    if (result != ELEM_OK || !lightning->effect.enabled)
        return 0;
    size_t count = 0;
    int64_t last = (int64_t)floor(to / ELEM__LIGHTNING_SLOT);
    for (int64_t slot = (int64_t)floor(from / ELEM__LIGHTNING_SLOT);
         slot <= last && count < capacity; slot++) {
        elem__lightning_strike strike = elem__lightning_in_slot(lightning, (double)slot);
        if (strike.strength == 0 || strike.time < from || strike.time >= to)
            continue;
        elem_strike *out = &strikes[count++];
        out->time = strike.time;
        out->strength = (float)strike.strength;
        out->grounded = strike.grounded > 0;
        elem__store(out->position,
                    elem__point_out(&el->axes, out->grounded ? strike.foot : strike.in_cloud));
    }
    return count;
}
