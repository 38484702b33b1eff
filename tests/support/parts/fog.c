#include "support/stage.h"

static void *create_fog(const stage *s) {
    return elem_fog_create(s->el,
                           &(elem_fog_desc){.grid = {20, 14, 24}, .density_size = {16, 8, 16}});
}

static void update_fog(stage *s) {
    elem_fog_params fog = elem_fog_defaults();
    elem_fog_volume volume = elem_fog_volume_defaults();
    fog.visibility = 150;
    fog.scale_height = 8;
    fog.rain = 5;
    stage_place(s, -2, 0.5f, -1, volume.center);
    stage_extents(s, 3, 1, 2, volume.half_extents);
    STAGE_CALL(s, elem_fog_update(s->parts[PART_FOG], &fog));
    STAGE_CALL(s, elem_fog_set_volumes(s->parts[PART_FOG], &volume, 1));
}

static elem_result draw_fog(void *effect, const elem_view *view) {
    return elem_fog_draw(effect, view);
}

const stage_part fog_part = {.create = create_fog, .update = update_fog, .draw = draw_fog};
