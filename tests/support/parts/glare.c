#include "support/stage.h"

static void *create_glare(const stage *s) {
    return elem_glare_create(s->el, NULL);
}

/* With no threshold it shows on any picture. */
static void update_glare(stage *s) {
    elem_glare_params params = elem_glare_defaults();
    params.threshold = 0;
    params.strength = 0.3f;
    params.radius = 0.01f; /* a scissor cuts off the light of a wide halo */
    STAGE_CALL(s, elem_glare_update(s->parts[PART_GLARE], &params));
}

static elem_result draw_glare(void *effect, const elem_view *view) {
    return elem_glare_draw(effect, view);
}

const stage_part glare_part = {.create = create_glare, .update = update_glare, .draw = draw_glare};
