#include "support/stage.h"

static void *create_clouds(const stage *s) {
    return elem_clouds_create(s->el, &(elem_clouds_desc){.quality = ELEM_QUALITY_LOW});
}

static void update_clouds(stage *s) {
    elem_clouds_params clouds = elem_clouds_defaults();
    clouds.cover = 0.6f;
    clouds.precipitation = 20;
    STAGE_CALL(s, elem_clouds_update(s->parts[PART_CLOUDS], &clouds));
}

static elem_result draw_clouds(void *effect, const elem_view *view) {
    return elem_clouds_draw(effect, view);
}

const stage_part clouds_part = {
    .create = create_clouds, .update = update_clouds, .draw = draw_clouds, .needs = 1u << PART_SKY};
