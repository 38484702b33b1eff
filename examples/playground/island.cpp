#include "island.h"
#include "jam/shapes.h"

static batch camp_shapes;

/* Builds a hut, a roof on posts, a tower and barrels. */
static void build_camp(vec3 place) {
    static struct {
        vec3 foot, size;
        int sides;
        float taper;
        int rgb;
    } parts[] = {{{0, -1, 0}, {22, 1.1f, 22}, 12, 0.97f, 0xb4aca0},
                 {{-3, 0, -6}, {6, 3, 4}, 4, 1, 0xeadfc8},
                 {{-3, 3, -6}, {7, 2.2f, 5}, 4, 0.2f, 0xb0533a},
                 {{-3, 0, -4}, {1.1f, 2.1f, 0.2f}, 4, 1, 0x5e4230},
                 {{4, 0, -7}, {3, 8, 3}, 24, 0.8f, 0xeadfc8},
                 {{4, 8, -7}, {3.4f, 2.5f, 3.4f}, 24, 0, 0x56677c},
                 {{-7, 0, 1}, {0.2f, 2.6f, 0.2f}, 4, 1, 0x5e4230},
                 {{-7, 2.5f, 1}, {4, 1, 4}, 8, 0, 0x3f74b5},
                 {{1, 0.1f, 1}, {1.2f, 1.2f, 1.2f}, 4, 1, 0xe2b13c},
                 {{2.3f, 0.1f, 2}, {0.8f, 1.1f, 0.8f}, 16, 1, 0xc8452f}};
    shapes_begin(&camp_shapes);
    shapes_place(place, 0, 0, 1);
    for (auto &part : parts)
        solid(part.foot, part.size, part.sides, part.taper, part.rgb);
    shapes_end();
}

static void pitch_camp(island &land) {
    elem_terrain_flatten(elem_get_terrain(land.el), land.camp, 50);
    build_camp(land.camp);
}

/* The camp is on the south shore, and is seen along it. */
static void make_land(island &land) {
    elem_terrain_desc desc = {};
    desc.shape = ELEM_TERRAIN_ISLAND;
    desc.width = desc.height = 256;
    desc.extent[0] = desc.extent[1] = 1500;
    desc.origin[0] = desc.origin[2] = -750;
    elem_terrain *terrain = elem_terrain_create(land.el, &desc);
    vec3 shore = {0, 2, 750}, to_eye = {-32, 8, 12}, to_at = {0, 3, -10};
    while (shore[2] > 0 && elem_terrain_height(terrain, shore) < shore[1])
        shore[2] -= 2;
    glm_vec3_copy(shore, land.camp);
    glm_vec3_add(shore, to_eye, land.eye);
    glm_vec3_add(shore, to_at, land.at);
    pitch_camp(land);
    elem_terrain_params soil = elem_terrain_defaults();
    soil.sand_line = 1;
    elem_terrain_update(terrain, &soil);
    elem_water_params sea = elem_water_defaults();
    sea.sea = 1;
    elem_water_update(elem_water_create(land.el, nullptr), &sea);
}

void island_open(island &land) {
    elem_context *el = land.el = elem_create(nullptr);
    shapes_open();
    make_land(land);
    land.outdoors = elem_outdoors_create(el, nullptr);
    land.fire = elem_fire_create(el, nullptr);
    land.scorches = elem_decals_create(el, nullptr);
    elem_casters_create(el, nullptr);
    elem_glare_create(el, nullptr);
    land.erosion = elem_erosion_defaults();
    land.relight = elem_relight_defaults();
    land.glare = elem_glare_defaults();
    land.blast = elem_blast_defaults();
    elem_fire_preset(el, ELEM_FIRE_FIREBALL, land.camp, nullptr, &land.fireball);
    island_follow_climate(land);
}

double island_date(const island &land) {
    const double new_year = 1735689600; /* 2025 */
    return new_year + 86400.0 * land.day + 3600.0 * land.hour;
}

void island_follow_climate(island &land) {
    const elem_climate climate = elem_climate_preset(land.climate);
    elem_sky_params sky = elem_sky_get_params(elem_get_sky(land.el));
    elem_sky_at(&sky, island_date(land), climate.latitude_deg, climate.longitude_deg);
    elem_sky_update(elem_get_sky(land.el), &sky);
    land.weather = elem_climate_at(&climate, island_date(land));
    elem_weather_apply(land.el, &land.weather);
    land.clouds = elem_clouds_get_params(elem_get_clouds(land.el));
    land.soil = elem_terrain_get_params(elem_get_terrain(land.el));
    land.sea = elem_water_get_params(elem_get_water(land.el));
}

void island_erode(island &land) {
    if (elem_terrain_erode_begin(elem_get_terrain(land.el), &land.erosion) == ELEM_OK)
        land.eroded = 0;
}

void island_set_off(island &land) {
    elem_blast blast = land.blast;
    vec3 aside = {5, 0.3f, 3};
    glm_vec3_add(land.camp, aside, blast.position);
    elem_fire_add_blast(land.fire, &blast);
    elem_blast_scorch(land.el, land.scorches, &blast);
}

/* A figure of eight over the camp. */
static void fly_fireball(island &land, double step) {
    land.flown += land.speed * step;
    vec3 position = {8 * (float)sin(land.flown / 8), 3, 3 + 3 * (float)sin(land.flown / 4)};
    glm_vec3_add(land.camp, position, position);
    elem_flame_move(land.el, &land.fireball, position);
    elem_fire_update(land.fire, &land.fireball, 1);
}

void island_update(island &land, double time) {
    elem_context *el = land.el;
    const double step = fmin(fmax(time - land.time, 0), 0.1);
    elem_set_time(el, land.time = time);
    fly_fireball(land, step);
    if (land.eroded < 1) {
        elem_terrain_erode_slice(elem_get_terrain(el), 2, &land.eroded);
        vec3 sunk = {land.camp[0], elem_terrain_height(elem_get_terrain(el), land.camp),
                     land.camp[2]};
        if (land.eroded < 1)
            build_camp(sunk); /* so that it does not hang in the air */
        else
            pitch_camp(land);
    }
    elem_terrain_update(elem_get_terrain(el), &land.soil);
    elem_water_update(elem_get_water(el), &land.sea);
    elem_water_step(elem_get_water(el), (float)step);
    elem_clouds_update(elem_get_clouds(el), &land.clouds);
    elem_relight_update(elem_get_relight(el), &land.relight);
    elem_glare_update(elem_get_glare(el), &land.glare);
    elem_enable(el, elem_get_relight(el), land.relit);
    elem_enable(el, elem_get_casters(el), land.casts);
    elem_enable(el, elem_get_glare(el), land.glares);
}

void island_draw(island &land, const elem_view &view) {
    glEnable(GL_DEPTH_TEST);
    shapes_draw(&camp_shapes, view.view, view.projection);
    for (elem_view pass; elem_outdoors_next(land.outdoors, view.view, view.projection, &pass);)
        shapes_draw(&camp_shapes, pass.view, pass.projection);
}
