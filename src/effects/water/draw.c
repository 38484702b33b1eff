/* Draws the water: one dispatch that finds the surface along each pixel's ray and shades it. */
#include "effects/water/internal.h"

/* Each pattern's tile in metres, and its turn in radians, which keep their repeats apart. */
static const double elem__water_scales[ELEM_GPU_WATER_SCALES][2] = {
    {163, 0.3}, {38.3, 1.1}, {9.1, 2.3}, {2.17, 0.7}, {211, 0.5}, {7.3, 1.9}};

static double elem__water_wind(const elem_context *el) {
    return hypot(el->wind.velocity.x, el->wind.velocity.z);
}

/* The same waves serve every view of one moment. */
static void elem__water_make_waves(elem_water *water, int layers) {
    elem_context *el = water->effect.el;
    elem__water_look *look = &water->look;
    double heading = elem__water_wind(el) > 0 ? atan2(el->wind.velocity.z, el->wind.velocity.x) : 0;
    struct elem_gpu_waves waves;
    memset(&waves, 0, sizeof waves);
    for (int i = 0; i < ELEM_GPU_WAVE_BANDS; i++)
        elem__set4(waves.bands[i], cos(heading + elem__water_scales[i][1]),
                   sin(heading + elem__water_scales[i][1]), elem__water_scales[i][0], 0);
    waves.turn = (float)elem__wrap(el->time / ELEM_GPU_WAVE_PERIOD, 1);
    if (!memcmp(&waves, &look->waves_made, sizeof waves)) /* NOLINT: same bits */
        return;
    look->waves_made = waves;
    elem__use(el, &look->make_waves);
    elem__uniforms(el->gpu, &waves, sizeof waves);
    elem__bind_image(el->gpu, 0, &look->waves, 0);
    elem__dispatch(el->gpu, 1, ELEM_GPU_WAVE_TEXELS, layers);
    elem__use(el, &look->shrink_waves);
    for (int level = 1; ELEM_GPU_WAVE_TEXELS >> level; level++) {
        int groups = elem__groups(ELEM_GPU_WAVE_TEXELS >> level, 8);
        elem__bind_image(el->gpu, 0, &look->waves, level - 1);
        elem__bind_image(el->gpu, 1, &look->waves, level);
        elem__dispatch(el->gpu, groups, groups, layers);
    }
}

static void elem__water_make_tops(elem_water *water) {
    elem_context *el = water->effect.el;
    elem__water_look *look = &water->look;
    if (look->tops_fresh || !look->tier_count)
        return;
    elem__use(el, &look->make_tops);
    elem__bind_texture(el->gpu, 0, &water->grid.surface);
    elem__bind_storage(el->gpu, 0, &look->tops);
    for (int i = 0; i < look->tier_count; i++) {
        const struct elem_gpu_flow_tier *tier = &look->tiers[i];
        elem__uniforms(el->gpu, tier, sizeof *tier);
        elem__dispatch(el->gpu, elem__groups(tier->size[0], 8), elem__groups(tier->size[1], 8), 1);
    }
    look->tops_fresh = 1;
}

/* The wind raises waves up to a length that goes by its square (Pierson and Moskowitz 1964), and
 * makes them steeper. Even in a calm the surface stirs a little. */
static void elem__water_sea_state(const elem_water *water, struct elem_gpu_water_look *gpu) {
    const elem_context *el = water->effect.el;
    double wind = elem__water_wind(el), gain = water->params.waves, heights = 0;
    double longest = fmin(1.2 + 0.6 * wind * wind, water->params.wave_length * water->axes.meters);
    double slope = gain * sqrt(fmin(1e-4 + 2e-4 * wind * sqrt(wind), 0.012));
    for (int i = 0; i < ELEM_GPU_WATER_SCALES; i++) {
        struct elem_gpu_water_scale *scale = &gpu->scales[i];
        double tile = elem__water_scales[i][0], middle = tile / 10, ratio = middle / longest;
        double c = cos(elem__water_scales[i][1]) / tile, s = sin(elem__water_scales[i][1]) / tile;
        scale->turn[0] = (float)c;
        scale->turn[1] = (float)s;
        scale->at_eye[0] = (float)elem__wrap(c * el->camera.eye.x - s * el->camera.eye.z, 1);
        scale->at_eye[1] = (float)elem__wrap(s * el->camera.eye.x + c * el->camera.eye.z, 1);
        scale->tile = (float)tile;
        scale->slope = i < ELEM_GPU_WAVE_BANDS ? (float)(slope / (1 + ratio * ratio)) : 0;
        heights = hypot(heights, scale->slope * middle / 6);
    }
    gpu->swash = (float)heights;
    gpu->fine_variance = (float)(slope * slope * elem__smoothstep(1, 8, wind));
    gpu->whitecaps = (float)(0.8 * elem__smoothstep(5, 14, wind));
}

static void elem__water_rings(const elem_water *water, struct elem_gpu_water_look *gpu) {
    const elem_context *el = water->effect.el;
    const elem__vec eye = el->camera.eye;
    const double rain = water->params.rain, cell = 2 * ELEM_GPU_RIPPLE_CELL;
    gpu->rain_at_eye[0] = (float)elem__wrap(eye.x / cell, ELEM_GPU_RIPPLE_PERIOD);
    gpu->rain_at_eye[1] = (float)elem__wrap(eye.z / cell, ELEM_GPU_RIPPLE_PERIOD);
    gpu->rain_turns = (float)elem__wrap(el->time * 1.1, ELEM_GPU_RIPPLE_PERIOD);
    gpu->rain_share = (float)elem__rain_ringing(el, rain);
    for (int i = 0; i < ELEM_MAX_WATER_RINGS; i++) {
        const elem__water_ring *ring = &water->look.rings[i];
        double age = el->time - ring->birth;
        if (ring->size > 0 && age >= 0 && age < ELEM_GPU_WATER_RING_LIFE)
            elem__set4(gpu->rings[gpu->ring_count++], ring->position.x - eye.x,
                       ring->position.z - eye.z, ring->size, age);
    }
}

/* Clear water absorbs as Pope and Fry (1997) measured. What floats in it takes most of the colours
 * that it gives back least. */
static void elem__water_tint(const elem_water *water, struct elem_gpu_water_look *gpu) {
    static const double pure[3] = {0.34, 0.057, 0.009};
    const float *color = water->params.color;
    double murk = 2 / fmax(water->params.clarity * water->axes.meters, 1e-3);
    double brightest = fmax(fmax(color[0], color[1]), fmax(color[2], 1e-6));
    for (int i = 0; i < 3; i++) {
        gpu->color[i] = color[i];
        gpu->extinction[i] = (float)(pure[i] + murk * (1.3 - 0.5 * color[i] / brightest));
    }
}

static void elem__water_look_uniforms(const elem_water *water, struct elem_gpu_water_look *gpu) {
    const elem_context *el = water->effect.el;
    const elem_quality quality = water->effect.quality;
    memset(gpu, 0, sizeof *gpu);
    memcpy(gpu->area, el->target.area, sizeof gpu->area);
    elem__water_sea_state(water, gpu);
    elem__water_rings(water, gpu);
    elem__water_tint(water, gpu);
    gpu->foam = water->params.foam;
    gpu->ice = water->params.ice;
    gpu->seconds = (float)elem__wrap(el->time, ELEM_GPU_WAVE_PERIOD);
    gpu->mirror_steps = quality == ELEM_QUALITY_LOW ? 0 : 48;
    gpu->most_lamps = quality == ELEM_QUALITY_LOW ? 8 : quality == ELEM_QUALITY_HIGH ? 256 : 32;
    gpu->band_count = ELEM_GPU_WAVE_BANDS;
    gpu->most_taps = quality == ELEM_QUALITY_LOW    ? 2.0f
                     : quality == ELEM_QUALITY_HIGH ? 8.0f
                                                    : 4.0f;
    gpu->mirror_taps = quality == ELEM_QUALITY_LOW    ? 3.0f
                       : quality == ELEM_QUALITY_HIGH ? 9.0f
                                                      : 5.0f;
    gpu->has_sky = el->frame.sky.reflection_gain != 0;
    gpu->film = (float)elem__water_film(&water->grid);
    gpu->tier_count = water->look.tier_count;
    for (int i = 0; i < 2; i++)
        gpu->size[i] = (float)water->grid.size[i];
    for (int i = 0; i < gpu->tier_count; i++) {
        gpu->tiers[i][0] = water->look.tiers[i].start;
        gpu->tiers[i][1] = water->look.tiers[i].size[0];
    }
}

/* The lit scene before any fog is what the water bends and mirrors. */
static elem_result elem__water_keep_scene(elem__effect *effect) {
    return elem__picture_keep(effect->el);
}

static elem_result elem__water_shade(elem__effect *effect) {
    elem_water *water = (elem_water *)effect;
    elem_context *el = effect->el;
    const int *area = el->target.area;
    const elem__texture *picture;
    struct elem_gpu_water_look uniforms;
    if (water->grid.size[0])
        ELEM__TRY(elem__water_check_land(water));
    elem__need(el, ELEM__NEED_SURFACE | ELEM__NEED_REFLECTION | ELEM__NEED_WATER |
                       ELEM__NEED_GROUND_NOISE);
    elem__water_make_waves(water, ELEM_GPU_WAVE_BANDS);
    elem__water_make_tops(water);
    ELEM__TRY(elem__picture_image(el, &picture));
    ELEM__TRY(elem__depth_need(el));
    elem__water_look_uniforms(water, &uniforms);
    elem__use(el, &water->look.shade);
    elem__uniforms(el->gpu, &uniforms, sizeof uniforms);
    elem__bind_texture(el->gpu, 0, &water->look.waves);
    if (water->grid.size[0]) {
        elem__bind_texture(el->gpu, 1, &water->grid.currents[0]);
        elem__bind_storage(el->gpu, 0, &water->look.tops);
    }
    elem__bind_image(el->gpu, 0, picture, 0);
    elem__picture_bind_samples(el, 1);
    elem__dispatch(el->gpu, elem__groups(area[2] - area[0], 8), elem__groups(area[3] - area[1], 8),
                   1);
    return ELEM_OK;
}

static elem_result elem__water_tops_init(elem_water *water) {
    elem__water_look *look = &water->look;
    struct elem_gpu_flow_tier tier;
    memset(&tier, 0, sizeof tier);
    memcpy(tier.size, water->grid.size, sizeof tier.size);
    int floats = 0;
    tier.start = -1;
    do {
        for (int i = 0; i < 2; i++) {
            tier.finer_size[i] = tier.size[i];
            tier.size[i] = elem__groups(tier.size[i] + (look->tier_count == 0), 4);
        }
        tier.finer_start = tier.start;
        tier.start = floats;
        floats += tier.size[0] * tier.size[1];
        look->tiers[look->tier_count++] = tier;
    } while (look->tier_count < ELEM_GPU_FLOW_TIERS && tier.size[0] * tier.size[1] > 25);
    ELEM__TRY(elem__compute_make(&water->effect.owner, &look->make_tops, "effects/water/tops.comp",
                                 NULL));
    return elem__buffer_reserve(&water->effect.owner, &look->tops, (size_t)floats * sizeof(float),
                                0, "water's highest levels");
}

ELEM__PRIVATE elem_result elem__water_look_init(elem_water *water) {
    static const elem__shader_text still = {"effects/water/variant.h", NULL,
                                            "#define ELEM_GPU_FLOWS 0"};
    elem__owner *owner = &water->effect.owner;
    elem__water_look *look = &water->look;
    elem__texture_desc desc =
        elem__texture_defaults("waves", ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_RGBA16F,
                               ELEM_GPU_WAVE_TEXELS, ELEM_GPU_WAVE_TEXELS, ELEM_GPU_WAVE_BANDS + 1);
    desc.levels = -1;
    desc.wrap = ELEM__GL_REPEAT;
    water->effect.draw[ELEM__STAGE_SURFACES_DONE] = elem__water_keep_scene;
    water->effect.draw[ELEM__STAGE_WATER] = elem__water_shade;
    ELEM__TRY(elem__compute_make(owner, &look->shade, "effects/water/shade.comp",
                                 water->grid.size[0] ? NULL : &still));
    ELEM__TRY(elem__compute_make(owner, &look->make_waves, "effects/water/waves.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &look->shrink_waves, "effects/water/shrink.comp", NULL));
    ELEM__TRY(elem__texture_make(owner, &look->waves, desc));
    elem__water_make_waves(water, ELEM_GPU_WAVE_BANDS + 1);
    return water->grid.size[0] ? elem__water_tops_init(water) : ELEM_OK;
}

static elem_result elem__water_drop(elem_water *water, const float *position, float size) {
    elem_context *el = water->effect.el;
    elem__water_look *look = &water->look;
    ELEM__TRY(elem__water_check_position(water, position));
    ELEM__TRY(elem__check_number(&el->env, "size", size, ELEM__TINY, ELEM__FAR));
    elem__water_ring ring = {elem__point_in(&el->axes, elem__load(position)),
                             size * el->axes.meters, el->time};
    look->rings[look->next_ring] = ring;
    look->next_ring = (look->next_ring + 1) % ELEM_MAX_WATER_RINGS;
    return ELEM_OK;
}

ELEM_API elem_result elem_water_drop(elem_water *water, const float position[3], float size) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_drop(water, position, size));
}
