#include "common/yard.h"

vec3 yard_eye = {182.6f, 2.7f, 160.5f}, yard_at = {164, 2.6f, 148.5f};

static void place_fires(yard *y) {
    static const float braziers[YARD_BRAZIERS][3] = {
        {179.6f, 1.02f, 156.1f}, {164.5f, 1.02f, 141}, {175.5f, 1.02f, 141}, {158, 1.02f, 158}};
    for (int i = 0; i < YARD_BRAZIERS; i++) {
        elem_fire_preset(y->el, ELEM_FIRE_BRAZIER, braziers[i], &y->coals[i], &y->flames[i]);
        y->coals[i].diameter = 0.95f;
    }
    y->patch = elem_patch_defaults();
    glm_vec3_copy((vec3){170, 0, 152}, y->patch.center);
    y->patch.size[0] = 40;
    y->patch.size[1] = 32;
    y->patch.sweep = elem_sweep_defaults();
    glm_vec3_copy((vec3){170, 2.6f, 141}, y->patch.sweep.mouth);
    y->patch.sweep.drop = 2.6f;
    y->jet = elem_jet_defaults();
}

/* A day of full moon, 2024-04-23, at 30 degrees north. */
void yard_set_hour(yard *y, double hour) {
    elem_sky_at(&y->air, 1713830400 + hour * 3600, 30, 0);
}

/* Ground fog, and a bank of it inside the colonnade that shows the sun's shafts. */
static void fill_the_air(yard *y) {
    y->air = elem_sky_defaults();
    y->air.aerosol_depth = 0.08f;
    yard_set_hour(y, YARD_DUSK);
    elem_set_exposure(y->el, 0, YARD_STOPS);
    y->mist = elem_fog_defaults();
    y->mist.visibility = 400;
    y->mist.scale_height = 5;
    y->mist.wisps = 0.5f;
    y->mist.anisotropy = 0.6f;
    y->mist.self_shadow = 0.2f;
    y->bank = elem_fog_volume_defaults();
    glm_vec3_copy((vec3){158, 0, 153}, y->bank.center);
    glm_vec3_copy((vec3){7.5f, 14, 19}, y->bank.half_extents);
    y->bank.density = 0.02f;
    y->bank.softness = 0.4f;
}

void yard_open(yard *y, elem_quality quality) {
    *y = (yard){.el = elem_create(NULL), .quality = quality};
    y->sky = elem_sky_create(y->el, NULL);
    y->fog = elem_fog_create(y->el, &(elem_fog_desc){.quality = quality});
    y->paving = elem_paving_create(y->el, &(elem_paving_desc){.quality = quality, .scale = 0.7f});
    y->beds = elem_beds_create(y->el, NULL);
    y->fire = elem_fire_create(y->el, &(elem_fire_desc){.quality = quality});
    y->decals = elem_decals_create(y->el, &(elem_decals_desc){.quality = quality});
    elem_decals_set_params(y->decals,
                           &(elem_decals_params){.mirrors_scene = quality != ELEM_QUALITY_LOW});
    scene_open(&y->scene, y->el);
    sun_shadow_open(&y->shadow, 2048, 2);
    yard_shapes_open(y);

    fill_the_air(y);
    y->wet = elem_decal_defaults();
    elem_decal_style(&y->wet, ELEM_DECAL_PUDDLE);
    glm_vec3_copy((vec3){1.5f, 1.5f, 0.06f}, y->wet.half_extents);
    place_fires(y);
}

void yard_close(yard *y) {
    mesh_free(&y->bowl);
    mesh_free(&y->horn);
    mesh_free(&y->carpet);
    sun_shadow_close(&y->shadow);
    scene_close(&y->scene);
    elem_destroy(y->el);
}

void yard_update(yard *y, double time) {
    elem_set_time(y->el, time);
    vec3 axis = {0, 0, 1};
    elem_sweep_axis(y->el, &y->patch.sweep, axis);
    y->head_yaw = atan2f(axis[0], axis[2]);
    glm_vec3_copy(
        (vec3){175.2f + 1.6f * (float)sin(time * 0.4), 0.5f, 160.6f + (float)cos(time * 0.4)},
        y->ball);
    glm_vec3_copy((vec3){y->ball[0], 0, y->ball[2]}, y->wet.center);
    y->jet.sweep = y->patch.sweep;

    elem_sky_update(y->sky, &y->air);
    elem_fog_update(y->fog, &y->mist);
    elem_fog_set_volumes(y->fog, &y->bank, 1);
    elem_paving_update(y->paving, &y->patch, 1);
    elem_beds_update(y->beds, y->coals, YARD_BRAZIERS);
    elem_fire_update(y->fire, y->flames, YARD_BRAZIERS);
    elem_fire_update_jets(y->fire, &y->jet, 1);
    elem_decals_update(y->decals, &y->wet, 1);
}

void yard_set_weather(yard *y, const elem_weather *weather) {
    if (!y->clouds) {
        y->clouds = elem_clouds_create(y->el, &(elem_clouds_desc){.quality = y->quality});
        y->precipitation = elem_precipitation_create(y->el, &(elem_precipitation_desc){y->quality});
        y->ground = elem_ground_create(y->el, NULL);
        y->lightning = elem_lightning_create(y->el, NULL);
    }
    elem_sky_update(y->sky, &y->air);
    elem_weather_apply(y->el, weather);
    y->air = elem_sky_get_params(y->sky);
    y->mist = elem_fog_get_params(y->fog);
}

void yard_draw(yard *y, const elem_view *view) {
    while (sun_shadow_pass(&y->shadow, &y->scene, y->el, view, 60))
        yard_shapes_draw(y);
    scene_begin(&y->scene, y->el, view);
    yard_shapes_draw(y);
}
