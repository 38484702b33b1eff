#include "support/stage.h"

static void *create_paving(const stage *s) {
    return elem_paving_create(s->el, &(elem_paving_desc){.quality = ELEM_QUALITY_LOW});
}

static void update_paving(stage *s) {
    elem_patch patch = elem_patch_defaults();
    elem_stroke stroke = elem_stroke_defaults();
    stage_place(s, 1, 0, 0, patch.center);
    patch.size[0] = 8 * s->unit;
    patch.size[1] = 10 * s->unit;
    patch.sweep = stage_sweep(s);
    stage_place(s, -4, 0, 2.8f, stroke.from);
    stage_place(s, 0, 0, 3, stroke.to);
    stroke.width = 0.8f * s->unit;
    stroke.when = s->strike - 1;
    elem_patch patches[2] = {patch, patch};
    stage_place(s, -4.5f, 0, 3, patches[1].center);
    stage_turn(s, 0.1f, 1, 0.05f, patches[1].normal);
    patches[1].size[0] = patches[1].size[1] = 2 * s->unit;
    patches[1].yaw = 0.4f;
    patches[1].scorch_only = 1;
    STAGE_CALL(s, elem_paving_update(s->parts[PART_PAVING], patches, 2));
    STAGE_CALL(s, elem_paving_set_strokes(s->parts[PART_PAVING], &stroke, 1));
}

static elem_result draw_paving(void *effect, const elem_view *view) {
    return elem_paving_draw(effect, view);
}

const stage_part paving_part = {
    .create = create_paving, .update = update_paving, .draw = draw_paving, .opaque = 1};
