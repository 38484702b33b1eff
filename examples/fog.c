/* Fog with light in it. --scene valley (the default), grove, rain, lamps or dungeon. */
#include "common/app.h"
#include "common/sun_shadow.h"

#include <stb_perlin.h>

static const material grass = {{0.09f, 0.12f, 0.04f}, 1, PATTERN_MOTTLED, {0}};
static const material needles = {{0.025f, 0.05f, 0.025f}, 1, PATTERN_PLAIN, {0}};
static const material bark = {{0.1f, 0.07f, 0.05f}, 1, PATTERN_MOTTLED, {0}};
static const material stone = {{0.36f, 0.33f, 0.29f}, 0.8f, PATTERN_MASONRY, {0}};
static const material glass = {{0}, 1, PATTERN_PLAIN, {9, 5, 2}};

static elem_context *el;
static elem_fog *fog;
static scene s;
static mesh hills, fir;

static float noise(float x, float y) {
    return stb_perlin_noise3(x, y, 0.5f, 0, 0, 0);
}

/* Evenly spread over 0..1 for successive i. */
static float spread(int i, float step) {
    return fmodf(i * step + 0.3f * sinf((float)(i * i)) + 1, 1);
}

static float hill_height(float x, float z) {
    float height = 0, size = 1;
    for (int i = 0; i < 6; i++, size *= 0.5f)
        height += size * (0.2f + noise(x / (700 * size) + 3.1f * i, z / (700 * size)));
    return fmaxf(210 * height + 110 * tanhf(x * x / 3e5f) - 20, 0);
}

static void hill_point(float u, float v, vec3 out) {
    float x = 400 * sinhf(6.4f * u - 3.2f), z = 500 - 400 * sinhf(3.6f * v);
    glm_vec3_copy((vec3){x, hill_height(x, z), z}, out);
}

static void fir_point(float u, float v, vec3 out) {
    float turn = u * 2 * GLM_PIf, tier = fmodf(v * 7 + 0.45f, 1);
    float ring = fminf(v * 30, 1 - v) * (1 - 0.5f * tier) * (1 + 0.2f * sinf(turn * 5 + 40 * v));
    glm_vec3_copy((vec3){ring * sinf(turn), 2 * v - 1, ring * cosf(turn)}, out);
}

static void draw_fir(float x, float ground, float z, float height) {
    scene_shape(&s, &fir, (vec3){x, ground + 0.62f * height, z},
                (vec3){0.17f * height, 0.38f * height, 0.17f * height}, &needles);
    scene_shape(&s, &s.cylinder, (vec3){x, ground + 0.15f * height, z},
                (vec3){0.016f * height, 0.17f * height, 0.016f * height}, &bark);
}

static void draw_valley(void) {
    scene_shape(&s, &hills, GLM_VEC3_ZERO, GLM_VEC3_ONE, &grass);
    for (int i = 0; i < 500; i++) {
        float x = 1100 * spread(i, 0.755f) - 550, z = 250 - 1100 * spread(i, 0.57f);
        if (noise(x / 150, z / 150) > 0)
            draw_fir(x, hill_height(x, z), z, 18 + 12 * spread(i, 0.618f));
    }
}

static void draw_plain(void) {
    scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){9000, 1, 9000}, &grass);
}

static void draw_grove(void) {
    draw_plain();
    for (int i = 0; i < 110; i++)
        draw_fir(90 * spread(i, 0.755f) - 45, 0, -10 - 60 * spread(i, 0.57f),
                 12 + 10 * spread(i, 0.618f));
}

static void draw_avenue(void) {
    draw_plain();
    scene_shape(&s, &s.box, (vec3){0, 0, -40}, (vec3){2.5f, 0.03f, 60}, &stone);
    for (int i = 0; i < 16; i++) {
        float x = i % 2 ? 3 : -3, z = -6.0f * i;
        scene_shape(&s, &s.cylinder, (vec3){x, 2, z}, (vec3){0.04f, 2, 0.04f}, &bark);
        scene_shape(&s, &s.sphere, (vec3){x, 4.1f, z}, (vec3){0.13f, 0.13f, 0.13f}, &glass);
        draw_fir(x * (2.6f + spread(i, 0.618f)), 0, z - 2, 10 + 5 * spread(i, 0.755f));
    }
}

/* Posts on the left glow all round, and those on the right shine down. */
static void light_avenue(void) {
    elem_lamp lamps[16];
    for (int i = 0; i < 16; i++) {
        lamps[i] = elem_lamp_at(el, (vec3){i % 2 ? 3 : -3, 4.1f, -6.0f * i});
        glm_vec3_copy(i % 2 ? (vec3){50, 60, 70} : (vec3){9, 4.4f, 1.3f}, lamps[i].color);
        lamps[i].direction[1] = i % 2 ? -1 : 0;
        lamps[i].range = 16;
    }
    elem_set_lamps(el, lamps, 16);
}

/* A hall with a torch on each pillar, and a doorway in its far wall, at z = -10. */
static void draw_dungeon(void) {
    for (int side = -1; side <= 1; side += 2) {
        scene_shape(&s, &s.box, (vec3){0, 2 + 2.1f * side, -8}, (vec3){4, 0.1f, 12}, &stone);
        scene_shape(&s, &s.box, (vec3){3.6f * side, 2, -8}, (vec3){0.1f, 2, 12}, &stone);
        scene_shape(&s, &s.box, (vec3){2.2f * side, 2, -10}, (vec3){1.3f, 2, 0.15f}, &stone);
        for (int i = 0; i < 3; i++) {
            float x = 1.9f * side, z = -3.6f * i;
            scene_shape(&s, &s.box, (vec3){1.3f * x, 2, z}, (vec3){0.3f, 2, 0.3f}, &stone);
            scene_shape(&s, &s.box, (vec3){0, 3.85f, z}, (vec3){3.5f, 0.15f, 0.2f}, &bark);
            scene_shape(&s, &s.box, (vec3){1.1f * x, 1.7f, z}, (vec3){0.2f, 0.015f, 0.015f}, &bark);
            scene_shape(&s, &s.cylinder, (vec3){x, 1.8f, z}, (vec3){0.03f, 0.2f, 0.03f}, &bark);
        }
    }
    scene_shape(&s, &s.box, (vec3){0, 3.4f, -10}, (vec3){0.9f, 0.6f, 0.15f}, &stone);
    scene_shape(&s, &s.box, (vec3){0, 2, -20}, (vec3){4, 2, 0.1f}, &stone);
}

/* Boxes keep the torches' light in the hall, and a cold shaft in the room behind it. */
static void light_dungeon(void) {
    elem_flame torches[6];
    for (int i = 0; i < 6; i++) {
        vec3 head = {i < 3 ? -1.9f : 1.9f, 2, -3.6f * (i % 3)};
        elem_fire_preset(el, ELEM_FIRE_TORCH, head, NULL, &torches[i]);
        torches[i].light = (elem_cast_light){3, {0, 2, -2.85f}, {3.5f, 2, 7}, 0};
    }
    elem_fire_update(elem_fire_create(el, NULL), torches, 6);
    elem_lamp shaft = elem_lamp_at(el, (vec3){0.6f, 4, -12.5f});
    glm_vec3_copy((vec3){30, 70, 100}, shaft.color);
    glm_vec3_copy((vec3){-0.2f, -1, 0}, shaft.direction);
    glm_vec3_copy((vec3){0, 2, -15}, shaft.box_center);
    glm_vec3_copy((vec3){3.5f, 2, 5.1f}, shaft.box_half_extents);
    shaft.range = 12;
    shaft.inner_angle = 0.15f;
    shaft.outer_angle = 0.4f;
    elem_set_lamps(el, &shaft, 1);
    elem_fog_volume volumes[2] = {elem_fog_volume_at(el, (vec3){0, 2, -8}),
                                  elem_fog_volume_at(el, (vec3){0, 0, 0})};
    glm_vec3_copy((vec3){4, 2.5f, 13}, volumes[0].half_extents); /* no sky in here */
    volumes[0].softness = volumes[0].density = 0;
    volumes[0].shelter = 1;
    glm_vec3_copy((vec3){12, 0.7f, 60}, volumes[1].half_extents); /* mist on the floor */
    volumes[1].softness = 0.8f;
    volumes[1].density = 0.6f;
    elem_fog_set_volumes(fog, volumes, 2);
}

/* Three showers, streaked with heavier rain, that drift with the wind. A pixel is 60 m. */
static void set_showers(void) {
    static unsigned char pixels[256][256][2];
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++) {
            float off = fminf(hypotf(x - 116, y - 200), 7 + hypotf(x - 160, y - 192));
            off = fminf(off, hypotf(x - 150, y - 120)) + 9 * noise(x / 12.0f, y / 12.0f);
            float streak = glm_clamp_zo(0.4f + 1.5f * noise(x / 3.0f, y / 7.0f));
            pixels[y][x][0] = (unsigned char)(255 - 255 * glm_smoothstep(28, 60, off));
            pixels[y][x][1] = (unsigned char)(255 * streak * (1 - glm_smoothstep(8, 21, off)));
        }
    elem_set_weather_map(
        el,
        &(elem_weather_map){pixels[0][0], 256, 256, 2, {-7680, 0, -15000}, {15360, 15360}, 1, 1});
    elem_set_wind(el, &(elem_wind){{3, 0, 0}, 0});
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "fog", argc, argv);
    el = elem_create(NULL);
    app_measure(&a, el);
    fog = elem_fog_create(el, NULL);
    scene_open(&s, el);
    hills = mesh_surface(160, 160, hill_point);
    fir = mesh_surface(12, 28, fir_point);
    sun_shadow shadow;
    sun_shadow_open(&shadow, 1024, 2);

    elem_fog_params mist = elem_fog_defaults();
    void (*draw)(void) = draw_valley;
    float shadow_distance = 0;
    vec3 sun = {-0.6f, 0.11f, -1};
    if (app_scene_is(&a, "grove")) {
        app_look(&a, (vec3){0, 1.7f, 6}, (vec3){0, 6, -20});
        glm_vec3_copy((vec3){0.3f, 0.24f, -1}, sun);
        elem_set_exposure(el, 0, -0.6f);
        mist.self_shadow = 0.3f;
        mist.visibility = 200;
        mist.scale_height = 15;
        mist.wisps = 0.5f;
        mist.anisotropy = 0.65f;
        shadow_distance = 90;
        draw = draw_grove;
    } else if (app_scene_is(&a, "rain")) {
        app_look(&a, (vec3){0, 330, 300}, (vec3){0, 560, -1500});
        glm_vec3_copy((vec3){-1, 0.45f, 0.1f}, sun);
        mist.visibility = 1100;
        mist.rain = 60;
        elem_clouds_params deck = elem_clouds_defaults();
        deck.cover = 0.4f;
        deck.darkness = 0.6f;
        deck.thickness = 2000;
        elem_clouds_update(elem_clouds_create(el, NULL), &deck);
        set_showers();
    } else if (app_scene_is(&a, "lamps")) {
        app_look(&a, (vec3){-0.5f, 1.7f, 9}, (vec3){0, 2.6f, -6});
        glm_vec3_copy((vec3){0.3f, -0.4f, -1}, sun);
        elem_set_exposure(el, 0, -0.5f);
        mist.visibility = 70;
        mist.wisps = 0.6f;
        light_avenue();
        draw = draw_avenue;
    } else if (app_scene_is(&a, "dungeon")) {
        app_look(&a, (vec3){0.6f, 1.5f, 3.4f}, (vec3){-0.3f, 1.6f, -4});
        elem_set_light(el, &(elem_light){{0, 1, 0}, {0}, {0.004f, 0.005f, 0.007f}, {0}});
        mist.visibility = 55;
        mist.wisps = 0.8f;
        mist.wisp_size = 1.2f;
        elem_set_wind(el, &(elem_wind){{0.1f, 0, 0.15f}, 0});
        light_dungeon();
        draw = draw_dungeon;
    } else {
        app_look(&a, (vec3){40, 290, 400}, (vec3){-130, 160, -300});
        mist.visibility = 250;
        mist.scale_height = 28;
        mist.ground_height = 75;
        mist.wisps = 0.7f;
        mist.wisp_size = 150;
        shadow_distance = 3000;
    }
    elem_fog_update(fog, &mist);
    if (!app_scene_is(&a, "dungeon")) {
        elem_sky_params air = elem_sky_defaults();
        glm_vec3_copy(sun, air.sun_direction);
        elem_sky_update(elem_sky_create(el, NULL), &air);
        elem_air_create(el, NULL);
    }

    a.near_plane = draw == draw_valley ? 2 : 0.1f;
    a.far_plane = 12000;
    while (app_frame(&a)) {
        elem_set_time(el, a.time);
        elem_view view = app_view(&a);
        while (shadow_distance > 0 && sun_shadow_pass(&shadow, &s, el, &view, shadow_distance))
            draw();
        scene_begin(&s, el, &view);
        draw();
        elem_draw(el, &view);
    }
    sun_shadow_close(&shadow);
    mesh_free(&hills);
    mesh_free(&fir);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
