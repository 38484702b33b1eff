/* A jet as the clock has it: its flame, its splash, its smoke, its sparks and its lamps. */
#include "effects/fire/internal.h"

/* The seconds that gas takes from the mouth to the end. */
static double elem__jet_travel(const elem__fire_jet *jet) {
    return 0.12 * sqrt(jet->sweep.reach_far);
}

/* The share of its reach that the front has come, and the same for the tail once it is shut off. */
static double elem__jet_front(const elem__fire_jet *jet, double time) {
    return jet->source.burn * elem__clamp((time - jet->source.birth) / elem__jet_travel(jet), 0, 1);
}

static double elem__jet_tail(const elem__fire_jet *jet, double time) {
    return elem__clamp((time - jet->source.end) / elem__jet_travel(jet), 0, 1);
}

static elem__vec elem__jet_axis(const elem__fire_jet *jet, double time) {
    if (elem__length(jet->direction) > 0)
        return jet->direction;
    return elem__sweep_direction(&jet->sweep, elem__sweep_phase(&jet->sweep, time));
}

/* How far it gets along an axis before its plane, in metres. */
static double elem__jet_free_run(const elem__fire_jet *jet, elem__vec axis) {
    double closing = -elem__dot(axis, jet->stop_normal);
    return closing > 1e-6 ? jet->stop_distance / closing : 1e30;
}

/* The point of its axis at `along` (0..1) of how far it gets, from the mouth. */
static elem__vec elem__jet_point(const elem__fire_jet *jet, elem__vec axis, double along) {
    const elem__sweep *sweep = &jet->sweep;
    double reach = along * fmin(jet->source.burn * sweep->reach_far, elem__jet_free_run(jet, axis));
    double aloft = fmax(1 - reach / (ELEM_GPU_FIRE_LANDING * sweep->reach_near + 1e-3), 0);
    return elem__add(elem__scale(axis, reach), elem__v(0, sweep->drop * (aloft * aloft - 1), 0));
}

static void elem__jet_plane(const elem__fire_jet *jet, elem__vec mouth, float plane[4]) {
    if (elem__length(jet->stop_normal) > 0)
        elem__store4(plane, jet->stop_normal,
                     jet->stop_distance - elem__dot(jet->stop_normal, mouth));
}

static void elem__jet_show_flame(elem_fire *fire, const elem__fire_jet *jet, elem__vec mouth) {
    const elem__fire_source *source = &jet->source;
    const elem__sweep *sweep = &jet->sweep;
    double time = fire->effect.el->time, front = elem__jet_front(jet, time);
    int aimed = elem__length(jet->direction) > 0;
    if (front <= 0 || elem__jet_tail(jet, time) >= 1)
        return;
    elem__vec ahead = elem__jet_axis(jet, time), foot = mouth, hull[8];
    elem__vec axes[3] = {elem__v(ahead.z, 0, -ahead.x), elem__v(0, 1, 0), ahead};
    if (aimed)
        elem__fire_across(ahead, &axes[1], &axes[0]);
    foot.y -= sweep->drop;
    for (int end = 0; end < 2; end++) { /* a disc around each end of its box */
        elem__vec *disc = &hull[end ? 4 : 0];
        double radius = source->radius * (end ? 1.15 * front + 0.025 : 0.025);
        double top =
            aimed ? 0 : ELEM_GPU_FIRE_JET_TALL * radius + sweep->drop * (end ? 1 - front : 1);
        disc[0] = elem__add(
            foot, elem__scale(ahead, end * ELEM_GPU_FIRE_JET_LONG * front * sweep->reach_far));
        disc[0].y += top / 2;
        disc[1] = elem__scale(axes[0], ELEM_GPU_FIRE_JET_WIDE * radius);
        disc[2] = elem__scale(axes[1], aimed ? ELEM_GPU_FIRE_JET_WIDE * radius : 0.6 * top);
        disc[3] = elem__v(0, 0, 0);
    }
    struct elem_gpu_fire_body *body =
        elem__fire_add(fire, source, ELEM_GPU_FIRE_JET, foot, axes, hull, 2);
    if (!body)
        return;
    elem__jet_plane(jet, mouth, body->plane);
    elem__set4(body->shape, source->radius, sweep->reach_near, sweep->reach_far, sweep->drop);
    elem__set4(body->flow, elem__fire_phase(fire, source, 0.125),
               elem__fire_phase(fire, source, 0.39), elem__fire_phase(fire, source, 0.6), 0);
    elem__set4(body->more, aimed, 1.5 * elem__jet_tail(jet, time), 0, 0);
    body->radius = source->radius;
    body->heat = (float)fmax(front, 1e-4);
    body->opacity = (float)elem__smoothstep(0, 0.1, front);
}

/* Where it meets its plane, flames spread along that. */
static void elem__jet_show_splash(elem_fire *fire, const elem__fire_jet *jet, elem__vec mouth) {
    const elem__fire_source *source = &jet->source;
    double time = fire->effect.el->time;
    elem__vec axis = elem__jet_axis(jet, time), x, z;
    double share = elem__jet_free_run(jet, axis) / (source->burn * jet->sweep.reach_far);
    if (share >= 1)
        return;
    elem__vec hit = elem__add(mouth, elem__jet_point(jet, axis, 1));
    elem__vec glance =
        elem__sub(axis, elem__scale(jet->stop_normal, elem__dot(axis, jet->stop_normal)));
    double size = source->radius * source->burn * (0.45 + 0.4 * share);
    elem__fire_across(jet->stop_normal, &x, &z);
    for (int i = 0; i < 24; i += fire->effort.thinning) {
        elem__fire_turn turn = elem__fire_take_turn(fire, source, 1.4, i, 24);
        double shed = time - turn.seconds - share * elem__jet_travel(jet), age = turn.age;
        if (shed < source->birth || shed > source->end)
            continue;
        double angle = 2.39996 * i + turn.dice[0], out = 2.3 * size * age * (1.5 - 0.5 * age);
        elem__vec away =
            elem__add(elem__add(elem__scale(x, cos(angle)), elem__scale(z, sin(angle))), glance);
        elem__fire_puff puff;
        memset(&puff, 0, sizeof puff);
        puff.radius = size * (0.8 + 0.6 * age) * (0.8 + 0.4 * turn.dice[1]);
        puff.center = elem__add(hit, elem__scale(away, out * (1.2 - 0.7 * share)));
        puff.center = elem__add(puff.center, elem__scale(jet->stop_normal, 0.2 * puff.radius));
        puff.center.y += 0.9 * size * age * age;
        puff.axis = jet->stop_normal;
        puff.stretch = -0.3;
        puff.grain = elem__v(turn.dice[2], turn.dice[3] - 0.4 * age, turn.dice[4]);
        puff.albedo = elem__load(source->smoke_color);
        puff.heat = (1.05 - 0.3 * share) * (1 - 0.7 * age);
        puff.softness = 0.3;
        puff.fineness = -0.3;
        puff.opacity = 12 * elem__smoothstep(0, 0.1, age) * (1 - age) * (1 - age) *
                       elem__smoothstep(0, 0.3, 1 - share);
        struct elem_gpu_fire_body *body =
            elem__fire_add_puff(fire, source, ELEM_GPU_FIRE_BILLOW, &puff);
        if (body)
            elem__jet_plane(jet, mouth, body->plane);
    }
}

static void elem__jet_show_smoke(elem_fire *fire, const elem__fire_jet *jet, elem__vec mouth) {
    const elem__fire_source *source = &jet->source;
    double time = fire->effect.el->time, stopped = fmax(time - source->end, 0);
    int count = elem__length(source->velocity) > 0 ? 48 : 16; /* a rocket draws its smoke out */
    for (int i = 0; i < count; i += fire->effort.thinning) {
        elem__fire_turn turn = elem__fire_take_turn(fire, source, ELEM_GPU_FIRE_LIFE, i, count);
        double age = turn.age, along = fmin(elem__mix(0.35, 0.95, turn.dice[7]) + 0.15 * age, 1);
        elem__fire_puff puff;
        memset(&puff, 0, sizeof puff);
        puff.radius = elem__mix(source->radius, 0.85 * source->size, age) * (0.3 + 0.4 * along);
        puff.center = elem__jet_point(jet, elem__jet_axis(jet, time - turn.seconds), along);
        puff.center = elem__sub(elem__add(mouth, puff.center),
                                elem__scale(source->velocity, turn.seconds - stopped));
        puff.center.y += 0.36 * ELEM_GPU_FIRE_RISE * source->size * age + 0.55 * puff.radius;
        puff.radius *= 1 + age * fmin(0.2 * elem__length(source->velocity), 3);
        puff.axis = source->velocity;
        puff.stretch = elem__length(source->velocity) * source->lasts / (count * puff.radius);
        puff.fineness = 1.25;
        puff.opacity = 1.3 * source->burn * elem__smoothstep(0, 0.15, age);
        size_t before = fire->view.body_count;
        elem__fire_add_wisp(fire, source, &turn, &puff);
        if (fire->view.body_count > before)
            elem__jet_plane(jet, mouth, fire->view.bodies[before].plane);
    }
}

ELEM__PRIVATE void elem__jet_show(elem_fire *fire, const elem__fire_jet *jet) {
    const elem__fire_source *source = &jet->source;
    const elem_context *el = fire->effect.el;
    elem__vec mouth = elem__sub(source->base, el->camera.eye);
    elem__jet_show_flame(fire, jet, mouth);
    elem__jet_show_splash(fire, jet, mouth);
    if (source->smoke > 0)
        elem__jet_show_smoke(fire, jet, mouth);
    struct elem_gpu_fire_emitter *sparks = elem__fire_add_sparks(
        fire, source, ELEM_GPU_FIRE_JET, ELEM_GPU_FIRE_JET_SPARKS * source->sparks * source->burn);
    if (!sparks)
        return;
    elem__jet_plane(jet, mouth, sparks->plane);
    elem__store(sparks->axis, source->velocity);
    elem__set4(sparks->shape, source->radius, jet->sweep.reach_near, jet->sweep.reach_far,
               jet->sweep.drop);
    for (int i = 0; i < ELEM_GPU_FIRE_PATH; i++) {
        elem__vec axis = elem__jet_axis(jet, el->time - i * (double)sparks->path_step);
        elem__store4(sparks->path[i], axis,
                     fmin(source->burn * jet->sweep.reach_far, elem__jet_free_run(jet, axis)));
    }
}

/* Three lamps along it share its light. */
ELEM__PRIVATE void elem__jet_offer_lamps(const elem_fire *fire, const elem__fire_jet *jet) {
    static const double places[3] = {0.14, 0.42, 0.75}, shares[3] = {0.12, 0.38, 0.5};
    elem_context *el = fire->effect.el;
    double alive =
        elem__jet_front(jet, el->time) / jet->source.burn * (1 - elem__jet_tail(jet, el->time));
    if (jet->source.lamp.range <= 0 || alive <= 0)
        return;
    elem__vec axis = elem__jet_axis(jet, el->time);
    for (int i = 0; i < 3; i++) {
        elem__lamp lamp = jet->source.lamp;
        lamp.position = elem__add(jet->source.base, elem__jet_point(jet, axis, places[i]));
        lamp.radius *= 0.6 + 2 * places[i] * jet->source.burn;
        lamp.position.y += elem__length(jet->direction) > 0 ? 0 : lamp.radius;
        lamp.color = elem__scale(lamp.color, shares[i] * alive);
        lamp.range *= 0.6 * sqrt(shares[i]);
        lamp.warmth = 1.5 * lamp.radius;
        lamp.seed += (uint32_t)i;
        elem__lamp_offer(el, &lamp);
    }
}
