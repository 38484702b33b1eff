/* Puffs that a fire sheds one after another. Where each is follows from its age. */
#include "effects/fire/internal.h"

ELEM__PRIVATE void elem__fire_dice(uint32_t state, double dice[8]) {
    uint32_t bits[2] = {elem__hash(state), elem__hash(state + 1)};
    for (int i = 0; i < 8; i++)
        dice[i] = (bits[i / 4] >> i % 4 * 8 & 255) / 255.0;
}

ELEM__PRIVATE double elem__fire_phase(const elem_fire *fire, const elem__fire_source *source,
                                      double share) {
    double turns = fire->view.loop * ((uint32_t)(share * source->beats) + 1);
    return turns - (uint32_t)turns;
}

ELEM__PRIVATE elem__fire_turn elem__fire_take_turn(const elem_fire *fire,
                                                   const elem__fire_source *source, double flickers,
                                                   int number, int count) {
    elem__fire_turn turn;
    uint32_t lives = (uint32_t)(source->beats / flickers) + 1;
    double lived = fire->view.loop * lives + (double)number / count;
    uint32_t life = (uint32_t)lived;
    turn.age = lived - life;
    turn.seconds = turn.age * ELEM_GPU_HEARTH_LOOP / lives;
    elem__fire_dice(elem__hash(source->seed + (uint32_t)number) + 2 * (life % lives), turn.dice);
    double born = fire->effect.el->time - turn.seconds;
    turn.alive = born >= source->birth && born <= source->end;
    return turn;
}

ELEM__PRIVATE void elem__fire_add_wisp(elem_fire *fire, const elem__fire_source *source,
                                       const elem__fire_turn *turn, elem__fire_puff *puff) {
    const elem_context *el = fire->effect.el;
    const double *dice = turn->dice;
    double age = turn->age;
    /* It thins with age. The faintest are not worth their pixels. */
    puff->opacity *= turn->alive * fire->view.spare * source->smoke * (1 - age) * (1 - age) *
                     elem__fire_showing(fire, source, ELEM_GPU_FIRE_SMOKE_PIXELS);
    if (puff->opacity <= 0.02)
        return;
    /* The wind is slow to take hold, and gusts, which come and go, tell most on the young. */
    double carried = source->lean * turn->seconds * elem__mix(fire->view.gust, 1, 0.8 * age) *
                     elem__mix(0.35, 0.7, age);
    puff->radius *= elem__mix(0.68, 0.92, dice[3]);
    elem__vec scatter = elem__v(dice[0] - 0.5, dice[1] - 0.5, dice[2] - 0.5);
    puff->center = elem__add(puff->center, elem__add(elem__scale(fire->view.wind, carried),
                                                     elem__scale(scatter, 0.6 * puff->radius)));
    /* It clears as the eye enters it. */
    if (!el->camera.orthographic)
        puff->opacity *=
            elem__smoothstep(0.3, 1.5, elem__dot(puff->center, el->camera.forward) / puff->radius);
    puff->opacity = (puff->opacity - 0.02) * fire->effort.thinning;
    puff->grain = elem__v(dice[4] + 0.1 * age, dice[5] - 0.2 * age, dice[6] + 0.13 * age);
    puff->fineness *= 1 + 1.2 * age;
    puff->softness = 1 / (1 + 0.25 * source->size * source->size);
    elem__vec sooty = elem__load(source->smoke_color);
    double peak = fmax(sooty.x, fmax(sooty.y, sooty.z));
    elem__vec pale = elem__scale(elem__add(sooty, elem__v(0.1, 0.1, 0.1)), 0.78 / (peak + 0.1));
    puff->albedo = elem__lerp(sooty, pale, elem__clamp(2 * (source->heat - source->burn), 0, 1));
    elem__fire_add_puff(fire, source, ELEM_GPU_FIRE_WISP, puff);
}
