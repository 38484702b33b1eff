#include "support/stage.h"

/* A pool at the front of the stage. test_water_look puts flowing water through the same. */
static void *create_water(const stage *s) {
    const elem_water_desc desc = {.still = 1};
    return elem_water_create(s->el, &desc);
}

static void update_water(stage *s) {
    elem_water *water = s->parts[PART_WATER];
    elem_water_params params = elem_water_get_params(water);
    elem_water_sample sample;
    stage_place(s, -1.6f, 0, 2, params.center);
    params.radius = 1.3f * s->unit;
    params.level = 0.2f * s->unit;
    params.waves = 0.3f;
    STAGE_CALL(s, elem_water_update(water, &params));
    STAGE_CALL(s, elem_water_at(water, params.center, &sample));
}

static elem_result draw_water(void *effect, const elem_view *view) {
    return elem_water_draw(effect, view);
}

const stage_part water_part = {.create = create_water, .update = update_water, .draw = draw_water};
