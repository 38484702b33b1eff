#include "support/stage.h"

static void *create_decals(const stage *s) {
    return elem_decals_create(s->el, &(elem_decals_desc){.quality = ELEM_QUALITY_LOW});
}

static void update_decals(stage *s) {
    const elem_decal_shape shapes[4] = {ELEM_DECAL_ELLIPSE, ELEM_DECAL_SPLAT, ELEM_DECAL_SCORCH,
                                        ELEM_DECAL_PUDDLE};
    elem_decal decals[4];
    for (int i = 0; i < 4; i++) {
        vec3 position;
        stage_place(s, 1.6f * (float)i - 2.5f, 0, 1.5f, position);
        decals[i] = elem_decal_at(s->el, position);
        elem_decal_style(&decals[i], shapes[i]);
        stage_turn(s, 0.3f, 0, -1, decals[i].up);
        glm_vec3_scale((vec3){1, 1.4f, 0.3f}, s->unit, decals[i].half_extents);
    }
    STAGE_CALL(s, elem_decals_update(s->parts[PART_DECALS], decals, 4));
}

static elem_result draw_decals(void *effect, const elem_view *view) {
    return elem_decals_draw(effect, view);
}

const stage_part decals_part = {
    .create = create_decals, .update = update_decals, .draw = draw_decals};

static void *create_overlay(const stage *s) {
    elem_overlay_desc desc = {.width = 128, .height = 128};
    stage_place(s, 0, 0, 0, desc.center);
    return elem_overlay_create(s->el, &desc);
}

static void update_overlay(stage *s) {
    vec3 position;
    stage_place(s, 0.5f, 0, 2.5f, position);
    elem_overlay_mark mark = elem_overlay_mark_at(s->el, position);
    mark.half_size[0] = mark.half_size[1] *= 6;
    mark.shape = ELEM_MARK_SPLAT;
    if (elem_overlay_get_info(s->parts[PART_OVERLAY]).count == 0)
        STAGE_CALL(s, elem_overlay_add(s->parts[PART_OVERLAY], 0, &mark, 1));
}

static elem_result draw_overlay(void *effect, const elem_view *view) {
    return elem_overlay_draw(effect, view);
}

const stage_part overlay_part = {
    .create = create_overlay, .update = update_overlay, .draw = draw_overlay};
