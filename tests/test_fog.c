/* The faults that users of other fogs report, local volumes, and the calls themselves. */
#include "support/fog_stage.h"

static const stage_box ground = {{0, -1, 0}, {200, 1, 200}};

static elem_fog *even_fog(int columns, int rows, float visibility) {
    elem_fog *fog = stage_fog(columns, rows);
    elem_fog_params params = stage_even_fog(visibility);
    assert_ok(elem_fog_update(fog, &params));
    return fog;
}

static elem_lamp lamp_at(float x, float y, float z, float color) {
    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){x, y, z}, lamp.position);
    glm_vec3_fill(lamp.color, color);
    return lamp;
}

static elem_fog_volume hard_box(vec3 center, vec3 half, float density) {
    elem_fog_volume volume = elem_fog_volume_defaults();
    glm_vec3_copy(center, volume.center);
    glm_vec3_copy(half, volume.half_extents);
    volume.softness = 0;
    volume.density = density;
    return volume;
}

static void frame_owes_nothing_to_earlier_ones(void **state) {
    elem_fog *fog = even_fog(32, 18, 60);
    elem_lamp lamp = lamp_at(0, 2, -6, 10), elsewhere = lamp_at(3, 1, -4, 900);
    framebuffer target = target_float(64, 36);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    elem_view other = view_look((vec3){4, 9, 0}, (vec3){0, 0, -5}, 1);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    image fresh = stage_render(STAGE(ground), &target, &view, 0.2f);

    assert_ok(elem_set_lamps(el, &elsewhere, 1));
    assert_above(image_max_difference(stage_render(STAGE(ground), &target, &other, 0.2f), fresh),
                 1);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    elem_fog_params params = stage_even_fog(NAN);
    assert_refused(elem_fog_update(fog, &params), "params.visibility is NaN");
    elem_fog_volume volume = hard_box((vec3){0, 2, -3}, (vec3){1, NAN, 1}, 1);
    assert_refused(elem_fog_set_volumes(fog, &volume, 1), "volumes[0].half_extents[1] is NaN");
    assert_near(image_max_difference(stage_render(STAGE(ground), &target, &view, 0.2f), fresh), 0,
                0);
}

/* Sweeps a wall 2 cm thick from 3 to 30 m, with something bright right behind it. The result is the
 * most that this adds on the near side, as a share of what it shows without the wall. */
static double leak(void (*put_behind)(elem_fog *fog, float z, int on)) {
    elem_fog *fog = even_fog(8, 8, 100);
    framebuffer target = target_float(8, 8);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.1f);
    double worst = 0;
    stage_light((vec3){0, 1, 0}, 0, 0.002f);
    for (int i = 0; i < 30; i++) {
        float z = -3 * powf(10, i / 29.0f);
        stage wall = STAGE({{0, 0, z + 0.01f}, {50, 50, 0.01f}});
        put_behind(fog, z, 0);
        double dark = image_mean(stage_render(wall, &target, &view, 0));
        put_behind(fog, z, 1);
        double walled = image_mean(stage_render(wall, &target, &view, 0));
        double open = image_mean(stage_render((stage){0}, &target, &view, 0));
        assert_true(open > 30 * dark);
        worst = fmax(worst, (walled - dark) / open);
    }
    return worst;
}

static void boxed_lamp(elem_fog *fog, float z, int on) {
    elem_lamp lamp = lamp_at(0, 0, z - 0.5f, 100);
    glm_vec3_copy((vec3){0, 0, z - 5}, lamp.box_center);
    glm_vec3_fill(lamp.box_half_extents, 5);
    assert_ok(elem_set_lamps(el, &lamp, on));
}

static void sunlit_bank_outside_a_shelter(elem_fog *fog, float z, int on) {
    elem_fog_volume volumes[2] = {hard_box(GLM_VEC3_ZERO, (vec3){50, 50, -z}, 0),
                                  hard_box((vec3){0, 0, z - 5}, (vec3){50, 50, 5}, 1)};
    volumes[0].shelter = 1;
    stage_light((vec3){0, 1, 0}, on ? 50 : 0, 0.002f);
    assert_ok(elem_fog_set_volumes(fog, volumes, 1 + on));
}

static void soft_bank_outside_a_dry_room(elem_fog *fog, float z, int on) {
    elem_fog_volume volumes[2] = {hard_box(GLM_VEC3_ZERO, (vec3){50, 50, -z}, 0),
                                  hard_box((vec3){0, 0, z - 5}, (vec3){50, 50, 5}, 1)};
    volumes[0].clear = 1;
    volumes[1].softness = 0.5f;
    stage_light((vec3){0, 1, 0}, 50, 1);
    assert_ok(elem_fog_set_volumes(fog, volumes, 1 + on));
    assert_ok(elem_enable(el, fog, on));
}

static void sun_past_the_walls_shadow(elem_fog *fog, float z, int on) {
    static elem_shadow shadow;
    if (!glIsTexture(shadow.texture)) {
        shadow = elem_shadow_defaults();
        shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, 64, 0);
    }
    mat4 view, projection;
    glm_lookat(GLM_VEC3_ZERO, (vec3){0, 0, 1}, GLM_YUP, view);
    glm_ortho(-20, 20, -20, 20, -100, 100, projection);
    glm_mat4_mul(projection, view, view);
    memcpy(shadow.cascades[0].matrix, view, sizeof view);
    stage_light((vec3){0, 0, -1}, on ? 5 : 0, 0.002f);
    stage_cast(STAGE({{0, 0, z + 0.01f}, {50, 50, 0.01f}}), &shadow);
}

static void boxed_lamp_does_not_leak_through_a_wall(void **state) {
    assert_below(leak(boxed_lamp), 1e-4);
}

static void bright_bank_does_not_leak_into_a_shelter(void **state) {
    assert_below(leak(sunlit_bank_outside_a_shelter), 1e-4);
}

static void soft_bank_does_not_leak_into_a_dry_room(void **state) {
    assert_below(leak(soft_bank_outside_a_dry_room), 1e-4);
}

static void sunlit_fog_does_not_leak_through_a_wall(void **state) {
    assert_below(leak(sun_past_the_walls_shadow), 1e-4);
}

static void even_fog_over_a_ramp_follows_beer_lambert(void **state) {
    even_fog(192, 27, 100);
    stage_light(GLM_YUP, 0, 1);
    framebuffer target = target_make(8, 600, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    for (int view_index = 0; view_index < 2; view_index++) {
        float height = view_index ? 0.3f : 8;
        elem_view view = view_look((vec3){0, height, 0}, (vec3){0, 0, -4 * height}, 0.28f);
        image left = stage_transmittance(STAGE(ground), &target, &view);
        image light = stage_render(STAGE(ground), &target, &view, 0);
        double worst = 0, worst_light = 0;
        for (int y = 0; y < 600; y++) { /* 0.8 to 3 m, and 21 to 77 m */
            double eye[3], ray[3];
            view_ray(&view, 4, y, eye, ray);
            double law = exp(-0.03912 * stage_hit(STAGE(ground), eye, ray));
            worst = fmax(worst, fabs(pixel(left, 4, y)[0] / law - 1));
            worst_light = fmax(worst_light, fabs(pixel(light, 4, y)[0] / (0.95 * (1 - law)) - 1));
        }
        assert_below(worst, 0.01);
        assert_below(worst_light, 0.01);
    }
}

/* Follows fixed directions of the world through a pan of one column, a pixel a frame. */
static void slow_pan_does_not_flicker(void **state) {
    even_fog(21, 21, 80);
    stage_light((vec3){0.05f, 0.12f, -1}, 3, 0.1f);
    stage yard = STAGE({{0, 3, -14}, {0.3f, 3, 0.3f}}, {{0, 0, -30}, {40, 2, 0.1f}});
    elem_lamp lamp = lamp_at(-0.5f, 1, -8, 3);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    framebuffer target = target_float(200, 200);
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, 1024, 0);
    image last = {0};
    double worst = 0;
    for (int frame = 0; frame <= 10; frame++) {
        framebuffer_bind(&target);
        elem_view view = view_look((vec3){0, 1, 0}, (vec3){0.001f * frame, 1, -1}, 0.2f);
        stage_depth_range(&view, 0.01f, 1000);
        assert_ok(elem_fit_shadow(el, &view, 40, &shadow));
        stage_cast(yard, &shadow);
        image now = image_crop(stage_render(STAGE(yard.boxes[1]), &target, &view, 0), 20 - frame,
                               20, 160, 100);
        if (frame > 0)
            worst = fmax(worst, image_max_difference(now, last) / image_mean(last));
        last = now;
    }
    assert_below(worst, 0.03);
    glDeleteTextures(1, &shadow.texture);
}

static void pole_under_multisampling_matches_supersampling(void **state) {
    even_fog(16, 16, 25);
    stage_light(GLM_YUP, 0, 1);
    stage poles = STAGE({{0.0132f, 0, -2}, {0.04f, 9, 0.04f}}, {{0, 0.9f, -5}, {9, 0.03f, 0.03f}});
    framebuffer plain = target_float(32, 32);
    framebuffer multisampled = target_make(32, 32, GL_RGBA16F, GL_DEPTH_COMPONENT24, 4);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.6f);
    image drawn = stage_render(poles, &multisampled, &view, 0), reference = image_make(32, 32);
    float places[4][2];
    for (int sample = 0; sample < 4; sample++)
        glGetMultisamplefv(GL_SAMPLE_POSITION, sample, places[sample]);
    for (int sample = 0; sample < 4; sample++) { /* a whole render from each sample's place */
        view.projection[8] = (places[sample][0] - 0.5f) / 16;
        view.projection[9] = (places[sample][1] - 0.5f) / 16;
        image one = stage_render(poles, &plain, &view, 0);
        for (int i = 0; i < 32 * 32 * 4; i++)
            reference.rgba[i] += one.rgba[i] / 4;
    }
    assert_below(image_max_difference(drawn, reference), 0.01);
    assert_above(image_max_difference(drawn, stage_render(poles, &plain, &view, 0)), 0.1);
}

static void draw_quad(const elem_view *view, const char *shading) {
    char source[256];
    snprintf(source, sizeof source, "in vec3 p;\nout vec4 color;\nvoid main() { color = %s; }\n",
             shading);
    GLuint array,
        program =
            program_make("uniform mat4 view, projection;\nout vec3 p;\n"
                         "void main() {\n"
                         "    p = vec3((gl_VertexID & 1) * 8 - 4, (gl_VertexID >> 1) * 4, -9);\n"
                         "    gl_Position = projection * (view * vec4(p, 1.0));\n"
                         "}\n",
                         elem_glsl(el), source);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    assert_ok(elem_bind(el, view, program, 0, 0));
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glUseProgram(0);
    glDeleteVertexArrays(1, &array);
    glDeleteProgram(program);
}

static void transparents_are_fogged_at_their_own_depth(void **state) {
    even_fog(32, 18, 40);
    elem_lamp lamp = lamp_at(1, 2, -5, 10);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    framebuffer target = target_float(64, 36);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    image opaque = stage_render(STAGE({{0, 2, -9.001f}, {4, 2, 0.001f}}), &target, &view, 0.5f);
    image empty = stage_render((stage){0}, &target, &view, 0.5f);
    assert_above(image_max_difference(opaque, empty), 0.1);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_quad(&view, "vec4(vec3(0.0) * elem_fog_transmittance(p), 0.0)");
    assert_near(image_max_difference(image_read(&target), empty), 0, 0);
    draw_quad(&view, "vec4(elem_fog_transmittance(p), 0.0)");
    assert_near(pixel(image_read(&target), 30, 18)[0] - pixel(empty, 30, 18)[0],
                exp(-3.912 * 9 / 40), 0.005);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_quad(&view, "vec4(elem_fog(vec3(0.5), p), 1.0)");
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    assert_below(image_max_difference(image_read(&target), opaque), 0.005);
}

static void volumes_add_their_chords(void **state) {
    elem_fog *fog = even_fog(65, 65, INFINITY);
    elem_fog_volume volumes[ELEM_MAX_FOG_VOLUMES];
    for (int i = 0; i < ELEM_MAX_FOG_VOLUMES; i++) {
        volumes[i] =
            hard_box((vec3){test_random(-30, 30), test_random(2, 40), test_random(-30, 30)},
                     (vec3){test_random(1, 3), 1, test_random(1, 3)}, 0.05f);
        volumes[i].shape = ELEM_FOG_ELLIPSOID;
        volumes[i].yaw = test_random(-3, 3);
    }
    assert_ok(elem_fog_set_volumes(fog, volumes, ELEM_MAX_FOG_VOLUMES));
    framebuffer target = target_float(32, 32); /* each pixel's centre is on a column */
    elem_view view = view_from_above(GLM_VEC3_ZERO, 32);
    image left = stage_transmittance((stage){0}, &target, &view);
    double worst = 0;
    for (int i = 0; i < 32 * 32; i += 3) {
        int column = i % 32, row = i / 32;
        double x = 2 * column - 31, z = 31 - 2 * row, depth = 0;
        for (const elem_fog_volume *v = volumes; v < volumes + ELEM_MAX_FOG_VOLUMES; v++) {
            vec3 d = {x - v->center[0], 0, z - v->center[2]};
            glm_vec3_rotate(d, -v->yaw, GLM_YUP);
            glm_vec3_div(d, (float *)v->half_extents, d);
            depth += 0.1 * sqrt(fmax(1 - glm_vec3_norm2(d), 0));
        }
        worst = fmax(worst, fabs(left.rgba[4 * i] - exp(-depth)));
    }
    assert_below(worst, 0.005);
}

/* Light that is scattered once is in proportion to the albedo. */
static void a_volume_has_its_own_albedo_and_wisps(void **state) {
    elem_fog *fog = even_fog(17, 17, INFINITY);
    elem_fog_volume gas = hard_box((vec3){0, 10, 0}, (vec3){40, 2, 40}, 0.1f);
    framebuffer target = target_float(16, 16);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 16);
    const elem_lamp lamp = {.position = {0, 16, 0}, .color = {99, 99, 99}, .range = 60};
    const vec3 green = {0.2f, 1, 0.5f};
    for (int lamps = 0; lamps < 2; lamps++) {
        stage_light(GLM_YUP, 1.0f - lamps, 1.0f - lamps);
        assert_ok(elem_set_lamps(el, &lamp, lamps));
        glm_vec3_zero(gas.albedo);
        assert_ok(elem_fog_set_volumes(fog, &gas, 1));
        image white = stage_render((stage){0}, &target, &view, 0);
        glm_vec3_copy((float *)green, gas.albedo);
        assert_ok(elem_fog_set_volumes(fog, &gas, 1));
        image tinted = stage_render((stage){0}, &target, &view, 0);
        for (int c = 0; c < 3; c++)
            assert_near(pixel(tinted, 9, 9)[c] / pixel(white, 9, 9)[c],
                        green[c] / elem_fog_get_params(fog).albedo[c], 0.01);
    }
    gas.wisps = 0.8f;
    assert_ok(elem_fog_set_volumes(fog, &gas, 1));
    image own = stage_transmittance((stage){0}, &target, &view);
    float own_sight = elem_fog_transmittance(fog, (vec3){3, 20, 2}, (vec3){3, 0, 2});
    gas.wisps = 0;
    assert_ok(elem_fog_set_volumes(fog, &gas, 1));
    assert_above(image_rms_difference(own, stage_transmittance((stage){0}, &target, &view)), 0.03);
    elem_fog_params params = elem_fog_get_params(fog);
    params.wisps = 0.8f;
    assert_ok(elem_fog_update(fog, &params));
    assert_below(image_max_difference(own, stage_transmittance((stage){0}, &target, &view)), 0.005);
    assert_near(elem_fog_transmittance(fog, (vec3){3, 20, 2}, (vec3){3, 0, 2}), own_sight, 0.01);
}

static void mist_on_the_ground_keeps_its_depth_from_above(void **state) {
    elem_fog *fog = even_fog(2, 40, INFINITY);
    elem_fog_volume mist = hard_box(GLM_VEC3_ZERO, (vec3){900, 3, 900}, 0.1f);
    mist.softness = 0.5f; /* so it counts as 2.25 m deep */
    assert_ok(elem_fog_set_volumes(fog, &mist, 1));
    framebuffer target = target_float(1, 100);
    elem_view view = view_look((vec3){0, 14, 0}, (vec3){0, 0, -25}, 0.4f);
    image left = stage_transmittance(STAGE(ground), &target, &view);
    double worst = 0;
    for (int y = 0; y < 100; y++) {
        double eye[3], ray[3];
        view_ray(&view, 0, y, eye, ray);
        worst = fmax(worst, fabs(pixel(left, 0, y)[0] / exp(0.225 / ray[1]) - 1));
    }
    assert_below(worst, 0.05);
}

static void dry_room_is_clear_and_a_shelter_dark(void **state) {
    elem_fog *fog = even_fog(8, 8, 20);
    stage_light(GLM_YUP, 1, 1);
    framebuffer target = target_float(8, 8);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.1f);
    stage wall = STAGE({{0, 0, -8.1f}, {9, 9, 0.1f}});
    elem_fog_volume rooms[2] = {hard_box((vec3){0, 0, -1}, (vec3){3, 3, 3}, 0),
                                hard_box((vec3){0, 0, -6}, (vec3){3, 3, 2}, 0)};
    assert_above(image_mean(stage_render(wall, &target, &view, 0)), 0.5);
    rooms[0].shelter = rooms[1].shelter = 1;
    assert_ok(elem_fog_set_volumes(fog, rooms, 2));
    assert_below(image_mean(stage_render(wall, &target, &view, 0)), 1e-4);
    assert_near(image_mean(stage_transmittance(wall, &target, &view)), exp(-3.912 * 8 / 20), 0.005);
    rooms[0].clear = rooms[1].clear = 1;
    assert_ok(elem_fog_set_volumes(fog, rooms, 2));
    assert_above(image_mean(stage_transmittance(wall, &target, &view)), 0.999);
}

static void clip_plane_leaves_out_the_fog_before_it(void **state) {
    even_fog(8, 8, 50);
    framebuffer target = target_float(8, 8);
    elem_view view = view_look((vec3){0, -10, 0}, (vec3){0, 0, -10}, 0.02f);
    view.clip_plane[1] = 1;
    image left = stage_transmittance(STAGE({{0, 11, 0}, {90, 1, 90}}), &target, &view);
    assert_near(image_mean(left), exp(-3.912 * sqrt(200) / 50), 0.005);
}

static void no_fog_leaves_the_bytes(void **state) {
    even_fog(8, 8, INFINITY);
    framebuffer target = target_bytes(16, 16);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    image drawn = stage_render(STAGE(ground), &target, &view, 77 / 255.0f);
    target_clear(77 / 255.0f, 77 / 255.0f, 77 / 255.0f);
    assert_near(image_max_difference(drawn, image_read(&target)), 0, 0);
    assert_int_equal(spy.draws + spy.blits, 0);
}

static void steady_frame_is_one_draw_and_no_allocation(void **state) {
    elem_fog *fog = even_fog(8, 8, 100);
    elem_fog_params params = elem_fog_get_params(fog);
    elem_fog_volume volume = elem_fog_volume_defaults();
    elem_lamp lamp = lamp_at(0, 2, -3, 1);
    assert_ok(elem_fog_set_volumes(fog, &volume, 1));
    framebuffer target = target_float(16, 16);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    stage_render(STAGE(ground), &target, &view, 0);
    for (int lamps = 0; lamps < 2; lamps++) {
        assert_ok(elem_set_lamps(el, &lamp, lamps));
        assert_ok(elem_prepare(el, &view));
        spy = (spy_counts){0};
        assert_ok(elem_fog_update(fog, &params));
        assert_ok(elem_fog_set_volumes(fog, &volume, 1));
        assert_int_equal(spy.buffer_uploads + spy.texture_uploads, 0);
        assert_ok(elem_fog_draw(fog, &view));
        assert_int_equal(spy.dispatches, 0);
        assert_ok(elem_fog_draw(fog, &view));
        assert_int_equal(spy.dispatches, 3 + 2 * lamps);
        assert_int_equal(spy.draws, 2);
        assert_int_equal(spy.allocations + spy.gl_allocations, 0);
    }
}

static void presets_differ_in_size_and_agree_in_look(void **state) {
    const elem_quality order[3] = {ELEM_QUALITY_LOW, ELEM_QUALITY_MEDIUM, ELEM_QUALITY_HIGH};
    framebuffer target = target_float(32, 18);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    double mebibytes[3];
    image pictures[3];
    for (int i = 0; i < 3; i++) {
        size_t before = elem_get_gpu_bytes(el);
        elem_fog *fog = elem_fog_create(el, &(elem_fog_desc){.quality = order[i]});
        mebibytes[i] = (elem_get_gpu_bytes(el) - before) / 1048576.0;
        elem_fog_destroy(fog);
        fog = elem_fog_create(el, &(elem_fog_desc){.quality = order[i], .grid = {32, 18}});
        pictures[i] = stage_transmittance(STAGE(ground), &target, &view);
        elem_fog_destroy(fog);
    }
    assert_below(mebibytes[0], mebibytes[1] / 2);
    assert_below(mebibytes[1], 14);
    assert_above(mebibytes[2], mebibytes[1] * 2);
    assert_below(image_max_difference(pictures[0], pictures[2]), 0.01);
}

static double extreme(double low, double high) {
    double pick = test_random(0, 4), least = fmax(low, high * 1e-9);
    return pick < 1 ? low : pick < 2 ? high : least * pow(high / least, test_random(0, 1));
}

static double either_way(double most) {
    return extreme(0, most) * (test_random(0, 1) < 0.5 ? -1 : 1);
}

static void extreme_values_give_finite_pixels(void **state) {
    elem_fog *fog = stage_fog(6, 6);
    framebuffer target = target_float(8, 8);
    for (int i = 0; i < 300; i++) {
        double far_off = i % 3 ? 30 : 1e9;
        elem_fog_params f = {extreme(0.1, 1e9),
                             extreme(0.1, 1e6),
                             either_way(far_off),
                             extreme(0, 1),
                             extreme(0, 1),
                             extreme(0.1, 1e4),
                             extreme(0, 1000),
                             extreme(0, 1000),
                             extreme(0, 1e5),
                             {1, 0.5f, 0},
                             either_way(0.9),
                             extreme(0, 4),
                             i % 2,
                             {either_way(far_off), 0, 0}};
        elem_fog_volume v = {i / 2 % 2,
                             {either_way(far_off), 0, -either_way(9)},
                             {extreme(1e-9, 1e9), extreme(1e-9, 1e9), extreme(1e-9, 1e9)},
                             either_way(1e6),
                             extreme(0, 1),
                             extreme(0, 100),
                             extreme(0, 1),
                             extreme(0, 1),
                             {extreme(0, 1), 0, extreme(0, 1)},
                             extreme(0, 1)};
        elem_lamp lamp = lamp_at(either_way(3), 0, either_way(far_off), extreme(0, 1e6));
        lamp.range = extreme(1e-9, 1e9);
        lamp.radius = extreme(0, i % 5 ? 1 : 1e9);
        lamp.direction[i % 3] = i % 2;
        lamp.outer_angle = extreme(0, 3.14159);
        lamp.inner_angle = lamp.outer_angle * extreme(0, 1);
        glm_vec3_fill(lamp.box_half_extents, extreme(0, 1e9));
        assert_ok(elem_fog_update(fog, &f));
        assert_ok(elem_fog_set_volumes(fog, &v, 1));
        assert_ok(elem_set_lamps(el, &lamp, 1));
        stage_light((vec3){0.1f, either_way(1), either_way(1)}, extreme(0, 1e4), extreme(0, 1e4));
        elem_view view =
            i % 4 ? view_look(GLM_VEC3_ZERO, (vec3){0, either_way(9), -1}, extreme(0.001, 3.1))
                  : view_from_above(GLM_VEC3_ZERO, extreme(0.001, 1e7));
        assert_true(image_is_sane(stage_render(STAGE(ground), &target, &view, 1)));
        double left = elem_fog_transmittance(fog, v.center, lamp.position);
        assert_true(left >= 0 && left <= 1);
    }
}

static void refuses_bad_input(void **state) {
    assert_refused(!elem_fog_create(el, &(elem_fog_desc){.grid = {513}}), "desc.grid is 513");
    assert_refused(!elem_fog_create(el, &(elem_fog_desc){.density_size = {-4}}),
                   "desc.density_size");
    assert_refused(!elem_fog_create(el, &(elem_fog_desc){.quality = 3}), "desc.quality");
    assert_refused(!elem_fog_create(el, &(elem_fog_desc){.density_extent = {NAN}}),
                   "desc.density_extent[0]");
    elem_fog *fog = even_fog(8, 8, 77);
    elem_fog_params params = stage_even_fog(-INFINITY);
    elem_fog_volume volume = hard_box(GLM_VEC3_ZERO, (vec3){1, 0, 1}, 1);
    assert_refused(elem_fog_update(fog, &params), "params.visibility");
    assert_refused(elem_fog_update(fog, NULL), "params is NULL");
    assert_near(elem_fog_get_params(fog).visibility, 77, 0);
    assert_refused(elem_fog_set_volumes(fog, &volume, 1), "volumes[0].half_extents[1] is 0");
    assert_refused(elem_fog_set_volumes(fog, &volume, ELEM_MAX_FOG_VOLUMES + 1), "past the limit");
    assert_refused(elem_fog_transmittance(fog, NULL, volume.center) == 1, "from is NULL");
    assert_refused(elem_fog_density_box(fog, volume.center, NULL), "last is NULL");
    target_make(8, 8, GL_RGBA8, 0, 0);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    assert_refused(elem_fog_draw(fog, &view), "no depth");
}

RUN_TESTS(TEST(a_volume_has_its_own_albedo_and_wisps), TEST(frame_owes_nothing_to_earlier_ones),
          TEST(boxed_lamp_does_not_leak_through_a_wall),
          TEST(bright_bank_does_not_leak_into_a_shelter),
          TEST(soft_bank_does_not_leak_into_a_dry_room),
          TEST(sunlit_fog_does_not_leak_through_a_wall),
          TEST(even_fog_over_a_ramp_follows_beer_lambert), TEST(slow_pan_does_not_flicker),
          TEST(pole_under_multisampling_matches_supersampling),
          TEST(transparents_are_fogged_at_their_own_depth), TEST(volumes_add_their_chords),
          TEST(mist_on_the_ground_keeps_its_depth_from_above),
          TEST(dry_room_is_clear_and_a_shelter_dark), TEST(clip_plane_leaves_out_the_fog_before_it),
          TEST(no_fog_leaves_the_bytes), TEST(steady_frame_is_one_draw_and_no_allocation),
          TEST(presets_differ_in_size_and_agree_in_look), TEST(extreme_values_give_finite_pixels),
          TEST(refuses_bad_input))
