/* The fog's glow, and the light under it, against photons traced by tools/trace_slab.c. The table
 * is described in tests/data/fog.md. */
#include "support/fog_stage.h"

enum { BANDS = 10, SECTORS = 4 };

typedef struct row {
    float anisotropy, albedo, depth, sun, ground, level, direct, mean, radiance[BANDS][SECTORS];
    char look[8];
} row;

static int row_read(FILE *table, row *r) {
    int read = fscanf(table, " %f,%f,%f,%f,%f,%f,%7[a-z],%f,%f", &r->anisotropy, &r->albedo,
                      &r->depth, &r->sun, &r->ground, &r->level, r->look, &r->direct, &r->mean);
    for (int i = 0; i < BANDS * SECTORS; i++)
        read += fscanf(table, ",%f", &r->radiance[i / SECTORS][i % SECTORS]) == 1;
    return read == 9 + BANDS * SECTORS;
}

/* A sun of 1 in the north under a black sky, or else an even sky of 1, over a layer so low that the
 * air between counts for nothing. */
static void set_scene(const row *r) {
    elem_sky_params sky = elem_sky_defaults();
    float sun = glm_rad(fabsf(r->sun)), sunny = r->sun > 0;
    sky.model = ELEM_SKY_GLSL;
    glm_vec3_copy((vec3){0, sinf(sun), -cosf(sun)}, sky.sun_direction);
    glm_vec3_fill(sky.light_color, sunny);
    glm_vec3_fill(sky.ambient_up, 1 - sunny);
    glm_vec3_fill(sky.ambient_down, r->ground * (sunny ? sinf(sun) : 1));
    sky.user[0] = sky.ambient_up[0];
    sky.user[1] = sky.ambient_down[0];
    assert_ok(elem_sky_update(elem_get_sky(el), &sky));
    assert_ok(elem_set_exposure(el, 1 / elem_sky_scale(elem_get_sky(el)), 0));
    elem_fog_params fog = elem_fog_defaults();
    fog.scale_height = 2;
    fog.visibility = 3.912f * fog.scale_height / r->depth;
    fog.patchiness = 0;
    fog.anisotropy = r->anisotropy;
    glm_vec3_fill(fog.albedo, r->albedo);
    assert_ok(elem_fog_update(elem_get_fog(el), &fog));
}

/* The mean over one band and sector, from a pixel in each of its quarters. */
static double radiance_drawn(const row *r, const framebuffer *target, int band, int sector) {
    float height = r->level == 0 ? 16 : fmaxf(-2 * logf(r->level), 0.01f), down = r->look[0] == 'd';
    float behind = down ? elem_get_light(el).ambient_down[1] : r->sun < 0;
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        float sine = (band + 0.5f) / BANDS, across = sqrtf(1 - sine * sine);
        float turn = (sector + 0.25f + 0.5f * i) * GLM_PIf / SECTORS;
        vec3 eye = {0, height, 0};
        vec3 at = {across * sinf(turn), height + (down ? -sine : sine), -across * cosf(turn)};
        elem_view view = view_look(eye, at, 0.01f);
        target_clear(behind, behind, behind);
        stage_draw(STAGE({{0, -1, 0}, {900, 1, 900}}), &view, behind);
        assert_ok(elem_fog_draw(elem_get_fog(el), &view));
        sum += pixel(image_read(target), 0, 0)[1] / 2;
    }
    return sum;
}

static void glow_and_ground_match_traced_photons(void **state) {
    elem_sky_create(el, &(elem_sky_desc){16, "vec3 elem_sky(vec3 d) {"
                                             " return vec3(elem_sky_user(d.y > 0.0 ? 0 : 1)); }"});
    stage_fog(2, 2);
    framebuffer target = target_make(1, 1, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    FILE *table = fopen("tests/data/fog_traced.csv", "r");
    assert_non_null(table);
    assert_int_equal(fscanf(table, "%*s"), 0);
    double worst_mean = 0, worst_spread[2] = {0, 0}, worst_ground = 0;
    int rows = 0;
    for (row r; row_read(table, &r); rows++) {
        set_scene(&r);
        double drawn = 0, traced = 0, squares = 0, ground = 0;
        for (int i = 0; i < 12; i++) {
            int band = 1 + 3 * (i / SECTORS);
            double got = radiance_drawn(&r, &target, band, i % SECTORS);
            drawn += got * (band + 0.5);
            traced += r.radiance[band][i % SECTORS] * (band + 0.5);
            squares += pow(got / r.radiance[band][i % SECTORS] - 1, 2) / 12;
        }
        if (r.level == 1) {
            elem_light light = elem_get_light(el);
            ground =
                (light.ambient_up[1] + light.color[1] * light.direction[1]) / (r.direct + r.mean) -
                1;
        }
        if (getenv("ELEM_TEST_VERBOSE"))
            printf("g %.2f, albedo %.2f, depth %4.1f, sun %2.0f, level %.1f, %-4s: mean %+5.1f%%, "
                   "directions %4.1f%% RMS, ground %+5.1f%%\n",
                   r.anisotropy, r.albedo, r.depth, r.sun, r.level, r.look,
                   100 * (drawn / traced - 1), 100 * sqrt(squares), 100 * ground);
        worst_mean = fmax(worst_mean, fabs(drawn / traced - 1));
        worst_spread[r.anisotropy > 0.5] = fmax(worst_spread[r.anisotropy > 0.5], sqrt(squares));
        worst_ground = fmax(worst_ground, fabs(ground));
    }
    fclose(table);
    assert_int_equal(rows, 48);
    assert_below(worst_mean, 0.15);
    assert_below(worst_spread[0], 0.1);
    assert_below(worst_spread[1], 0.2); /* a sharp forward peak keeps too narrow an aureole */
    assert_below(worst_ground, 0.08);
}

RUN_TESTS(TEST(glow_and_ground_match_traced_photons))
