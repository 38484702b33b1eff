#include "support/stage.h"
#include "support/gl_state.h"

const char *const part_names[PART_COUNT] = {
    "sky",    "air",     "fog",    "paving",        "beds",   "fire",     "firelight",
    "decals", "overlay", "clouds", "precipitation", "ground", "lightning"};

static gl_state before_call;

void stage_before(const stage *s) {
    if (s->hostile) {
        gl_state_scramble();
        gl_state_read(&before_call);
    }
}

void stage_after(stage *s, int failed, const char *call) {
    s->failures += failed;
    if (s->hostile) {
        gl_state_assert_unchanged(&before_call, call);
        gl_state_reset();
    }
}

stage stage_on(elem_context *context) {
    return (stage){.el = context, .to_host = GLM_MAT4_IDENTITY_INIT, .unit = 1};
}

static void place(const stage *s, float x, float y, float z, float *out) {
    glm_mat4_mulv3((vec4 *)s->to_host, (vec3){x, y, z}, 1, out);
}

static void turn(const stage *s, float x, float y, float z, float *out) {
    glm_mat4_mulv3((vec4 *)s->to_host, (vec3){x, y, z}, 0, out);
}

static void extents(const stage *s, float x, float y, float z, float *out) {
    turn(s, x, y, z, out);
    glm_vec3_abs(out, out);
}

static void *create_overlay(const stage *s) {
    elem_overlay_desc desc = {.width = 128, .height = 128};
    place(s, 0, 0, 0, desc.center);
    return elem_overlay_create(s->el, &desc);
}

static void *create(const stage *s, part which) {
    const elem_quality low = ELEM_QUALITY_LOW;
    switch (which) {
    case PART_SKY:
        return elem_sky_create(s->el, &(elem_sky_desc){.size = 32});
    case PART_AIR:
        return elem_air_create(s->el, NULL);
    case PART_FOG:
        return elem_fog_create(s->el,
                               &(elem_fog_desc){.grid = {20, 14, 24}, .density_size = {16, 8, 16}});
    case PART_PAVING:
        return elem_paving_create(s->el, &(elem_paving_desc){.quality = low});
    case PART_BEDS:
        return elem_beds_create(s->el, NULL);
    case PART_FIRE:
        return elem_fire_create(s->el, &(elem_fire_desc){low});
    case PART_FIRELIGHT:
        return elem_firelight_create(s->el, NULL);
    case PART_DECALS:
        return elem_decals_create(s->el, &(elem_decals_desc){.quality = low});
    case PART_OVERLAY:
        return create_overlay(s);
    case PART_CLOUDS:
        return elem_clouds_create(s->el, &(elem_clouds_desc){.quality = low});
    case PART_PRECIPITATION:
        return elem_precipitation_create(s->el, &(elem_precipitation_desc){low});
    case PART_GROUND:
        return elem_ground_create(s->el, NULL);
    default:
        return elem_lightning_create(s->el, NULL);
    }
}

void stage_create(stage *s, part which) {
    STAGE_CALL(s, !(s->parts[which] = create(s, which)));
}

static elem_sweep sweep_of(const stage *s) {
    elem_sweep sweep = elem_sweep_defaults();
    place(s, 1, 1, -6, sweep.mouth);
    sweep.drop = s->unit;
    sweep.reach_near = 2 * s->unit;
    sweep.reach_far = 7 * s->unit;
    return sweep;
}

static void update_sky(stage *s) {
    elem_sky_params sky = elem_sky_defaults();
    glm_vec3_copy((vec3){-0.8f, 0.12f, -0.5f}, sky.sun_direction);
    sky.aerosol_depth = 0.3f;
    sky.model = s->plain_sky ? ELEM_SKY_GRADIENT : ELEM_SKY_ATMOSPHERE;
    STAGE_CALL(s, elem_sky_update(s->parts[PART_SKY], &sky));
}

static void update_air(stage *s) {
    elem_air_params air = elem_air_defaults();
    air.distance_scale = 100;
    STAGE_CALL(s, elem_air_update(s->parts[PART_AIR], &air));
}

static void update_fog(stage *s) {
    elem_fog_params fog = elem_fog_defaults();
    elem_fog_volume volume = elem_fog_volume_defaults();
    fog.visibility = 150;
    fog.scale_height = 8;
    fog.rain = 5;
    place(s, -2, 0.5f, -1, volume.center);
    extents(s, 3, 1, 2, volume.half_extents);
    STAGE_CALL(s, elem_fog_update(s->parts[PART_FOG], &fog));
    STAGE_CALL(s, elem_fog_set_volumes(s->parts[PART_FOG], &volume, 1));
}

static void update_paving(stage *s) {
    elem_patch patch = elem_patch_defaults();
    elem_stroke stroke = elem_stroke_defaults();
    place(s, 1, 0, 0, patch.center);
    patch.size[0] = 8 * s->unit;
    patch.size[1] = 10 * s->unit;
    patch.sweep = sweep_of(s);
    place(s, -2, 0, 2, stroke.from);
    place(s, 0, 0, 3, stroke.to);
    stroke.width = 0.8f * s->unit;
    stroke.when = s->strike - 1;
    STAGE_CALL(s, elem_paving_update(s->parts[PART_PAVING], &patch, 1));
    STAGE_CALL(s, elem_paving_set_strokes(s->parts[PART_PAVING], &stroke, 1));
}

static void update_beds(stage *s) {
    elem_bed bed = elem_bed_defaults();
    place(s, 1.5f, 0, 2.5f, bed.position);
    bed.diameter = 2 * s->unit;
    STAGE_CALL(s, elem_beds_update(s->parts[PART_BEDS], &bed, 1));
}

static void update_fire(stage *s) {
    elem_flame flame = elem_flame_defaults();
    elem_jet jet = elem_jet_defaults();
    place(s, -1.5f, 0, 2, flame.position);
    flame.diameter = s->unit;
    flame.height = 1.8f * s->unit;
    jet.sweep = sweep_of(s);
    STAGE_CALL(s, elem_fire_update(s->parts[PART_FIRE], &flame, 1));
    STAGE_CALL(s, elem_fire_update_jets(s->parts[PART_FIRE], &jet, 1));
}

static void update_firelight(stage *s) {
    elem_lamp lamp = elem_lamp_defaults();
    place(s, -1, 1.5f, 0, lamp.position);
    lamp.range = 8 * s->unit;
    lamp.radius = 0.2f * s->unit;
    STAGE_CALL(s, elem_set_lamps(s->el, &lamp, 1));
}

static void update_decals(stage *s) {
    const elem_decal_shape shapes[4] = {ELEM_DECAL_ELLIPSE, ELEM_DECAL_SPLAT, ELEM_DECAL_SCORCH,
                                        ELEM_DECAL_PUDDLE};
    elem_decal decals[4];
    for (int i = 0; i < 4; i++) {
        decals[i] = elem_decal_defaults();
        elem_decal_style(&decals[i], shapes[i]);
        place(s, 1.6f * (float)i - 2.5f, 0, 1.5f, decals[i].center);
        turn(s, 0, -1, 0, decals[i].forward);
        turn(s, 0.3f, 0, -1, decals[i].up);
        glm_vec3_scale((vec3){1, 1.4f, 0.3f}, s->unit, decals[i].half_extents);
    }
    STAGE_CALL(s, elem_decals_update(s->parts[PART_DECALS], decals, 4));
}

static void update_overlay(stage *s) {
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    place(s, 0.5f, 0, 2.5f, mark.position);
    mark.half_size[0] = mark.half_size[1] = 1.5f * s->unit;
    mark.shape = ELEM_MARK_SPLAT;
    if (elem_overlay_get_info(s->parts[PART_OVERLAY]).count == 0)
        STAGE_CALL(s, elem_overlay_add(s->parts[PART_OVERLAY], 0, &mark, 1));
}

static void update_clouds(stage *s) {
    elem_clouds_params clouds = elem_clouds_defaults();
    clouds.cover = 0.6f;
    clouds.precipitation = 20;
    STAGE_CALL(s, elem_clouds_update(s->parts[PART_CLOUDS], &clouds));
}

static void update_precipitation(stage *s) {
    elem_precipitation_params falling = elem_precipitation_defaults();
    falling.rain = 20;
    falling.snow = 2;
    falling.opacity = 4;
    STAGE_CALL(s, elem_precipitation_update(s->parts[PART_PRECIPITATION], &falling));
}

static void update_ground(stage *s) {
    const float heights[6] = {0, 0, 3 * s->unit, 0, 0, 0};
    elem_height_map map = {
        .extent = {9 * s->unit, 8 * s->unit}, .heights = heights, .width = 3, .height = 2};
    elem_ground_params ground = elem_ground_defaults();
    place(s, -4, 0, -4, map.origin);
    ground.wetness = 1;
    ground.puddles = ground.snow = 0.3f;
    STAGE_CALL(s, elem_ground_update(s->parts[PART_GROUND], &ground));
    STAGE_CALL(s, elem_ground_set_heights(s->parts[PART_GROUND], &map));
}

static void update_lightning(stage *s) {
    elem_lightning_params storm = elem_lightning_defaults();
    elem_strike strike = {0};
    place(s, 0, 0, -500, storm.center);
    storm.least_distance = storm.most_distance = 10;
    storm.base_height = 200;
    storm.ground_share = 1;
    STAGE_CALL(s, elem_lightning_update(s->parts[PART_LIGHTNING], &storm));
    elem_lightning_strikes(s->parts[PART_LIGHTNING], 0, 100, &strike, 1);
    s->strike = strike.time + 0.02;
}

void stage_update(stage *s, part which) {
    static void (*const updates[PART_COUNT])(stage *) = {
        update_sky,           update_air,       update_fog,      update_paving,  update_beds,
        update_fire,          update_firelight, update_decals,   update_overlay, update_clouds,
        update_precipitation, update_ground,    update_lightning};
    updates[which](s);
}

elem_result stage_draw_part(const stage *s, part which, const elem_view *view) {
#define DRAW(PART, name) \
    if (which == (PART)) \
    return elem_##name##_draw(s->parts[which], view)
    DRAW(PART_SKY, sky);
    DRAW(PART_AIR, air);
    DRAW(PART_FOG, fog);
    DRAW(PART_PAVING, paving);
    DRAW(PART_BEDS, beds);
    DRAW(PART_FIRE, fire);
    DRAW(PART_FIRELIGHT, firelight);
    DRAW(PART_DECALS, decals);
    DRAW(PART_OVERLAY, overlay);
    DRAW(PART_CLOUDS, clouds);
    DRAW(PART_PRECIPITATION, precipitation);
    DRAW(PART_GROUND, ground);
    return elem_lightning_draw(s->parts[which], view);
}

void stage_fill(stage *s) {
    for (int which = PART_COUNT - 1; which >= 0; which--) { /* lightning first, for its time */
        stage_create(s, which);
        stage_update(s, which);
    }
    STAGE_CALL(s, elem_set_time(s->el, s->strike));
    assert_int_equal(s->failures, 0);
}

void stage_enable(stage *s, unsigned parts) {
    for (int which = 0; which < PART_COUNT; which++)
        assert_ok(elem_enable(s->el, s->parts[which], parts >> which & 1));
}

elem_view stage_view(const stage *s) {
    elem_view view = view_look((vec3){0.5f, 2.5f, 7}, (vec3){0, 1.3f, 0}, 1);
    mat4 eye, from_host;
    memcpy(eye, view.view, sizeof eye);
    glm_mat4_inv((vec4 *)s->to_host, from_host);
    glm_mat4_mul(eye, from_host, eye);
    for (int i = 0; i < 16; i++) /* the host's eye space is in its own units too */
        view.view[i] = eye[i / 4][i % 4] * (i % 4 < 3 ? s->unit : 1);
    view.projection[14] *= s->unit;
    return view;
}

void stage_draw_host(const stage *s, const elem_view *view) {
    static const float boxes[3][6] = {
        {0, -1, 0, 30, 1, 30}, {-4, 1.5f, -2, 1, 1.5f, 0.5f}, {3, 1, 0, 0.3f, 1, 0.3f}};
    float grey = s->finished ? 124 / 255.0f : 0.20156f; /* the same light */
    for (int i = 0; i < 3; i++) {
        vec3 center, half;
        place(s, boxes[i][0], boxes[i][1], boxes[i][2], center);
        extents(s, boxes[i][3], boxes[i][4], boxes[i][5], half);
        host_box(view, center, half, (vec3){grey, grey, grey});
    }
}
