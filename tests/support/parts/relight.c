#include "support/stage.h"

static void *create_firelight(const stage *s) {
    return elem_firelight_create(s->el, NULL);
}

static void update_firelight(stage *s) {
    elem_lamp lamp = elem_lamp_defaults();
    stage_place(s, -1, 1.5f, 0, lamp.position);
    lamp.range = 8 * s->unit;
    lamp.radius = 0.2f * s->unit;
    STAGE_CALL(s, elem_set_lamps(s->el, &lamp, 1));
}

static elem_result draw_firelight(void *effect, const elem_view *view) {
    return elem_firelight_draw(effect, view);
}

const stage_part firelight_part = {
    .create = create_firelight, .update = update_firelight, .draw = draw_firelight};

static void *create_relight(const stage *s) {
    return elem_relight_create(s->el, NULL);
}

static void update_relight(stage *s) {
    elem_relight_params params = elem_relight_get_params(s->parts[PART_RELIGHT]);
    elem_spared_box box;
    params.roughness = 0.5f; /* so that the floor mirrors */
    stage_place(s, 3, 2, 0, box.center);
    stage_extents(s, 0.5f, 0.8f, 0.5f, box.half_extents);
    STAGE_CALL(s, elem_relight_update(s->parts[PART_RELIGHT], &params));
    STAGE_CALL(s, elem_relight_spare(s->parts[PART_RELIGHT], &box, 1));
}

static elem_result draw_relight(void *effect, const elem_view *view) {
    return elem_relight_draw(effect, view);
}

const stage_part relight_part = {.create = create_relight,
                                 .update = update_relight,
                                 .draw = draw_relight,
                                 .needs = 1u << PART_SKY};
