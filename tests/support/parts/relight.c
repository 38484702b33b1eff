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
