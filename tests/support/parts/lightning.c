#include "support/stage.h"

static void *create_lightning(const stage *s) {
    return elem_lightning_create(s->el, NULL);
}

static void update_lightning(stage *s) {
    elem_lightning_params storm = elem_lightning_defaults();
    elem_strike strike = {0};
    stage_place(s, 0, 0, -500, storm.center);
    storm.least_distance = storm.most_distance = 10;
    storm.base_height = 200;
    storm.ground_share = 1;
    STAGE_CALL(s, elem_lightning_update(s->parts[PART_LIGHTNING], &storm));
    elem_lightning_strikes(s->parts[PART_LIGHTNING], 0, 100, &strike, 1);
    s->strike = strike.time + 0.02;
}

static elem_result draw_lightning(void *effect, const elem_view *view) {
    return elem_lightning_draw(effect, view);
}

const stage_part lightning_part = {
    .create = create_lightning, .update = update_lightning, .draw = draw_lightning};
