/* The density's law, on the GPU and in the query, against a version written from docs/fog.md. */
#include "support/fog_stage.h"

static uint32_t pcg(uint32_t x) {
    x = x * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28) + 4)) ^ x) * 277803737u;
    return (x >> 22) ^ x;
}

static double quintic(double x) {
    return x * x * x * (10 - 15 * x + 6 * x * x);
}

static double gradient_noise(double x, double y, double z, int period) {
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        int cx = (int)floor(x) + i % 2, cy = (int)floor(y) + i / 2 % 2, cz = (int)floor(z) + i / 4;
        int mask = period - 1;
        uint32_t h = pcg((cx & mask) + 16 * (cy & mask) + 256 * (cz & mask) + 4096 * period);
        vec3 gradient = {(h & 255) - 127.5f, (h >> 8 & 255) - 127.5f, (h >> 16 & 255) - 127.5f};
        glm_vec3_normalize(gradient);
        sum += quintic(1 - fabs(x - cx)) * quintic(1 - fabs(y - cy)) * quintic(1 - fabs(z - cz)) *
               glm_vec3_dot(gradient, (vec3){x - cx, y - cy, z - cz});
    }
    return sum;
}

static double noise(double x, double y, double z) {
    double sum = gradient_noise(x, y, z, 4) + gradient_noise(2 * x, 2 * y, 2 * z, 8) / 2;
    return fmin(fmax(0.5 + 1.1 * sum, 0), 1);
}

/* A ramp over 400 m, from no rain in the west to 25 mm/h in the east. */
static const unsigned char ramp[4] = {0, 0, 0, 255};
static const elem_weather_map ramp_map = {ramp, 2, 1, 2, {-400, 0, 0}, {800, 100}, 0, 0};

static double law(const elem_fog_params *f, const float wind[3], const double p[3], int mapped) {
    double t = elem_get_time(el), h = fmax(p[1] - f->ground_height, 0), all = 3.912 / f->visibility;
    double rain = 2.12e-4 * pow(f->rain, 0.68), snow = 4.917e-3 * f->snow;
    double falling = fmin(rain + snow, fmax(all - 9.78e-5, 0));
    double haze =
        (all - falling) * exp(-h / f->scale_height) *
        (0.6 + 0.4 * noise((p[0] - wind[0] * t) / 80, p[1] / 80, (p[2] - wind[2] * t) / 80));
    if (falling == 0 || h > (f->cloud_base > 0 ? f->cloud_base : 1200))
        return haze;
    double slant = (rain / (3.62 * pow(f->rain, 0.137)) + snow) / (rain + snow);
    double x = p[0] + wind[0] * slant * (p[1] - f->ground_height - 60);
    double z = p[2] + wind[2] * slant * (p[1] - f->ground_height - 60);
    double green = fmin(fmax(0.5 + x / 400, 0), 1) / fmin((f->rain + f->snow) / 25, 1);
    return haze + falling * (mapped ? fmin(green, 1) : 1) *
                      (0.4 + 1.2 * noise((x - wind[0] * t) / 120, 0, (z - wind[2] * t) / 120));
}

enum { TEXELS = 128 * 32 * 128 };
static float texels[TEXELS];

static void read_density(elem_fog *fog, vec3 eye) {
    target_float(8, 8);
    elem_view view = view_look(eye, (vec3){eye[0], eye[1], eye[2] - 1}, 1);
    assert_ok(elem_prepare(el, &view));
    glGetTextureImage(elem_fog_density(fog), 0, GL_RED, GL_FLOAT, sizeof texels, texels);
}

static elem_fog *default_volume(void) {
    return elem_fog_create(el, &(elem_fog_desc){.grid = {2, 2, 2}});
}

static void check_density(elem_fog *fog, const elem_fog_params *params, int mapped, double bound) {
    elem_wind wind = elem_get_wind(el);
    float low[3], high[3];
    assert_ok(elem_fog_update(fog, params));
    read_density(fog, (vec3){31, 40, -17});
    assert_ok(elem_fog_density_box(fog, low, high));
    double worst = 0, squares = 0, count = 0;
    for (int i = 0; i < TEXELS; i += 101, count++) {
        const int at[3] = {i % 128, i / 128 % 32, i / (128 * 32)}, size[3] = {128, 32, 128};
        double p[3];
        for (int k = 0; k < 3; k++)
            p[k] = low[k] + (at[k] + 0.5) * (high[k] - low[k]) / size[k];
        double error = texels[i] / law(params, wind.velocity, p, mapped) - 1;
        worst = fmax(worst, fabs(error));
        squares += error * error;
    }
    assert_below(worst, bound);
    assert_below(sqrt(squares / count), bound / 4);
}

static void texture_follows_the_law(void **state) {
    elem_fog *fog = default_volume();
    elem_fog_params params = elem_fog_defaults();
    assert_ok(elem_set_wind(el, &(elem_wind){{4, 0, -3}, 0}));
    assert_ok(elem_set_time(el, 30 * 86400.0));
    params.ground_height = 5;
    check_density(fog, &params, 0, 0.02);
    params.visibility = 40000; /* clear air, which leaves rain no share */
    params.scale_height = 25;
    params.rain = 10;
    check_density(fog, &params, 0, 0.02);
    params.visibility = 500;
    params.snow = 0.5f;
    params.cloud_base = 70;
    check_density(fog, &params, 0, 0.05);
    assert_ok(elem_set_weather_map(el, &ramp_map));
    params.cloud_base = 1200;
    params.scale_height = 60;
    check_density(fog, &params, 1, 0.05);
}

static void noise_fills_its_range(void **state) {
    elem_fog *fog = default_volume();
    elem_fog_params params = stage_even_fog(3.912f);
    params.patchiness = 1;
    assert_ok(elem_fog_update(fog, &params));
    read_density(fog, GLM_VEC3_ZERO);
    double least = 1, most = 0, sum = 0;
    for (int i = 0; i < TEXELS; i++) {
        least = fmin(least, texels[i]);
        most = fmax(most, texels[i]);
        sum += texels[i];
    }
    assert_between(least, 0.599, 0.61);
    assert_between(most, 0.99, 1.001);
    assert_near(sum / TEXELS, 0.8, 0.015);
}

static void volume_follows_in_whole_texels_or_stays(void **state) {
    elem_fog *fog = default_volume();
    float low[3], high[3];
    read_density(fog, (vec3){0.3f, 0, 0});
    float before = texels[70005];
    read_density(fog, (vec3){9, 0, 0});
    assert_ok(elem_fog_density_box(fog, low, high));
    assert_near(low[0], -120 + 5 * 1.875, 1e-4);
    assert_near(high[1] - low[1], 120, 1e-4);
    assert_near(texels[70000] / before, 1, 1e-3);

    elem_fog_params params = elem_fog_defaults();
    params.fixed = 1;
    params.center[0] = 1000.5f;
    assert_ok(elem_fog_update(fog, &params));
    read_density(fog, (vec3){9, 0, 0});
    assert_ok(elem_fog_density_box(fog, low, high));
    assert_near(low[0], 880.5, 1e-4);
}

static void change_of_wind_does_not_move_the_haze(void **state) {
    elem_fog *fog = default_volume();
    assert_ok(elem_set_time(el, 5000));
    read_density(fog, GLM_VEC3_ZERO);
    float before = texels[70000];
    assert_ok(elem_set_wind(el, &(elem_wind){{-9, 0, 3}, 0.5f}));
    read_density(fog, GLM_VEC3_ZERO);
    assert_near(texels[70000] / before, 1, 1e-4);
    assert_ok(elem_set_time(el, 5004));
    read_density(fog, GLM_VEC3_ZERO);
    assert_above(fabs(texels[70000] / before - 1), 0.005);
}

static double depth_to_wall(float distance) {
    framebuffer target = target_make(9, 9, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.1f);
    stage_depth_range(&view, distance / 100, 2 * distance);
    stage wall = STAGE({{0, 0, -distance - 1}, {distance, distance, 1}});
    return -log(pixel(stage_transmittance(wall, &target, &view), 4, 4)[0]);
}

static void optical_depth_agrees_with_visibility(void **state) {
    elem_fog *fog = stage_fog(9, 9);
    double worst = 0;
    for (int i = 0; i < 8; i++) {
        float distance = 5 * powf(3, i); /* to 11 km */
        elem_fog_params params = stage_even_fog(3 * distance);
        params.rain = i % 2 ? 8 : 0;
        assert_ok(elem_fog_update(fog, &params));
        worst = fmax(worst, fabs(depth_to_wall(distance) / (3.912 / 3) - 1));
    }
    assert_below(worst, 0.01);

    elem_fog_params params = elem_fog_defaults();
    params.visibility = 6000;
    params.scale_height = 1e6f;
    assert_ok(elem_fog_update(fog, &params));
    assert_near(depth_to_wall(4000) / (0.8 * 3.912 * 4000 / 6000), 1, 0.02);
    double inside = 0;
    for (int z = 0; z < 70; z++)
        inside += law(&params, GLM_VEC3_ZERO, (double[3]){0, 0, -z - 0.5}, 0);
    assert_near(depth_to_wall(70) / inside, 1, 0.02);
}

/* Mean extinction over each 10 m, from well inside the volume to past it, moves without a step. */
static void border_cannot_be_seen(void **state) {
    elem_fog *fog = stage_fog(9, 9);
    elem_fog_params params = stage_even_fog(300);
    params.patchiness = 1;
    assert_ok(elem_fog_update(fog, &params));
    double reached = depth_to_wall(70), last = (reached - depth_to_wall(60)) * 30 / 3.912,
           worst = 0;
    for (int distance = 80; distance <= 160; distance += 10) {
        double depth = depth_to_wall(distance), mean = (depth - reached) * 30 / 3.912;
        worst = fmax(worst, fabs(mean - last));
        reached = depth;
        last = mean;
    }
    assert_below(worst, 0.07);
    assert_near(last, 0.8, 0.04);
}

/* The worst, as a share of the transmittance, or of `least` if that is more. */
static double query_error(elem_fog *fog, stage boxes, vec3 eye, vec3 at, double least) {
    framebuffer target = target_float(64, 36);
    elem_view view = view_look(eye, at, 0.35f);
    image drawn = stage_transmittance(boxes, &target, &view);
    double worst = 0;
    for (int i = 0; i < 64 * 36; i += 7) {
        double origin[3], ray[3];
        view_ray(&view, i % 64, i / 64, origin, ray);
        double t = stage_hit(boxes, origin, ray);
        vec3 to = {eye[0] + t * ray[0], eye[1] + t * ray[1], eye[2] + t * ray[2]};
        double asked = elem_fog_transmittance(fog, eye, to);
        worst = fmax(worst, fabs(drawn.rgba[4 * i] - asked) / fmax(asked, least));
    }
    return worst;
}

static void query_agrees_with_what_is_drawn(void **state) {
    elem_fog *fog = stage_fog(64, 36);
    elem_fog_params params = elem_fog_defaults();
    params.visibility = 150;
    params.scale_height = 12;
    params.wisps = 0.6f;
    assert_ok(elem_fog_update(fog, &params));
    assert_ok(elem_set_time(el, 1234));
    elem_fog_volume volumes[12];
    for (int i = 0; i < 12; i++) {
        volumes[i] = elem_fog_volume_defaults();
        volumes[i].shape = i % 2 ? ELEM_FOG_ELLIPSOID : ELEM_FOG_BOX;
        glm_vec3_copy((vec3){test_random(-9, 9), test_random(0, 4), test_random(-35, -5)},
                      volumes[i].center);
        glm_vec3_copy((vec3){test_random(2, 6), test_random(1, 3), test_random(2, 6)},
                      volumes[i].half_extents);
        volumes[i].yaw = test_random(-3, 3);
        volumes[i].density = i < 9 ? 0.1f : 0;
        volumes[i].clear = i < 9 ? 0 : 1;
    }
    stage yard = STAGE({{0, -1, 0}, {90, 1, 90}}, {{0, 0, -60}, {90, 90, 1}});
    assert_below(query_error(fog, yard, (vec3){0, 2, 5}, (vec3){0, 2, -20}, 0), 0.05);
    /* The picture knows the edge of a volume only to a column and a slice. */
    assert_ok(elem_fog_set_volumes(fog, volumes, 12));
    assert_below(query_error(fog, yard, (vec3){0, 2, 5}, (vec3){0, 2, -20}, 1), 0.05);
    assert_below(query_error(fog, yard, (vec3){0, 2, 5}, (vec3){0, 2, -20}, 0.1), 0.08);

    params = elem_fog_defaults();
    params.rain = 20;
    params.cloud_base = 200;
    assert_ok(elem_fog_update(fog, &params));
    assert_ok(elem_fog_set_volumes(fog, NULL, 0));
    assert_ok(elem_set_weather_map(el, &ramp_map));
    assert_below(query_error(fog, STAGE({{0, 0, -600}, {900, 900, 1}}), (vec3){0, 30, 0},
                             (vec3){0, 150, -600}, 0),
                 0.05);
    assert_ok(elem_enable(el, fog, 0));
    assert_near(elem_fog_transmittance(fog, GLM_VEC3_ZERO, (vec3){900, 0, 0}), 1, 0);
}

/* Where a row of the picture is most veiled, in metres east at the curtain's distance of 2 km. */
static double curtain_at(image left, int row) {
    double weight = 0, moment = 0;
    for (int x = 0; x < left.width; x++) {
        double depth = log(pixel(left, left.width - 1, row)[0] / pixel(left, x, row)[0]);
        weight += depth;
        moment += depth * (x + 0.5 - left.width / 2.0) * 25;
    }
    assert_above(weight, 1);
    return moment / weight;
}

static void curtain_slants_and_moves_with_the_wind(void **state) {
    unsigned char pixels[16][16][2] = {{{0}}};
    pixels[8][8][1] = 255;
    assert_ok(elem_set_weather_map(
        el, &(elem_weather_map){pixels[0][0], 16, 16, 2, {-1700, 0, -3700}, {3200, 3200}, 0, 1}));
    assert_ok(elem_set_wind(el, &(elem_wind){{3, 0, 0}, 0}));
    elem_fog_params params = elem_fog_defaults();
    params.rain = 25;
    params.visibility = 1960;
    assert_ok(elem_fog_update(stage_fog(64, 64), &params));
    framebuffer target = target_float(64, 64);
    elem_view view = view_look((vec3){0, 800, 0}, (vec3){0, 800, -1}, 2 * atanf(0.4f));
    image now = stage_transmittance((stage){0}, &target, &view);
    double lean = (curtain_at(now, 44) - curtain_at(now, 32)) / (12 * 25);
    assert_near(lean, -3 / (3.62 * pow(25, 0.137)), 0.02);
    assert_above(image_mean(image_crop(now, 0, 56, 64, 8)), 0.998); /* above the cloud base */
    assert_ok(elem_set_time(el, 100));
    image later = stage_transmittance((stage){0}, &target, &view);
    assert_near(curtain_at(later, 32) - curtain_at(now, 32), 300, 10);
}

RUN_TESTS(TEST(texture_follows_the_law), TEST(noise_fills_its_range),
          TEST(volume_follows_in_whole_texels_or_stays),
          TEST(change_of_wind_does_not_move_the_haze), TEST(optical_depth_agrees_with_visibility),
          TEST(border_cannot_be_seen), TEST(query_agrees_with_what_is_drawn),
          TEST(curtain_slants_and_moves_with_the_wind))
