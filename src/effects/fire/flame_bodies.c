/* A flame as the clock has it: its tongues, its tail, its smoke and its sparks. The numbers here
 * were chosen by eye. */
#include "effects/fire/internal.h"

/* From its base toward its tip. It tilts by the speed of the air that passes it over that of its
 * own rising gas: never flat in a wind, but straight back in flight. */
static elem__vec elem__flame_axis(const elem_fire *fire, const elem__fire_flame *flame,
                                  double height) {
    const elem__fire_source *source = &flame->source;
    double round = elem__flame_roundness(flame);
    double rising = 0.5 + 1.2 * sqrt(9.81 * height);
    elem__vec tilt = elem__scale(fire->view.wind, fire->view.gust * source->lean / rising);
    tilt.y = 0;
    tilt = elem__scale(tilt, 1 / sqrt(1 + elem__dot(tilt, tilt) / 4));
    tilt.y = 1;
    tilt = elem__sub(tilt, elem__scale(source->velocity, (1.3 + 4 * round) / rising));
    return elem__length(tilt) > 1e-6 ? elem__normalize(tilt) : elem__v(0, 1, 0);
}

static void elem__flame_show_tongues(elem_fire *fire, const elem__fire_flame *flame, elem__vec base,
                                     double burn) {
    const elem__fire_source *source = &flame->source;
    const elem_context *el = fire->effect.el;
    double round = elem__flame_roundness(flame), pixel = elem__fire_pixel(fire, base);
    double height = flame->height * elem__mix(0.15, 1, burn);
    elem__vec axis = elem__flame_axis(fire, flame, height), axes[3], hull[8];
    height *= 1 + fmin(0.05 * elem__length(source->velocity), 0.5);
    /* One that would fall between pixels is drawn larger, and fainter to match. */
    double wider = fmax(2 * pixel / source->radius, 1), taller = fmax(5 * pixel / height, 1);
    double radius = source->radius * wider, nose = round * radius / (height * taller);
    /* A standing flame's base stays level. */
    double turned = fmax(round, 1 - elem__smoothstep(0.1, 0.44, axis.y));
    elem__fire_across(elem__normalize(elem__lerp(elem__v(0, 1, 0), axis, turned)), &axes[0],
                      &axes[2]);
    axes[0] = elem__scale(axes[0], radius);
    axes[1] = elem__scale(axis, height * taller);
    axes[2] = elem__scale(axes[2], radius);
    for (int end = 0; end < 2; end++) {
        elem__vec *disc = &hull[end ? 4 : 0];
        disc[0] = elem__add(
            base, elem__scale(axes[1], end ? ELEM_GPU_FIRE_TALL : -ELEM_GPU_FIRE_WIDE * nose));
        disc[1] = elem__scale(axes[0], ELEM_GPU_FIRE_WIDE);
        disc[2] = elem__scale(axes[2], ELEM_GPU_FIRE_WIDE);
        disc[3] = elem__v(0, 0, 0);
    }
    struct elem_gpu_fire_body *body =
        elem__fire_add(fire, source, ELEM_GPU_FIRE_FLAME, base, axes, hull, 2);
    if (!body)
        return;
    /* A large fire, which flickers slowly, has more eddies across it. */
    double fineness = elem__clamp(sqrt(2.1 * ELEM_GPU_HEARTH_LOOP / source->beats), 0.55, 1.55);
    double least_effort = 5.0 / fire->effort.flame_steps; /* never fewer than five steps */
    /* The eye does not adapt to a small flame, which therefore dazzles. */
    double dazzle = 1 + 2.5 / (1 + height / (0.035 * el->target.viewport[3] * pixel));
    elem__set4(body->shape, fineness, elem__clamp(0.31 * source->size / source->radius, 0.6, 1.8),
               1 - elem__smoothstep(2, 4.5, radius / pixel), flame->turbulence);
    /* The last is the main term of its lamp's flicker. */
    elem__set4(body->flow, elem__fire_phase(fire, source, 0.07 * fineness),
               elem__fire_phase(fire, source, 0.165 * fineness),
               elem__fire_phase(fire, source, 0.022),
               elem__wrap(fire->view.loop * source->beats, 1) + elem__unit(source->seed));
    elem__set4(body->more, elem__clamp(0.03 * radius / pixel + 0.3, least_effort, 1), dazzle, nose,
               round);
    body->radius = (float)radius;
    body->heat = (float)burn;
    body->opacity = (float)(elem__smoothstep(0, 0.1, burn) / (wider * taller));
}

/* The white-hot middle of a round flame. */
static void elem__flame_show_core(elem_fire *fire, const elem__fire_flame *flame, elem__vec base,
                                  double burn) {
    const elem__fire_source *source = &flame->source;
    elem__fire_puff puff;
    memset(&puff, 0, sizeof puff);
    puff.center = elem__sub(
        base, elem__scale(elem__flame_axis(fire, flame, flame->height), 0.15 * source->radius));
    puff.axis = elem__flame_axis(fire, flame, flame->height);
    puff.radius = 1.5 * source->radius * sqrt(burn);
    puff.grain = elem__v(elem__unit(source->seed), -elem__fire_phase(fire, source, 0.6), 0);
    puff.heat = 1.02;
    puff.fineness = -0.1;
    puff.softness = 0.42;
    puff.opacity = 14 * elem__smoothstep(0.4, 1, elem__flame_roundness(flame)) *
                   elem__fire_showing(fire, source, ELEM_GPU_FIRE_SMOKE_PIXELS);
    elem__fire_add_puff(fire, source, ELEM_GPU_FIRE_BILLOW, &puff);
}

/* A puff at the place where the flame was at its birth, drawn out to meet the next. Returns the
 * flame's speed then. */
static double elem__flame_shed(const elem_fire *fire, const elem__fire_flame *flame,
                               const elem__fire_turn *turn, elem__fire_puff *puff) {
    memset(puff, 0, sizeof *puff);
    puff->center = elem__add(elem__sub(flame->source.base, fire->effect.el->camera.eye),
                             elem__flame_was(fire, flame, turn->seconds, &puff->axis));
    return elem__length(puff->axis);
}

/* Burning gas that a fast flame leaves behind, and that cools to a trail of smoke. */
static void elem__flame_show_tail(elem_fire *fire, const elem__fire_flame *flame) {
    const elem__fire_source *source = &flame->source;
    double flicker = ELEM_GPU_HEARTH_LOOP / source->beats;
    double showing =
        fire->view.spare * elem__fire_showing(fire, source, ELEM_GPU_FIRE_SMOKE_PIXELS);
    if (showing <= 0)
        return;
    int step = fire->effort.thinning;
    elem__fire_puff puff;
    for (int i = 0; i < 28; i += step) {
        elem__fire_turn turn = elem__fire_take_turn(fire, source, 0.56, i, 28);
        double speed = elem__flame_shed(fire, flame, &turn, &puff), age = turn.age;
        elem__vec scatter =
            elem__v(turn.dice[0] - 0.5, turn.dice[1] - 0.5 + 0.5 * age, turn.dice[2] - 0.5);
        puff.center = elem__add(puff.center, elem__scale(scatter, 1.9 * source->radius * age));
        puff.radius =
            source->radius * sqrt(source->burn) * (1.15 - 0.75 * age) * (0.7 + 0.45 * turn.dice[3]);
        puff.stretch = 0.016 * step * speed * flicker / (puff.radius + 1e-9);
        puff.grain = elem__v(turn.dice[4], turn.dice[5] + 0.3 * age, turn.dice[6]);
        puff.albedo = elem__load(source->smoke_color);
        puff.heat = 0.86 - 0.5 * age;
        puff.fineness = -0.55;
        puff.softness = 0.35;
        puff.opacity = 8 * turn.alive * showing * flame->turbulence *
                       elem__smoothstep(3, 10, speed) * elem__smoothstep(0, 0.04, age) * (1 - age) *
                       (1 - age);
        elem__fire_add_puff(fire, source, ELEM_GPU_FIRE_BILLOW, &puff);
    }
    for (int i = 0; i < 40 && source->smoke > 0; i += step) {
        elem__fire_turn turn = elem__fire_take_turn(fire, source, 2.8, i, 40);
        double speed = elem__flame_shed(fire, flame, &turn, &puff), age = turn.age;
        puff.radius = source->radius * (1.2 + 2.6 * age) + 0.2 * source->size * age;
        puff.center.y += 0.7 * source->size * age * age;
        puff.stretch = 0.07 * speed * flicker / puff.radius;
        puff.fineness = 1;
        puff.opacity = (0.5 + 0.8 * elem__smoothstep(4, 10, speed)) * source->burn *
                       elem__smoothstep(0.5, 5, speed) * elem__smoothstep(0.02, 0.2, age);
        elem__fire_add_wisp(fire, source, &turn, &puff);
    }
}

/* Smoke leaves the flames' tips, or the bed itself once they are gone. */
static void elem__flame_show_plume(elem_fire *fire, const elem__fire_flame *flame) {
    const elem__fire_source *source = &flame->source;
    double burn = source->burn, smoulder = fmax(source->heat - burn, 0);
    double height = flame->height * elem__mix(0.15, 1, burn);
    elem__vec tip = elem__scale(elem__flame_axis(fire, flame, height), 0.5 * burn * height);
    /* A small plume needs fewer puffs: every other fades, twice over, and the rest make up. */
    double pixels =
        source->size / elem__fire_pixel(fire, elem__sub(source->base, fire->effect.el->camera.eye));
    double half = elem__smoothstep(16, 32, pixels), all = elem__smoothstep(32, 64, pixels);
    const double weights[4] = {(2 - half) * (2 - all), all, half * (2 - all), all};
    for (int i = 0; i < 16; i += fire->effort.thinning) {
        double weight = weights[i / fire->effort.thinning % 4];
        if (weight <= 0)
            continue;
        elem__fire_turn turn = elem__fire_take_turn(fire, source, ELEM_GPU_FIRE_LIFE, i, 16);
        elem__fire_puff puff;
        double speed = elem__flame_shed(fire, flame, &turn, &puff), age = turn.age;
        puff.axis = elem__v(0, 0, 0);
        puff.center = elem__add(puff.center, tip);
        puff.center.y += 0.3 * source->radius + ELEM_GPU_FIRE_RISE * source->size * age *
                                                    elem__mix(0.42 + 0.28 * age, 0.8, burn);
        puff.radius = elem__mix(source->radius, 0.85 * source->size, age);
        puff.fineness = 1;
        puff.opacity = weight * (0.26 * burn + 1.3 * smoulder * smoulder) *
                       elem__smoothstep(0, elem__mix(0.04, 0.15, burn), age) *
                       (1 - elem__smoothstep(0.5, 3, speed));
        elem__fire_add_wisp(fire, source, &turn, &puff);
    }
}

ELEM__PRIVATE void elem__flame_show(elem_fire *fire, const elem__fire_flame *flame) {
    const elem__fire_source *source = &flame->source;
    elem__vec base = elem__sub(source->base, fire->effect.el->camera.eye), velocity;
    double burn = source->burn * elem__flame_alive(fire, flame), heat = source->heat;
    if (burn > 0)
        elem__flame_show_tongues(fire, flame, base, burn);
    if (elem__fire_showing(fire, source, ELEM_GPU_FIRE_SMOKE_PIXELS) <= 0)
        return;
    if (burn > 0)
        elem__flame_show_core(fire, flame, base, burn);
    if (flame->trail || elem__length(source->velocity) + elem__length(flame->acceleration) > 0)
        elem__flame_show_tail(fire, flame);
    if (source->smoke > 0 && fire->view.spare > 0)
        elem__flame_show_plume(fire, flame);
    struct elem_gpu_fire_emitter *sparks = elem__fire_add_sparks(
        fire, source, ELEM_GPU_FIRE_FLAME,
        ELEM_GPU_FIRE_SPARKS * source->sparks * fmax(source->burn, 0.15 * heat * heat * heat));
    if (!sparks)
        return;
    elem__set4(sparks->shape, source->radius, flame->height * elem__mix(0.15, 1, source->burn), 0,
               0);
    for (int i = 0; i < ELEM_GPU_FIRE_PATH; i++)
        elem__store4(sparks->path[i],
                     elem__flame_was(fire, flame, i * (double)sparks->path_step, &velocity), 0);
}
