#include "support/stage.h"

/* A pool at the front of the stage. Over a terrain it is a patch of sea, and a spring runs too. */
static void *create_water(const stage *s) {
    return elem_water_create(s->el, NULL);
}

static void update_water(stage *s) {
    elem_water *water = s->parts[PART_WATER];
    elem_water_params params = elem_water_get_params(water);
    elem_water_sample sample;
    float depths[6 * 8];
    stage_place(s, -1.6f, 0, 2, params.center);
    params.radius = 1.3f * s->unit;
    params.level = 0.2f * s->unit;
    params.sea = 1;
    params.waves = 0.3f;
    STAGE_CALL(s, elem_water_update(water, &params));
    STAGE_CALL(s, elem_water_at(water, params.center, &sample));
    if (elem_water_state_size(water) == 0)
        return;
    elem_water_source spring = {.flow = 0.5f * s->unit * s->unit * s->unit};
    stage_place(s, -4.4f, 0, -0.4f, spring.position);
    STAGE_CALL(s, elem_water_fill(water, params.level));
    STAGE_CALL(s, elem_water_set_sources(water, &spring, 1));
    STAGE_CALL(s, elem_water_step(water, 0.2f));
    STAGE_CALL(s, elem_water_at(water, spring.position, &sample));
    STAGE_CALL(s, elem_water_read(water, depths));
}

static elem_result draw_water(void *effect, const elem_view *view) {
    return elem_water_draw(effect, view);
}

const stage_part water_part = {.create = create_water, .update = update_water, .draw = draw_water};
