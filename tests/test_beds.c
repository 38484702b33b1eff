#include "support/support.h"

/* The CIE 1931 observer at every 10 nm from 400 nm. */
static const double observer[38][3] = {
    {.0143, .0004, .0679},  {.0435, .0012, .2074},  {.1344, .0040, .6456},  {.2839, .0116, 1.3856},
    {.3483, .0230, 1.7471}, {.3362, .0380, 1.7721}, {.2908, .0600, 1.6692}, {.1954, .0910, 1.2876},
    {.0956, .1390, .8130},  {.0320, .2080, .4652},  {.0049, .3230, .2720},  {.0093, .5030, .1582},
    {.0633, .7100, .0782},  {.1655, .8620, .0422},  {.2904, .9540, .0203},  {.4334, .9950, .0087},
    {.5945, .9950, .0039},  {.7621, .9520, .0021},  {.9163, .8700, .0017},  {1.0263, .7570, .0011},
    {1.0622, .6310, .0008}, {1.0026, .5030, .0003}, {.8544, .3810, .0002},  {.6424, .2650, 0},
    {.4479, .1750, 0},      {.2835, .1070, 0},      {.1649, .0610, 0},      {.0874, .0320, 0},
    {.04677, .0170, 0},     {.0227, .00821, 0},     {.01136, .004102, 0},   {.00579, .002091, 0},
    {.002899, .001047, 0},  {.00144, .00052, 0},    {.00069, .000249, 0},   {.000332, .00012, 0},
    {.000166, .00006, 0},   {.000083, .00003, 0}};

/* In cd/m2. */
static void planck_xyz(double kelvin, double xyz[3]) {
    const double h = 6.62607015e-34, c = 299792458, k = 1.380649e-23;
    xyz[0] = xyz[1] = xyz[2] = 0;
    for (int i = 0; i < 38 * 3; i++) {
        int band = i / 3;
        double wavelength = (400 + 10 * band) * 1e-9;
        xyz[i % 3] += 683 * observer[band][i % 3] * 10e-9 * 2 * h * c * c / pow(wavelength, 5) /
                      expm1(h * c / (wavelength * k * kelvin));
    }
}

static double planck_srgb(double kelvin, int channel) {
    static const double to_srgb[2][3] = {{3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}};
    const double *row = to_srgb[channel];
    double xyz[3];
    planck_xyz(kelvin, xyz);
    return fmax(row[0] * xyz[0] + row[1] * xyz[1] + row[2] * xyz[2], 0);
}

/* Red or green in output units, for a stop of the colour table. */
static double coal(double kelvin, double heat, int channel) {
    return 3.5 * planck_srgb(kelvin - 450 * (1 - heat), channel) / planck_srgb(1300, 0);
}

static void light_with(float ambient) {
    elem_light light = {{0, 1, 0}, {0}, {ambient, ambient, ambient}, {ambient, ambient, ambient}};
    assert_ok(elem_set_light(el, &light));
}

static elem_bed unlit_bed(float diameter, float heat) {
    elem_bed bed = elem_bed_defaults();
    bed.diameter = diameter;
    bed.heat = heat;
    bed.light.strength = 0;
    return bed;
}

/* Alpha is the bed's coverage. */
static image render(elem_beds *beds, const elem_bed *bed, const framebuffer *target,
                    const elem_view *view) {
    framebuffer_bind(target);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(elem_beds_update(beds, bed, 1));
    assert_ok(elem_beds_draw(beds, view));
    return image_read(target);
}

/* What is left when the ash is taken away, at a strength of 1. */
static image emission(elem_beds *beds, elem_bed bed, const framebuffer *target,
                      const elem_view *view) {
    bed.strength = 100;
    image glowing = render(beds, &bed, target, view);
    bed.strength = 0;
    image ash = render(beds, &bed, target, view);
    for (int i = 0; i < ash.width * ash.height * 4; i++)
        glowing.rgba[i] = (glowing.rgba[i] - ash.rgba[i]) / 100;
    return glowing;
}

static double channel_sum(image picture, int channel) {
    double sum = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        sum += picture.rgba[i * 4 + channel];
    return sum;
}

static void color_table_is_plancks_law(void **state) {
    static const double published[2][4] = {{1000, 0.6528, 0.3445, 2.686},
                                           {1500, 0.5857, 0.3931, 7738}};
    for (int i = 0; i < 2; i++) {
        double xyz[3];
        planck_xyz(published[i][0], xyz);
        assert_near(xyz[0] / (xyz[0] + xyz[1] + xyz[2]), published[i][1], 2e-4);
        assert_near(xyz[1] / (xyz[0] + xyz[1] + xyz[2]), published[i][2], 2e-4);
        assert_near(xyz[1] / published[i][3], 1, 0.002);
    }
    float table[24][32][4];
    glGetTextureImage(elem_beds_color_table(elem_beds_create(el, NULL)), 0, GL_RGBA, GL_FLOAT,
                      sizeof table, table);
    double worst = 0;
    for (int row = 0; row < 24; row++)
        for (int column = 0; column < 32; column++) {
            double field = column / 31.0, heat = row / 23.0, expected[3] = {0, 0, 0};
            double t = field < 0.3 ? field / 0.3 : pow((field - 0.3) / 0.7, 3),
                   share = t * t * (3 - 2 * t);
            for (int c = 0; c < 2; c++)
                expected[c] = (1 - share) * coal(field < 0.3 ? 950 : 1020, heat, c) +
                              share * coal(field < 0.3 ? 1020 : 1300, heat, c);
            for (int c = 0; c < 3; c++)
                worst = fmax(worst, fabs(table[row][column][c] - expected[c]) / expected[0]);
        }
    assert_below(worst, 0.02);
}

static void hottest_coal_follows_plancks_law(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(192, 192);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.13f);
    light_with(0);
    double worst = 0;
    for (int tenths = 10; tenths >= 3; tenths--) {
        image glow = emission(beds, unlit_bed(4, tenths / 10.0f), &target, &view);
        const float *hottest = glow.rgba;
        for (int i = 0; i < 192 * 192; i++)
            hottest = glow.rgba[i * 4] > hottest[0] ? glow.rgba + i * 4 : hottest;
        double red = coal(1300, tenths / 10.0, 0), green = coal(1300, tenths / 10.0, 1);
        worst = fmax(worst, fabs(hottest[0] / red - 1));
        worst = fmax(worst, fabs((0.2126 * hottest[0] + 0.7152 * hottest[1]) /
                                     (0.2126 * red + 0.7152 * green) -
                                 1));
    }
    assert_below(worst, 0.05);
}

/* If all cooled together, every pixel would keep Planck's share of its glow. */
static void lumps_die_one_by_one(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(128, 128);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.18f);
    light_with(0);
    image full = emission(beds, unlit_bed(4, 1), &target, &view);
    double dead_before = -0.1;
    for (int step = 0; step < 4; step++) {
        double heat = 0.9 - 0.17 * step, dead = 0, alive = 0, all = 0;
        double share = coal(1300, heat, 0) / 3.5;
        image glow = emission(beds, unlit_bed(4, (float)heat), &target, &view);
        for (int i = 0; i < 128 * 128 * 4; i += 4)
            if (full.rgba[i] > 0.2) {
                all++;
                dead += glow.rgba[i] < 0.1 * share * full.rgba[i];
                alive += glow.rgba[i] > 0.8 * share * full.rgba[i];
            }
        assert_above(dead / all, dead_before + 0.08);
        assert_above(alive / all, 0.08);
        assert_above((dead + alive) / all, 0.65);
        dead_before = dead / all;
    }
}

static void dead_bed_is_lit_by_the_scene(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(64, 64);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.15f);
    elem_bed cold = unlit_bed(0.7f, 0), ashen = unlit_bed(0.7f, 0.3f);
    light_with(0);
    double dark = image_mean(render(beds, &cold, &target, &view));
    light_with(1);
    double charcoal = image_mean(render(beds, &cold, &target, &view)) - dark;
    image grey = render(beds, &ashen, &target, &view);
    assert_between(charcoal, 0.03, 0.12);
    double ash = 0;
    for (int i = 0; i < 64 * 64; i++)
        ash += grey.rgba[i * 4 + 2] > 0.15;
    assert_between(ash / (64 * 64), 0.1, 0.6);
    assert_near(channel_sum(grey, 2) / channel_sum(grey, 0), 1, 0.15);
    light_with(3);
    assert_near((image_mean(render(beds, &cold, &target, &view)) - dark) / charcoal, 3, 0.03);
    light_with(0);
    elem_lamp lamp = {.position = {0, 4, 0}, .color = {16, 16, 16}, .range = 99};
    assert_ok(elem_set_lamps(el, &lamp, 1));
    double by_lamp = image_mean(render(beds, &cold, &target, &view)) - dark;
    assert_ok(elem_set_lamps(el, NULL, 0));
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, 0}, {1, 1, 1}, {0}, {0}}));
    double by_sun = image_mean(render(beds, &cold, &target, &view)) - dark;
    assert_between(by_sun / charcoal, 0.7, 1);
    assert_near(by_lamp / by_sun, 1, 0.06);
}

static void wider_bed_has_more_coals_not_larger_ones(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(144, 72);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.36f);
    elem_bed bed = unlit_bed(40, 1);
    assert_ok(elem_set_wind(el, &(elem_wind){.velocity = {0}})); /* its waves cross the tiles */
    light_with(0);
    image picture = render(beds, &bed, &target, &view), tile = image_crop(picture, 0, 0, 72, 72);
    assert_below(image_rms_difference(tile, image_crop(picture, 72, 0, 72, 72)), 0.02);
    assert_above(image_rms_difference(tile, image_crop(picture, 36, 0, 72, 72)), 0.3);
    bed.seed = 5;
    assert_above(image_rms_difference(picture, render(beds, &bed, &target, &view)), 0.3);
}

static void has_relief_from_the_side(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(160, 40);
    elem_view view =
        view_look((vec3){0, 0.04f, 20}, (vec3){0, 0.04f, 0}, 0.008f); /* 4 mm a pixel */
    elem_bed bed = unlit_bed(0.7f, 1);
    image side = render(beds, &bed, &target, &view);
    double tallest = 0, heights[160];
    int peaks = 0;
    for (int x = 0; x < 160; x++) {
        heights[x] = 0.004 * channel_sum(image_crop(side, x, 0, 1, 40), 3);
        tallest = fmax(tallest, heights[x]);
    }
    for (int x = 4; x < 156; x++)
        peaks += 2 * heights[x] - heights[x - 4] - heights[x + 4] > 0.004;
    assert_between(tallest, 0.05, 0.1);
    assert_above(peaks, 8);
}

/* The error of the rim's pixels against a render with 16 times as many, over a cut-out's. */
static double rim_error(elem_beds *beds, int samples, vec3 eye) {
    elem_bed bed = unlit_bed(0.7f, 1);
    framebuffer large = target_float(384, 256);
    elem_view view = view_look(eye, GLM_VEC3_ZERO, 0.25f);
    image fine = render(beds, &bed, &large, &view), reference = image_shrink(fine, 4);
    framebuffer target = target_make(96, 64, GL_RGBA16F, GL_DEPTH_COMPONENT24, samples);
    image drawn = render(beds, &bed, &target, &view);
    double error = 0, cut_out = 0;
    for (int i = 0; i < 96 * 64; i++) {
        double truth = reference.rgba[i * 4 + 3];
        error += pow(drawn.rgba[i * 4 + 3] - truth, 2);
        cut_out += pow((pixel(fine, i % 96 * 4 + 2, i / 96 * 4 + 2)[3] > 0.5) - truth, 2);
    }
    return sqrt(error / cut_out);
}

static void rim_is_smooth_with_and_without_multisampling(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    for (int samples = 0; samples <= 4; samples += 4) {
        assert_below(rim_error(beds, samples, (vec3){0, 2.5f, 0.1f}), 0.8);
        assert_below(rim_error(beds, samples, (vec3){0, 1.2f, 1.8f}), 0.8);
        assert_below(rim_error(beds, samples, (vec3){0, 0.3f, 2}), 0.8);
    }
}

static void keeps_its_brightness_far_off(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(256, 256);
    elem_bed bed = unlit_bed(0.7f, 1);
    light_with(0);
    double near_by = 0;
    for (int width = 1; width <= 256; width *= 4) {
        elem_view view = view_from_above((vec3){0.013f, 0, 0.021f}, 0.35f * width);
        double total = channel_sum(render(beds, &bed, &target, &view), 0) * width * width;
        near_by = width == 1 ? total : near_by;
        assert_between(total / near_by, 0.65, 1.35);
    }
}

static void lies_on_a_slope(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(64, 64);
    elem_bed bed = unlit_bed(0.7f, 1);
    light_with(0);
    elem_view view = view_look((vec3){0, 1, 1}, GLM_VEC3_ZERO, 0.6f);
    image level = render(beds, &bed, &target, &view);
    glm_vec3_copy((vec3){0, 5 * cosf(0.6f), 5 * sinf(0.6f)}, bed.normal);
    assert_above(image_rms_difference(level, render(beds, &bed, &target, &view)), 0.1);
    float turned = GLM_PI_4f + 0.6f; /* the eye turns with the bed */
    view = view_look((vec3){0, GLM_SQRT2f * cosf(turned), GLM_SQRT2f * sinf(turned)}, GLM_VEC3_ZERO,
                     0.6f);
    assert_below(image_rms_difference(level, render(beds, &bed, &target, &view)), 0.005);
}

static void writes_depth_and_never_fights_the_ground(void **state) {
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,
                                     GL_DEPTH_COMPONENT32F};
    elem_beds *beds = elem_beds_create(el, NULL);
    elem_bed bed = unlit_bed(0.7f, 1);
    light_with(0);
    for (int i = 0; i < 18; i++) {
        float distance = (float[]){2, 40, 500}[i % 3];
        framebuffer target = target_make(32, 32, GL_RGBA16F, formats[i / 3 % 3], i < 9 ? 0 : 4);
        elem_view view =
            view_look((vec3){0, 0.3f * distance, distance}, GLM_VEC3_ZERO, 1.2f / distance);
        double alone = image_mean(render(beds, &bed, &target, &view));
        target_clear(0, 0, 0);
        host_box(&view, (vec3){0, -0.5f, 0}, (vec3){1, 0.5f, 1}, GLM_VEC3_ZERO);
        assert_ok(elem_beds_draw(beds, &view));
        host_box(&view, (vec3){0, -0.5f, 0}, (vec3){1, 0.5f, 1}, GLM_VEC3_ZERO);
        assert_near(image_mean(image_read(&target)) / alone, 1, 0.01);
        host_box(&view, (vec3){0, 0.15f * distance, 0.5f * distance}, (vec3){1, 1, 0.1f},
                 GLM_VEC3_ZERO);
        assert_ok(elem_beds_draw(beds, &view));
        assert_below(image_mean(image_read(&target)), 0);
    }
}

static void casts_light_by_its_heat(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    target_float(8, 8);
    elem_view view = view_look((vec3){0, 1, 2}, GLM_VEC3_ZERO, 1);
    elem_bed bed = elem_bed_defaults();
    elem_lamp hot, warm;
    assert_ok(elem_beds_update(beds, &bed, 1));
    assert_int_equal(elem_get_lamps(el, &view, &hot, 1), 1);
    bed.heat = 0.6f;
    assert_ok(elem_beds_update(beds, &bed, 1));
    assert_int_equal(elem_get_lamps(el, &view, &warm, 1), 1);
    assert_near(warm.color[0] / hot.color[0] / (coal(1300, 0.6, 0) / 3.5), 1, 0.05);
    bed.light.strength = 0;
    assert_ok(elem_beds_update(beds, &bed, 1));
    assert_int_equal(elem_get_lamps(el, &view, &warm, 1), 0);
}

static void ten_thousand_are_one_draw(void **state) {
    static elem_bed many[10000];
    for (int i = 0; i < 10000; i++) {
        int row = i / 100;
        many[i] = unlit_bed(0.7f, 1);
        glm_vec3_copy((vec3){i % 100 - 49.5f, 0, row - 49.5f}, many[i].position);
    }
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(200, 200);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 50);
    light_with(0);
    assert_ok(elem_beds_draw(beds, &view)); /* which bakes its tiles */
    assert_ok(elem_beds_update(beds, many, 10));
    assert_ok(elem_beds_update(beds, many, 10000));
    spy = (spy_counts){0};
    assert_ok(elem_beds_update(beds, many, 10000));
    assert_int_equal(spy.buffer_uploads, 0);
    many[5000].heat = 0.99f;
    assert_ok(elem_beds_update(beds, many, 10000));
    assert_between(spy.buffer_bytes, 1, 100);
    assert_ok(elem_beds_draw(beds, &view));
    assert_int_equal(spy.draws, 1);
    assert_int_equal(spy.dispatches, 1);
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
    image cells = image_shrink(image_read(&target), 2);
    double dimmest = INFINITY;
    for (int i = 0; i < 10000; i++)
        dimmest = fmin(dimmest, cells.rgba[i * 4]);
    assert_above(dimmest, 0.01);
}

static void heat_steps_with_its_time_constants(void **state) {
    float heat = 0;
    for (int frame = 0; frame < 240; frame++)
        heat = elem_heat_step(heat, 1, 1 / 60.0f);
    assert_near(heat, 1 - exp(-1), 1e-4);
    assert_near(elem_heat_step(0.5f, 0, 120), 0.5 * exp(-2), 1e-6);
    assert_near(elem_heat_step(0.5f, 1, -3), 0.5, 0);
    assert_near(elem_heat_step(NAN, 0, NAN), 0, 0);
}

static void refuses_bad_input_and_keeps_the_last_good(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.4f);
    elem_bed items[40];
    for (int i = 0; i < 40; i++)
        items[i] = unlit_bed(0.5f, 0.5f);
    elem_bed good = elem_bed_defaults();
    image before = render(beds, &good, &target, &view);
    assert_refused(elem_beds_update(beds, NULL, 1), "beds is NULL");
    assert_refused(elem_beds_update(beds, items, ELEM_MAX_BEDS + 1), "limit");
    faults.allocation = 1;
    assert_refused(elem_beds_update(beds, items, 40), "out of memory");
    items[3].light.box_half_extents[1] = 1;
    assert_refused(elem_beds_update(beds, items, 40),
                   "beds[3].light.box_half_extents is degenerate");
    items[2].light.strength = -1;
    assert_refused(elem_beds_update(beds, items, 40), "beds[2].light.strength");
    items[1].diameter = -1;
    assert_refused(elem_beds_update(beds, items, 40), "beds[1].diameter");
    items[0].heat = NAN;
    assert_refused(elem_beds_update(beds, items, 40), "beds[0].heat is NaN");
    target_clear(0, 0, 0);
    assert_ok(elem_beds_draw(beds, &view));
    assert_below(image_max_difference(before, image_read(&target)), 0);
}

/* A sun straight overhead gives each pixel's n.y, and a sky that is bright only below must then
 * give (1 - n.y) / 2 of what an even one does. */
static void each_facet_takes_the_ambient_light_of_its_own_normal(void **state) {
    const elem_light dark = {.direction = {0, 1, 0}};
    const elem_light lights[] = {
        dark,
        {.direction = {0, 1, 0}, .ambient_up = {1, 1, 1}, .ambient_down = {1, 1, 1}},
        {.direction = {0, 1, 0}, .ambient_down = {1, 1, 1}},
        {.direction = {0, 1, 0}, .color = {1, 1, 1}}};
    elem_bed cold = elem_bed_at(el, GLM_VEC3_ZERO);
    cold.heat = cold.light.strength = 0;
    assert_ok(elem_beds_update(elem_beds_create(el, NULL), &cold, 1));
    framebuffer target = target_make(32, 32, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.1f);
    image pictures[4];
    for (int i = 0; i < 4; i++) {
        assert_ok(elem_set_light(el, &lights[i]));
        target_clear(0, 0, 0);
        assert_ok(elem_draw(el, &view));
        pictures[i] = image_read(&target);
    }
    double worst = 0, steepest = 1;
    for (int i = 1; i < 32 * 32 * 4; i += 4) {
        double glow = pictures[0].rgba[i], even = pictures[1].rgba[i] - glow;
        double up = (pictures[3].rgba[i] - glow) / even;
        worst = fmax(worst, fabs((pictures[2].rgba[i] - glow) / even - (1 - up) / 2));
        steepest = fmin(steepest, up);
    }
    assert_below(steepest, 0.6);
    assert_below(worst, 0.002);
}

/* The depth buffer gives each pixel's height, which owes nothing to the shading. */
static void hollows_outshine_the_tops(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(96, 96);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.18f);
    light_with(0);
    image glow = emission(beds, unlit_bed(8, 1), &target, &view);
    static float depths[96 * 96];
    glReadPixels(0, 0, 96, 96, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    double top = 1, bottom = 0, sums[3] = {0}, counts[3] = {0};
    for (int i = 0; i < 96 * 96; i++) {
        top = fmin(top, depths[i]);
        bottom = fmax(bottom, depths[i]);
    }
    for (int i = 0; i < 96 * 96; i++) {
        int third = (int)(2.999 * (depths[i] - top) / (bottom - top));
        sums[third] += glow.rgba[i * 4];
        counts[third]++;
    }
    assert_above(sums[1] / counts[1] / (sums[0] / counts[0]), 1.5);
    assert_above(sums[2] / counts[2] / (sums[0] / counts[0]), 4);
}

static void a_colour_gives_glow_and_lamp_its_hue(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.3f);
    elem_bed bed = elem_bed_defaults();
    light_with(0);
    double red = channel_sum(render(beds, &bed, &target, &view), 0);
    glm_vec3_copy((vec3){0.2f, 0.6f, 3}, bed.color);
    image blue = render(beds, &bed, &target, &view);
    assert_near(channel_sum(blue, 2) / red, 1, 0.02);
    assert_below(channel_sum(blue, 0) / red, 0.07);
    elem_lamp lamp;
    assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 1);
    assert_near(lamp.color[1] / lamp.color[2], 0.2, 1e-4);
    glm_vec3_scale(bed.color, 8, bed.color);
    assert_below(image_max_difference(blue, render(beds, &bed, &target, &view)), 1e-3);
}

static void wind_fans_them(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 0.3f);
    elem_bed bed = unlit_bed(0.7f, 1);
    light_with(0);
    double glow[2] = {0, 0}, change[2] = {0, 0};
    for (int windy = 0; windy < 2; windy++) {
        assert_ok(elem_set_wind(el, &(elem_wind){.velocity = {6.0f * windy, 0, 0}}));
        for (int i = 0; i < 4; i++) {
            assert_ok(elem_set_time(el, 0.37 * i));
            image before = render(beds, &bed, &target, &view);
            assert_ok(elem_set_time(el, 0.37 * i + 0.1));
            change[windy] += image_rms_difference(before, render(beds, &bed, &target, &view));
            glow[windy] += channel_sum(before, 0);
        }
    }
    assert_between(glow[1] / glow[0], 1.25, 2);
    assert_above(change[1] / change[0], 2);
}

RUN_TESTS(TEST(hollows_outshine_the_tops), TEST(a_colour_gives_glow_and_lamp_its_hue),
          TEST(wind_fans_them), TEST(each_facet_takes_the_ambient_light_of_its_own_normal),
          TEST(color_table_is_plancks_law), TEST(hottest_coal_follows_plancks_law),
          TEST(lumps_die_one_by_one), TEST(dead_bed_is_lit_by_the_scene),
          TEST(wider_bed_has_more_coals_not_larger_ones), TEST(has_relief_from_the_side),
          TEST(rim_is_smooth_with_and_without_multisampling), TEST(keeps_its_brightness_far_off),
          TEST(lies_on_a_slope), TEST(writes_depth_and_never_fights_the_ground),
          TEST(casts_light_by_its_heat), TEST(ten_thousand_are_one_draw),
          TEST(heat_steps_with_its_time_constants), TEST(refuses_bad_input_and_keeps_the_last_good))
