/* A blast as the clock has it: a cloud of billows, a stem, a ring of dust, sparks and a lamp. The
 * cloud is a buoyant vortex ring, whose times scale with sqrt(radius / g). The other numbers were
 * chosen by eye. */
#include "effects/fire/internal.h"

/* A blast, or one of its billows, at an age. Lengths are in the blast's radii. */
typedef struct elem__blast_state {
    double seconds, swell, rise;
    double faded;  /* 0..1 of its smoke's life */
    elem__vec low; /* where it started, in relative space, as the wind has carried that */
} elem__blast_state;

static elem__blast_state elem__blast_at_age(const elem_fire *fire, const elem__fire_blast *blast,
                                            double seconds) {
    const elem_context *el = fire->effect.el;
    const elem_blast *given = &blast->given;
    elem__blast_state state;
    double pace = sqrt(9.81 / blast->source.radius), t = seconds * pace;
    double buoyancy = elem__clamp(given->burn_time * pace / 2.4, 0.02, 1);
    state.seconds = seconds;
    state.swell = 1 - (given->pour_time > 0 ? 0.92 : 0.68) * exp(-2 * seconds / given->swell_time);
    state.rise = buoyancy * 0.55 * t * t / ((t + 0.7) * (1 + 0.09 * t));
    state.faded = fmin(seconds / given->smoke_time, 1);
    state.low = elem__add(
        elem__sub(blast->source.base, el->camera.eye),
        elem__scale(fire->view.wind, (0.15 + 0.45 * buoyancy) * seconds * seconds / (seconds + 1)));
    return state;
}

/* Gives a billow its heat and its smoke, and adds it. It burns for `share` of the burn_time. */
static void elem__blast_add(elem_fire *fire, const elem__fire_blast *blast,
                            const elem__blast_state *state, const double dice[8], double share,
                            elem__fire_puff *puff) {
    const elem_blast *given = &blast->given;
    double left = 1 - state->faded, burnt = state->seconds / (share * given->burn_time + 1e-9);
    if (given->burn_time > 0 && burnt < 1)
        puff->heat = (1 - burnt * (0.55 + 0.45 * burnt)) *
                     (0.8 + 0.4 * exp(-2.5 * state->seconds / given->swell_time));
    puff->opacity *=
        elem__mix(13 * given->smoke * left * left * left, 22, elem__smoothstep(0, 0.5, puff->heat));
    puff->heat *= 1 + 0.35 * given->focus;
    puff->softness = 0.07 + 0.5 * state->faded + 0.2 * given->focus;
    puff->albedo = elem__load(given->smoke_color);
    double churn = 0.12 * state->swell + 0.3 * sqrt(state->faded);
    puff->grain = elem__v(dice[4], dice[5] + churn, dice[6] + 0.5 * churn);
    puff->radius *= blast->source.radius;
    puff->center = elem__add(state->low, elem__scale(puff->center, blast->source.radius));
    elem__fire_add_puff(fire, &blast->source, ELEM_GPU_FIRE_BILLOW, puff);
}

/* The first billow is the core. Of the rest, every third is a finger that is thrown farther. */
static void elem__blast_show_billow(elem_fire *fire, const elem__fire_blast *blast, double age,
                                    int number, int count) {
    const elem_blast *given = &blast->given;
    double dice[8], order = (number + 0.5) / count,
                    delay = (double)given->pour_time * number / count;
    if (age < delay)
        return;
    elem__blast_state state = elem__blast_at_age(fire, blast, age - delay);
    elem__fire_dice(blast->source.seed + 2 * (uint32_t)number, dice);
    int finger = number % 3 == 2 && given->pour_time <= 0;
    double high =
        elem__mix(1, given->dust > 0 ? -0.15 : -1, given->pour_time > 0 ? sqrt(dice[7]) : order);
    double angle = 2.39996 * number + dice[0] + 6 * elem__unit(blast->source.seed);
    double thrown = number == 0 ? 0 : finger ? 0.85 + 0.25 * dice[1] : 0.5 + 0.2 * dice[1];
    double size = number == 0 ? 1 : finger ? 0.3 + 0.15 * dice[2] : 0.5 + 0.3 * dice[2];
    elem__vec axis = elem__load(given->direction), x, z;
    elem__fire_across(axis, &x, &z);
    elem__vec side = elem__add(elem__scale(x, cos(angle)), elem__scale(z, sin(angle)));
    /* It rolls about the ring's core: up the middle, and down the outside. */
    double rise = state.rise * (finger ? 0.95 : 1), roll = 0.45 * rise;
    double out = 0.9 * thrown * sqrt(1 - high * high) - 0.4, up = 1.15 * thrown * high - 0.2;
    double rolled = number == 0 ? 0 : roll, c = cos(rolled), s = sin(rolled);
    double grown = state.swell * (1 + 0.14 * rise + 0.35 * state.faded);
    elem__vec ball = elem__add(elem__scale(side, 0.4 + c * out + s * up),
                               elem__scale(axis, 0.2 + c * up - s * out));
    elem__vec shot = elem__add(elem__scale(axis, 0.3 + 2.7 * order), elem__scale(ball, 0.25));
    elem__fire_puff puff;
    memset(&puff, 0, sizeof puff);
    puff.center = elem__scale(elem__lerp(ball, shot, given->focus), grown);
    puff.center.y += rise + 0.45 * high * fmin(rise, 1) * (1 - state.faded);
    puff.radius = grown * elem__mix(size, 0.25 + 2.2 * order * (1 - order) * size, given->focus);
    puff.outward = elem__scale(ball, 1 / fmax(elem__length(ball), 0.7));
    puff.axis = given->focus > 0.5f ? axis : elem__cross(side, axis);
    puff.stretch = given->focus > 0.5f ? given->focus : 0;
    puff.fineness = finger ? -0.3 : number == 0 ? 0.2 : 0;
    puff.turn = roll;
    puff.opacity = finger ? (1 - state.faded) * (1 - state.faded) : 1;
    elem__blast_add(fire, blast, &state, dice,
                    finger        ? 0.8
                    : number == 0 ? 1.2
                                  : 0.8 + 0.35 * dice[3],
                    &puff);
}

/* What the rising cloud draws up behind it. */
static void elem__blast_show_stem(elem_fire *fire, const elem__fire_blast *blast, double age) {
    elem__blast_state state = elem__blast_at_age(fire, blast, age);
    elem__vec start = elem__sub(blast->source.base, fire->effect.el->camera.eye), end = state.low;
    for (int i = 0; i < 5; i++) {
        double dice[8], share = 0.06 + 0.19 * i;
        elem__fire_dice(blast->source.seed + 100 + 2 * (uint32_t)i, dice);
        elem__fire_puff puff;
        memset(&puff, 0, sizeof puff);
        state.low = elem__lerp(start, end, share + 0.1);
        puff.center =
            elem__v(0.25 * (dice[0] - 0.5), share * (state.rise + 0.2), 0.25 * (dice[1] - 0.5));
        puff.radius = state.swell * (0.42 + 0.15 * dice[2] + 0.3 * state.faded);
        puff.stretch = 0.18 * state.rise;
        puff.opacity = elem__smoothstep(0.05, 0.4, state.rise) * (1 - state.faded) * (0.5 + share);
        elem__blast_add(fire, blast, &state, dice, 1.15 - 0.4 * share, &puff);
    }
}

static void elem__blast_show_dust(elem_fire *fire, const elem__fire_blast *blast, double age) {
    const elem_blast *given = &blast->given;
    double radius = blast->source.radius, faded = age / (0.6 * given->smoke_time);
    double spread =
        1 - 0.5 * exp(-age / given->swell_time) - 0.4 * exp(-0.2 * age / given->swell_time);
    int count = 14 / fire->effort.thinning;
    elem__vec normal = elem__load(given->direction), x, z;
    elem__vec base = elem__sub(blast->source.base, fire->effect.el->camera.eye);
    elem__vec carried = elem__scale(fire->view.wind, 0.3 * age * faded);
    elem__fire_across(normal, &x, &z);
    for (int i = 0; i < count && faded < 1; i++) {
        double dice[8];
        elem__fire_dice(blast->source.seed + 200 + 2 * (uint32_t)i, dice);
        double angle = 2 * ELEM__PI * (i + 0.7 * dice[0]) / count;
        elem__fire_puff puff;
        memset(&puff, 0, sizeof puff);
        puff.outward = elem__add(elem__scale(x, cos(angle)), elem__scale(z, sin(angle)));
        puff.radius =
            radius * (0.55 + 0.3 * dice[2]) * (spread + 0.5 * faded) * sqrt(fire->effort.thinning);
        puff.center = elem__add(
            elem__scale(puff.outward, radius * (1.6 + 0.5 * dice[1]) * (spread + 0.2 * faded)),
            elem__scale(normal, 0.15 * puff.radius));
        puff.center = elem__add(elem__add(base, carried), puff.center);
        puff.outward = elem__scale(normal, 0.5);
        puff.axis = normal;
        puff.stretch = -0.45 + 0.2 * faded;
        puff.turn = 6 * dice[3];
        puff.grain = elem__v(dice[4], dice[5] - 0.25 * (spread + faded), dice[6]);
        puff.albedo = elem__load(given->dust_color);
        puff.softness = 0.55 + 0.3 * faded;
        puff.fineness = -0.3;
        puff.opacity = 3.5 * given->dust * pow(1 - faded, 3) * fmin(2 * age / given->swell_time, 1);
        elem__fire_add_puff(fire, &blast->source, ELEM_GPU_FIRE_BILLOW, &puff);
    }
}

ELEM__PRIVATE void elem__blast_show(elem_fire *fire, const elem__fire_blast *blast) {
    const elem_blast *given = &blast->given;
    const elem__fire_source *source = &blast->source;
    double age = fire->effect.el->time - source->birth;
    int count = (given->pour_time > 0 ? 36 : 21) * 2 / (1 + fire->effort.thinning);
    if (given->focus > 0.5f)
        count = 6;
    for (int i = 0; i < count; i++)
        elem__blast_show_billow(fire, blast, age, i, count);
    if (given->dust > 0 && given->focus <= 0.5f) {
        elem__blast_show_stem(fire, blast, age);
        elem__blast_show_dust(fire, blast, age);
    }
    if (age > ELEM_GPU_FIRE_EMBER_LIFE * sqrt(source->radius))
        return;
    struct elem_gpu_fire_emitter *sparks = elem__fire_add_sparks(
        fire, source, ELEM_GPU_FIRE_BILLOW, ELEM_GPU_FIRE_BLAST_SPARKS * given->sparks);
    if (!sparks)
        return;
    elem__store(sparks->axis, elem__load(given->direction));
    elem__set4(sparks->shape, source->radius, given->focus, given->dust > 0, 0);
}

/* A flash, and then the glow of the flames. */
ELEM__PRIVATE void elem__blast_offer_lamp(const elem_fire *fire, const elem__fire_blast *blast) {
    const elem_blast *given = &blast->given;
    double age = fire->effect.el->time - blast->source.birth, radius = blast->source.radius;
    if (blast->source.lamp.range <= 0 || age < 0 || age >= given->burn_time + given->pour_time)
        return;
    double left = fmin(1 - (age - given->pour_time) / given->burn_time, 1);
    double flash = exp(-age / given->swell_time), gain = left * (0.75 * flash + 0.25 * left);
    elem__lamp lamp = blast->source.lamp;
    double grey = 0.35 * flash * elem__luminance(lamp.color);
    lamp.color = elem__scale(elem__add(lamp.color, elem__v(0, grey, grey)), gain);
    lamp.position = elem__add(blast->source.base, elem__scale(elem__load(given->direction),
                                                              radius * (0.5 + given->focus)));
    lamp.position.y += radius * elem__blast_at_age(fire, blast, age).rise;
    lamp.range = 2 * radius + 0.6 * lamp.range * sqrt(gain);
    elem__lamp_offer(fire->effect.el, &lamp);
}
