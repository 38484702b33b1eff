#include "support/stage.h"

static void *create_sky(const stage *s) {
    return elem_sky_create(s->el, &(elem_sky_desc){.size = 32});
}

static void update_sky(stage *s) {
    elem_sky_params sky = elem_sky_defaults();
    glm_vec3_copy((vec3){-0.8f, 0.12f, -0.5f}, sky.sun_direction);
    sky.aerosol_depth = 0.3f;
    sky.model = s->plain_sky ? ELEM_SKY_GRADIENT : ELEM_SKY_ATMOSPHERE;
    STAGE_CALL(s, elem_sky_update(s->parts[PART_SKY], &sky));
}

static elem_result draw_sky(void *effect, const elem_view *view) {
    return elem_sky_draw(effect, view);
}

const stage_part sky_part = {
    .create = create_sky, .update = update_sky, .draw = draw_sky, .opaque = 1};

static void *create_air(const stage *s) {
    return elem_air_create(s->el, NULL);
}

static void update_air(stage *s) {
    elem_air_params air = elem_air_defaults();
    air.distance_scale = 100;
    STAGE_CALL(s, elem_air_update(s->parts[PART_AIR], &air));
}

static elem_result draw_air(void *effect, const elem_view *view) {
    return elem_air_draw(effect, view);
}

const stage_part air_part = {
    .create = create_air, .update = update_air, .draw = draw_air, .needs = 1u << PART_SKY};
