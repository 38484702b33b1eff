#include "support/stage.h"

static void *create_fire(const stage *s) {
    return elem_fire_create(s->el, &(elem_fire_desc){.quality = ELEM_QUALITY_LOW});
}

static void update_fire(stage *s) {
    vec3 at;
    stage_place(s, -1.5f, 0, 2, at);
    elem_flame flame = elem_flame_at(s->el, at);
    elem_jet jet = elem_jet_at(s->el, at);
    flame.diameter = s->unit;
    flame.height = 1.8f * s->unit;
    jet.sweep = stage_sweep(s);
    STAGE_CALL(s, elem_fire_update(s->parts[PART_FIRE], &flame, 1));
    STAGE_CALL(s, elem_fire_update_jets(s->parts[PART_FIRE], &jet, 1));
    stage_place(s, 0.5f, 0, -1, at);
    elem_blast blast = elem_blast_at(s->el, at);
    blast.radius = 0.3f * s->unit;
    blast.birth = 0;
    blast.burn_time = 100; /* so that it shows at whatever time the stage stops */
    blast.smoke_time = 600;
    STAGE_CALL(s, elem_fire_rewind_blasts(s->parts[PART_FIRE], ELEM_LONG_AGO));
    STAGE_CALL(s, elem_fire_add_blast(s->parts[PART_FIRE], &blast));
}

static elem_result draw_fire(void *effect, const elem_view *view) {
    return elem_fire_draw(effect, view);
}

const stage_part fire_part = {.create = create_fire, .update = update_fire, .draw = draw_fire};

static void *create_beds(const stage *s) {
    return elem_beds_create(s->el, NULL);
}

static void update_beds(stage *s) {
    vec3 at;
    stage_place(s, 1.5f, 0, 2.5f, at);
    elem_bed bed = elem_bed_at(s->el, at);
    bed.diameter = 2 * s->unit;
    STAGE_CALL(s, elem_beds_update(s->parts[PART_BEDS], &bed, 1));
}

static elem_result draw_beds(void *effect, const elem_view *view) {
    return elem_beds_draw(effect, view);
}

const stage_part beds_part = {
    .create = create_beds, .update = update_beds, .draw = draw_beds, .opaque = 1};
