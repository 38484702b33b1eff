#include "support/stage.h"

static void *create_ground(const stage *s) {
    return elem_ground_create(s->el, NULL);
}

static void update_ground(stage *s) {
    const float heights[6] = {0, 0, 3 * s->unit, 0, 0, 0};
    elem_height_map map = {
        .extent = {9 * s->unit, 8 * s->unit}, .heights = heights, .width = 3, .height = 2};
    elem_ground_params ground = elem_ground_defaults();
    stage_place(s, -4, 0, -4, map.origin);
    ground.wetness = 1;
    ground.puddles = ground.snow = 0.3f;
    STAGE_CALL(s, elem_ground_update(s->parts[PART_GROUND], &ground));
    STAGE_CALL(s, elem_ground_set_heights(s->parts[PART_GROUND], &map));
}

static elem_result draw_ground(void *effect, const elem_view *view) {
    return elem_ground_draw(effect, view);
}

const stage_part ground_part = {.create = create_ground,
                                .update = update_ground,
                                .draw = draw_ground,
                                .needs = 1u << PART_PAVING};
