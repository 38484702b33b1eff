/* The host's jets, to records and lamps. */
#include "effects/fire/internal.h"

static const elem__field elem__jet_fields[] = {
    ELEM__PARAM(elem_jet, burn, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_jet, color, NUMBER, 0, 100, ELEM__FIRE_COLOR),
    ELEM__PARAM(elem_jet, sparks, NUMBER, 0, 8, 1), ELEM__PARAM(elem_jet, smoke, NUMBER, 0, 8, 1)};

ELEM_API elem_jet elem_jet_defaults(void) {
    elem_jet jet;
    elem__fields_default(&jet, sizeof jet, ELEM__TABLE(elem__jet_fields));
    jet.sweep = elem_sweep_defaults();
    jet.light = elem__hearth_light_defaults();
    return jet;
}

ELEM_API elem_jet elem_jet_at(const elem_context *el, const float position[3]) {
    elem_jet jet = elem_jet_defaults();
    elem__sweep_place(el, __func__, position, &jet.sweep);
    return jet;
}

static elem_result elem__jet_check(elem__env *env, const elem_jet *jet, size_t index) {
    ELEM__TRY(elem__check_fields(env, "jets", index, jet, ELEM__TABLE(elem__jet_fields)));
    ELEM__TRY(elem__sweep_check(env, "jets", index, &jet->sweep));
    return elem__hearth_check_light(env, "jets", index, &jet->light);
}

static void elem__jet_describe(const elem__axes *axes, const elem_jet *jet,
                               struct elem_gpu_fire *gpu, elem__fire_jet *kept) {
    elem__sweep *sweep = &kept->sweep;
    elem__fire_outline *outline = &kept->whole.outline;
    *sweep = elem__sweep_in(axes, &jet->sweep);
    sweep->reach_far = elem__clamp(sweep->reach_far, 1e-3, 1e4);
    sweep->reach_near = fmin(sweep->reach_near, 0.99 * sweep->reach_far);
    sweep->drop = fmin(sweep->drop, 1e4);
    double spread = elem__clamp(0.5 * ELEM_GPU_SWEEP_WIDENING * sweep->flame_width, 0.01, 0.6);
    double radius = spread * sweep->reach_far;
    kept->burn = jet->burn;
    outline->base = sweep->mouth;
    outline->size = 1.5 * radius;
    outline->reach = 1.2 * sweep->reach_far + sweep->drop + 2 * radius;
    gpu->kind = ELEM_GPU_FIRE_JET;
    gpu->radius = (float)radius;
    gpu->turbulence = gpu->lean = 1;
    elem__store(gpu->color, elem__load(jet->color));
    gpu->burn = gpu->heat = jet->burn;
    gpu->smoke = jet->smoke;
    gpu->seed = elem__hash(jet->seed);
    gpu->beats = elem__hearth_beats(sweep->reach_far / 30);
    elem__fire_finish_record(gpu, outline, jet->sparks * ELEM_GPU_FIRE_JET_SPARKS);
    double area = 0.35 * radius * sweep->reach_far * kept->burn * kept->burn;
    kept->whole.lamp =
        elem__hearth_lamp(axes, &jet->light, elem__fire_light(jet->color, area), radius, jet->seed);
    kept->whole.lamp.hertz = gpu->beats / ELEM_GPU_HEARTH_LOOP;
    kept->whole.lamp.flicker = 0.25;
}

/* Points a jet as the clock now has it, and keeps it. */
static void elem__jet_put(elem_fire *fire, size_t index, struct elem_gpu_fire *gpu,
                          elem__fire_jet *kept) {
    const elem__sweep *sweep = &kept->sweep;
    double time = fire->effect.el->time;
    if (sweep->enabled) {
        elem__sweep_store(&gpu->sweep, sweep, time);
        kept->whole.outline.middle =
            elem__scale(elem__sweep_direction(sweep, elem__sweep_phase(sweep, time)),
                        sweep->reach_far * kept->burn / 2);
    }
    elem__hearth_put(&fire->jets, index, gpu, kept);
}

ELEM__PRIVATE void elem__fire_jets_turn(elem_fire *fire) {
    for (size_t i = 0; i < fire->jets.count; i++) {
        struct elem_gpu_fire gpu;
        elem__fire_jet kept;
        memcpy(&gpu, fire->jets.records + i * sizeof gpu, sizeof gpu);
        memcpy(&kept, fire->jets.extras + i * sizeof kept, sizeof kept);
        elem__jet_put(fire, i, &gpu, &kept);
    }
    elem__hearth_commit(fire->effect.el, &fire->jets, fire->jets.count);
}

/* Three lamps along each jet share its light. */
ELEM__PRIVATE void elem__fire_jets_offer_lamps(const elem_fire *fire) {
    static const double places[3] = {0.14, 0.42, 0.75}, shares[3] = {0.12, 0.38, 0.5};
    elem_context *el = fire->effect.el;
    const elem__fire_jet *jet = (const elem__fire_jet *)(const void *)fire->jets.extras;
    for (size_t n = 0; n < fire->jets.count; n++, jet++) {
        const elem__sweep *sweep = &jet->sweep;
        if (jet->whole.lamp.range <= 0)
            continue;
        elem__vec axis = elem__sweep_direction(sweep, elem__sweep_phase(sweep, el->time));
        for (int i = 0; i < 3; i++) {
            elem__lamp lamp = jet->whole.lamp;
            double along = places[i] * jet->burn, reach = along * sweep->reach_far;
            double aloft = fmax(1 - reach / (ELEM_GPU_FIRE_LANDING * sweep->reach_near + 1e-3), 0);
            lamp.position = elem__add(sweep->mouth, elem__scale(axis, reach));
            lamp.radius *= 0.6 + 2 * along;
            lamp.position.y += lamp.radius - sweep->drop * (1 - aloft * aloft);
            lamp.color = elem__scale(lamp.color, shares[i]);
            lamp.range *= 0.6 * sqrt(shares[i]);
            lamp.warmth = 1.5 * lamp.radius;
            lamp.seed += (uint32_t)i;
            elem__lamp_offer(el, &lamp);
        }
    }
}

static elem_result elem__fire_update_jets(elem_fire *fire, const elem_jet *jets, size_t count) {
    elem_context *el = fire->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "jets", jets, count, ELEM_MAX_JETS));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__jet_check(&el->env, &jets[i], i));
    ELEM__TRY(elem__hearth_reserve(&fire->effect.owner, &fire->jets, count));
    ELEM__TRY(elem__fire_order_reserve(fire, count + fire->flames.count));
    for (size_t i = 0; i < count; i++) {
        struct elem_gpu_fire gpu;
        elem__fire_jet kept;
        memset(&gpu, 0, sizeof gpu);
        memset(&kept, 0, sizeof kept);
        if (jets[i].sweep.enabled)
            elem__jet_describe(&el->axes, &jets[i], &gpu, &kept);
        elem__jet_put(fire, i, &gpu, &kept);
    }
    if (elem__hearth_commit(el, &fire->jets, count))
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_update_jets(elem_fire *fire, const elem_jet *jets, size_t count) {
    ELEM__REQUIRE(fire);
    elem_context *el = fire->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_update_jets(fire, jets, count));
}
