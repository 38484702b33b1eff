#include "support/stage.h"

static void *create_casters(const stage *s) {
    return elem_casters_create(s->el, &(elem_casters_desc){ELEM_QUALITY_LOW, .distance = 30});
}

/* A failure shows as a loop with no pass, or as a new message. */
static int loop_fails(stage *s, const elem_view *view, int draws) {
    char before[512];
    int passes = 0;
    vec3 center, half;
    stage_place(s, -2.5f, 1.6f, 0, center);
    stage_extents(s, 3.5f, 0.1f, 4, half);
    snprintf(before, sizeof before, "%s", elem_last_error(s->el));
    for (elem_view pass; elem_casters_next(s->parts[PART_CASTERS], view, &pass); passes++)
        if (draws) {
            stage_draw_host(s, &pass);
            host_box(&pass, center, half, (vec3){0, 0, 0}); /* an awning that only casts */
        }
    return passes == 0 || strncmp(before, elem_last_error(s->el), sizeof before - 1) != 0;
}

/* The host's own draws change state, so the loop that is checked for that has none. */
static void update_casters(stage *s) {
    elem_view view = stage_view(s);
    view.projection[0] = view.projection[5]; /* whatever the viewport */
    if (s->hostile)
        STAGE_CALL(s, loop_fails(s, &view, 0));
    s->failures += loop_fails(s, &view, 1);
}

static elem_result draw_casters(void *effect, const elem_view *view) {
    (void)view;
    return effect ? ELEM_OK : elem_casters_end(NULL);
}

const stage_part casters_part = {.create = create_casters,
                                 .update = update_casters,
                                 .draw = draw_casters,
                                 .needs = 1u << PART_SKY | 1u << PART_RELIGHT};
