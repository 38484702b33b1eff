/* The host's jets, to sources. */
#include "effects/fire/internal.h"

static const elem__field elem__jet_fields[] = {
    ELEM__PARAM(elem_jet, burn, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_jet, color, NUMBER, 0, 100, ELEM__FIRE_COLOR),
    ELEM__PARAM(elem_jet, sparks, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_jet, smoke, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_jet, direction, DIRECTION, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_jet, length, LENGTH, 0, ELEM__FAR, 6),
    ELEM__PARAM(elem_jet, stop_point, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_jet, stop_normal, DIRECTION, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_jet, velocity, VECTOR, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_jet, smoke_color, NUMBER, 0, 1, 0.09f, 0.085f, 0.085f),
    ELEM__PARAM(elem_jet, birth, DOUBLE, -ELEM__EVER, ELEM__EVER, ELEM_LONG_AGO),
    ELEM__PARAM(elem_jet, end, DOUBLE, -ELEM__EVER, ELEM__EVER, ELEM_NEVER)};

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
    if (el)
        jet.length = (float)(jet.length / el->axes.meters);
    return jet;
}

static elem_result elem__jet_check(elem__env *env, const elem_jet *jet, size_t index) {
    ELEM__TRY(elem__check_fields(env, "jets", index, jet, ELEM__TABLE(elem__jet_fields)));
    ELEM__TRY(elem__sweep_check(env, "jets", index, &jet->sweep));
    return elem__hearth_check_light(env, "jets", index, &jet->light);
}

static void elem__jet_describe(const elem__axes *axes, const elem_jet *jet, elem__fire_jet *kept) {
    elem__sweep *sweep = &kept->sweep;
    elem__fire_source *source = &kept->source;
    *sweep = elem__sweep_in(axes, &jet->sweep);
    kept->direction = elem__normalize(elem__direction_in(axes, elem__load(jet->direction)));
    if (elem__length(kept->direction) > 0) {
        sweep->reach_far = jet->length * axes->meters;
        sweep->drop = 0;
    }
    sweep->reach_far = elem__clamp(sweep->reach_far, 1e-3, 1e4);
    sweep->reach_near = fmin(sweep->reach_near, 0.99 * sweep->reach_far);
    sweep->drop = fmin(sweep->drop, 1e4);
    elem__vec normal = elem__normalize(elem__direction_in(axes, elem__load(jet->stop_normal)));
    double distance = elem__dot(
        normal, elem__sub(sweep->mouth, elem__point_in(axes, elem__load(jet->stop_point))));
    kept->stop_normal = elem__scale(normal, distance < 0 ? -1 : 1);
    kept->stop_distance = fabs(distance);

    double spread = elem__clamp(0.5 * ELEM_GPU_SWEEP_WIDENING * sweep->flame_width, 0.01, 0.6);
    double radius = spread * sweep->reach_far;
    source->base = sweep->mouth;
    source->velocity = elem__vector_in(axes, elem__load(jet->velocity));
    source->size = 1.5 * radius;
    source->reach = 1.2 * sweep->reach_far + sweep->drop + 3 * radius;
    memcpy(source->color, jet->color, sizeof jet->color);
    memcpy(source->smoke_color, jet->smoke_color, sizeof jet->smoke_color);
    source->radius = (float)radius;
    source->burn = source->heat = jet->burn;
    source->lean = 1;
    source->sparks = jet->sparks;
    source->smoke = jet->smoke;
    source->seed = elem__hash(jet->seed);
    source->beats = elem__hearth_beats(sweep->reach_far / 30);
    elem__fire_set_life(source, jet->birth, jet->end);
    double area = 0.35 * radius * sweep->reach_far * jet->burn * jet->burn;
    source->lamp =
        elem__hearth_lamp(axes, &jet->light, elem__fire_light(jet->color, area), radius, jet->seed);
    source->lamp.hertz = source->beats / ELEM_GPU_HEARTH_LOOP;
    source->lamp.flicker = 0.25;
}

static elem_result elem__fire_update_jets(elem_fire *fire, const elem_jet *jets, size_t count) {
    elem_context *el = fire->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "jets", jets, count, ELEM_MAX_JETS));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__jet_check(&el->env, &jets[i], i));
    ELEM__TRY(ELEM__RESERVE(&fire->effect.owner.memory, fire->jets, fire->jet_room, count,
                            fire->jet_count));
    size_t lit = 0;
    int changed = 0;
    for (size_t i = 0; i < count; i++) {
        if (!jets[i].sweep.enabled || jets[i].burn <= 0)
            continue;
        elem__fire_jet kept;
        memset(&kept, 0, sizeof kept);
        elem__jet_describe(&el->axes, &jets[i], &kept);
        changed |= elem__fire_keep(&fire->jets[lit++], &kept, sizeof kept);
    }
    if (changed || lit != fire->jet_count)
        elem__changed(el);
    fire->jet_count = lit;
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_update_jets(elem_fire *fire, const elem_jet *jets, size_t count) {
    ELEM__REQUIRE(fire);
    elem_context *el = fire->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_update_jets(fire, jets, count));
}
