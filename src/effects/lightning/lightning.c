/* Time is cut into slots, each of which may hold one strike. */
#include "effects/lightning/internal.h"

/* In seconds. A strike starts early in its slot, so the nth flashes of two strikes are always more
 * than a second apart, and the last flash has died by the slot's end. */
#define ELEM__LIGHTNING_SLOT 2.0
#define ELEM__LIGHTNING_LATEST 0.7
#define ELEM__LIGHTNING_FLASH 0.3

struct elem_lightning {
    elem__effect effect;
    elem__program program;
    elem_lightning_params params;
    elem__vec center; /* in the whole world */
    uint32_t seed;
    struct elem_gpu_bolt bolt;
};

typedef struct elem__lightning_strike {
    double time, gap, flashes; /* a fraction of a flash is a dimmer one */
    double strength, grounded; /* 0..1; no strike has strength 0 */
    double distance;           /* from the storm's centre */
    elem__vec foot;
    uint32_t seed;
} elem__lightning_strike;

/* Above 0 for a `share` of all lots, and continuous in that share. */
static double elem__lightning_chosen(double lot, double share, double fade) {
    return lot < share ? fmin((share - lot) / fade, 1) : 0;
}

static elem__lightning_strike elem__lightning_in_slot(const elem_lightning *lightning,
                                                      double slot) {
    const elem_lightning_params *params = &lightning->params;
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
    strike.foot = elem__add(lightning->center,
                            elem__scale(elem__v(cos(angle), 0, sin(angle)), strike.distance));
    strike.seed = elem__hash(state + 1);
    return strike;
}

/* Rises in 5 ms, which is less than a frame, and dies away. */
static double elem__lightning_pulse(double age) {
    return elem__smoothstep(0, 0.005, age) * exp(-fmax(age, 0) / 0.07) *
           (1 - elem__smoothstep(0.1, ELEM__LIGHTNING_FLASH, age));
}

/* The strike of the clock's slot. Returns its brightness now, about 1 at a peak. */
static double elem__lightning_now(const elem_lightning *lightning, elem__lightning_strike *strike) {
    double time = lightning->effect.el->time, sum = 0;
    *strike = elem__lightning_in_slot(lightning, floor(time / ELEM__LIGHTNING_SLOT));
    for (int flash = 0; flash < strike->flashes; flash++)
        sum += fmin(strike->flashes - flash, 1) * (flash ? 0.7 : 1) *
               elem__lightning_pulse(time - strike->time - flash * strike->gap);
    return sum * strike->strength * lightning->params.brightness;
}

static elem__vec elem__lightning_in_cloud(const elem_lightning *lightning,
                                          const elem__lightning_strike *strike) {
    return elem__add(strike->foot, elem__v(0, 1.1 * lightning->params.base_height, 0));
}

static void elem__lightning_light(elem__effect *effect, elem__light *light) {
    const elem_lightning *lightning = (const elem_lightning *)effect;
    elem__lightning_strike strike;
    double brightness = elem__lightning_now(lightning, &strike), away = strike.distance / 4000;
    light->flash =
        elem__scale(elem__load(lightning->params.color),
                    brightness * elem__mix(0.25, 0.45, strike.grounded) / (1 + away * away));
    light->flash_at = elem__lightning_in_cloud(lightning, &strike);
}

static elem_result elem__lightning_draw(elem__effect *effect) {
    elem_lightning *lightning = (elem_lightning *)effect;
    elem_context *el = effect->el;
    elem__lightning_strike strike;
    double brightness = elem__lightning_now(lightning, &strike);
    if (brightness * strike.grounded <= 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_VEIL);
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_IN_FRONT);
    raster.clamps_depth = raster.clips = 1;
    ELEM__TRY(elem__raster_begin(el, &raster));
    struct elem_gpu_bolt *bolt = &lightning->bolt;
    elem__lightning_grow(bolt, strike.seed);
    elem__store4(bolt->foot, elem__sub(strike.foot, el->camera.eye), lightning->params.base_height);
    /* Later flashes follow the trunk alone. */
    elem__store4(bolt->color,
                 elem__scale(elem__load(lightning->params.color), brightness * strike.grounded),
                 exp(-(el->time - strike.time) / 0.08));
    elem__use(el, &lightning->program);
    elem__uniforms(el->gpu, bolt, sizeof *bolt);
    elem__draw_strips(el->gpu, 4, ELEM_GPU_BOLT_CORES + ELEM_GPU_BOLT_GLOWS + ELEM_GPU_BOLT_HALOS);
    return ELEM_OK;
}

static const elem__effect_class elem__lightning_class = ELEM__CLASS("lightning", SINGLE);

static elem_result elem__lightning_init(elem__effect *effect, const void *desc) {
    effect->draw[ELEM__STAGE_FAR] = elem__lightning_draw;
    effect->light[ELEM__LIGHT_FLASH] = elem__lightning_light;
    elem_lightning *lightning = (elem_lightning *)effect;
    lightning->seed = desc ? ((const elem_lightning_desc *)desc)->seed : 0;
    lightning->params = elem_lightning_defaults();
    lightning->center = effect->el->axes.origin;
    return elem__program_make(&effect->owner, &lightning->program, "effects/lightning/draw.vert",
                              "effects/lightning/draw.frag", NULL);
}

static elem_result elem__lightning_update(elem_lightning *lightning,
                                          const elem_lightning_params *params) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_lightning_params, rate, 0, 60 / ELEM__LIGHTNING_SLOT),
        ELEM__FIELD(elem_lightning_params, center, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_lightning_params, least_distance, 0, 1e5),
        ELEM__FIELD(elem_lightning_params, most_distance, 0, 1e5),
        ELEM__FIELD(elem_lightning_params, base_height, 1, 20000),
        ELEM__FIELD(elem_lightning_params, ground_share, 0, 1),
        ELEM__FIELD(elem_lightning_params, flashes, 1, 8),
        ELEM__FIELD(elem_lightning_params, brightness, 0, 100),
        ELEM__FIELD(elem_lightning_params, color, 0, 1)};
    elem_context *el = lightning->effect.el;
    ELEM__TRY(
        elem__check_fields(&el->env, "params", ELEM__ALONE, params, fields, ELEM__COUNT(fields)));
    if (params->least_distance > params->most_distance)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "params.least_distance is past params.most_distance");
    elem__vec center = elem__point_in(&el->axes, elem__load(params->center));
    if (elem__length(elem__sub(center, lightning->center)) > 0 ||
        memcmp(params, &lightning->params, sizeof *params) != 0) /* NOLINT: same bits */
        elem__changed(el);
    lightning->params = *params;
    lightning->center = center;
    return ELEM_OK;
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
    elem_result result = elem__lightning_query_check(&el->env, from, to, strikes, capacity);
    if (elem__leave(el, result) != ELEM_OK || !lightning->effect.enabled)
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
                    elem__point_out(&el->axes, out->grounded
                                                   ? strike.foot
                                                   : elem__lightning_in_cloud(lightning, &strike)));
    }
    return count;
}

ELEM_API elem_lightning_params elem_lightning_defaults(void) {
    elem_lightning_params params = {10, {0, 0, 0}, 600, 3000, 1200, 0.6f, 3, 1, {0.72f, 0.74f, 1}};
    return params;
}

ELEM_API elem_lightning *elem_lightning_create(elem_context *el, const elem_lightning_desc *desc) {
    return (elem_lightning *)elem__effect_create(
        el, __func__, &elem__lightning_class, sizeof(elem_lightning), elem__lightning_init, desc);
}

ELEM_API elem_result elem_lightning_update(elem_lightning *lightning,
                                           const elem_lightning_params *params) {
    ELEM__REQUIRE(lightning);
    elem_context *el = lightning->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__lightning_update(lightning, params));
}

ELEM_API elem_lightning_params elem_lightning_get_params(const elem_lightning *lightning) {
    return lightning ? lightning->params : elem_lightning_defaults();
}

ELEM_API elem_result elem_lightning_draw(elem_lightning *lightning, const elem_view *view) {
    return elem__effect_draw(lightning, __func__, view);
}

ELEM_API void elem_lightning_destroy(elem_lightning *lightning) {
    elem__effect_destroy(lightning);
}
