#include "support/stage.h"

static void *create_ground(const stage *s) {
    return elem_ground_create(s->el, NULL);
}

/* A rut and a footprint before the camera, large enough to show in so few pixels. Replacing the
 * tracks first lets an update be repeated. */
static void press_tracks(stage *s) {
    elem_track rut = {.width = 0.9f * s->unit, .depth = 0.2f * s->unit, .soft = 1}, foot = rut;
    rut.kind = ELEM_TRACK_WHEEL;
    stage_place(s, 0.3f, 0, 3.5f, rut.from);
    stage_place(s, 1.5f, 0, -1, rut.to);
    stage_place(s, 2.2f, 0, 3, foot.from);
    stage_place(s, 2.8f, 0, 1.2f, foot.to);
    STAGE_CALL(s, elem_ground_set_tracks(s->parts[PART_GROUND], &rut, 1));
    STAGE_CALL(s, elem_ground_press(s->parts[PART_GROUND], &foot, 1));
    STAGE_CALL(s, elem_ground_age_tracks(s->parts[PART_GROUND], 600));
}

static void update_ground(stage *s) {
    const float heights[6] = {0, 0, 3 * s->unit, 0, 0, 0};
    elem_height_map map = {
        .extent = {9 * s->unit, 8 * s->unit}, .heights = heights, .width = 3, .height = 2};
    elem_ground_params ground = elem_ground_defaults();
    stage_place(s, -4, 0, -4, map.origin);
    ground.wetness = 1;
    ground.puddles = ground.snow = 0.3f;
    ground.snowfall = 2;
    STAGE_CALL(s, elem_ground_update(s->parts[PART_GROUND], &ground));
    STAGE_CALL(s, elem_ground_set_heights(s->parts[PART_GROUND], &map));
    press_tracks(s);
}

static elem_result draw_ground(void *effect, const elem_view *view) {
    return elem_ground_draw(effect, view);
}

const stage_part ground_part = {.create = create_ground,
                                .update = update_ground,
                                .draw = draw_ground,
                                .needs = 1u << PART_PAVING};
