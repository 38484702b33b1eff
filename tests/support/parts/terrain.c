#include "support/stage.h"

/* A knoll at the stage's left, whose foot would fight the host's floor for depth if it lay in it.
 * Two cells reach down to it, which keeps the valley floor at 0. */
static void knoll(const stage *s, float heights[6 * 8]) {
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 6; column++) {
            float height = 0.3f + 0.11f * (float)((row * 3 + column * 5) % 7);
            float foot = column == 0 && row % 3 == 2 ? 0 : 0.1f;
            heights[row * 6 + column] = s->unit * (row % 7 && column % 5 ? height : foot);
        }
}

static void *create_terrain(const stage *s) {
    float heights[6 * 8];
    knoll(s, heights);
    elem_terrain_desc desc = {.heights = heights, .width = 6, .height = 8};
    desc.quality = ELEM_QUALITY_LOW;
    desc.extent[0] = 3 * s->unit;
    desc.extent[1] = 5 * s->unit;
    stage_place(s, -6.1f, 0, -3, desc.origin);
    return elem_terrain_create(s->el, &desc);
}

static void update_terrain(stage *s) {
    elem_terrain_params params = elem_terrain_defaults();
    float center[3], heights[6 * 8];
    params.dryness = 0.5f;
    stage_place(s, -4.6f, 0.8f, -0.5f, center);
    STAGE_CALL(s, elem_terrain_update(s->parts[PART_TERRAIN], &params));
    knoll(s, heights);
    STAGE_CALL(s, elem_terrain_write(s->parts[PART_TERRAIN], 0, 0, 6, 8, heights));
    STAGE_CALL(s, elem_terrain_flatten(s->parts[PART_TERRAIN], center, 0.6f * s->unit));
    STAGE_CALL(s, elem_terrain_read(s->parts[PART_TERRAIN], heights));
}

static elem_result draw_terrain(void *effect, const elem_view *view) {
    return elem_terrain_draw(effect, view);
}

const stage_part terrain_part = {
    .create = create_terrain, .update = update_terrain, .draw = draw_terrain, .opaque = 1};
