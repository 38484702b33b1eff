#include "support/stage.h"

static void *create_precipitation(const stage *s) {
    return elem_precipitation_create(s->el,
                                     &(elem_precipitation_desc){.quality = ELEM_QUALITY_LOW});
}

static void update_precipitation(stage *s) {
    elem_precipitation_params falling = elem_precipitation_defaults();
    falling.rain = 20;
    falling.snow = 2;
    falling.opacity = 4;
    STAGE_CALL(s, elem_precipitation_update(s->parts[PART_PRECIPITATION], &falling));
}

static elem_result draw_precipitation(void *effect, const elem_view *view) {
    return elem_precipitation_draw(effect, view);
}

const stage_part precipitation_part = {
    .create = create_precipitation, .update = update_precipitation, .draw = draw_precipitation};
