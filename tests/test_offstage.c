/* The guest, convention and fault tests for the two effects that cannot be parts of the stage:
 * sprites need a view of their own, and the reactive mask is not in the picture. */
#include "support/gl_state.h"
#include "support/stage.h"

enum { WIDE = 48, HIGH = 32 };

typedef struct host {
    GLenum color, depth; /* 0 for RGBA16F and 32-bit float */
    int samples, upper_left, zero_to_one;
    float range[2];
} host;

/* An effect, beside one that shows what it does. */
typedef struct trial {
    stage s;
    void *effect, *witness;
} trial;

typedef struct subject {
    void (*bring_up)(trial *t); /* makes what is still missing */
    image (*shoot)(trial *t, const framebuffer *target, const host *h);
} subject;

static void sprites_bring_up(trial *t) {
    stage *s = &t->s;
    elem_sprites_params params = elem_sprites_defaults();
    params.ground = 28;
    if (!t->effect)
        STAGE_CALL(s, !(t->effect = elem_sprites_create(s->el, NULL)));
    if (t->effect)
        STAGE_CALL(s, elem_sprites_update(t->effect, &params));
    if (!t->witness)
        STAGE_CALL(s, !(t->witness = elem_sky_create(s->el, &(elem_sky_desc){.size = 16})));
    elem_sky_params sky = elem_sky_defaults();
    sky.model = ELEM_SKY_GRADIENT;
    if (t->witness)
        STAGE_CALL(s, elem_sky_update(t->witness, &sky));
}

/* A black sprite before the sky, which is the same either way up. */
static image sprites_shoot(trial *t, const framebuffer *target, const host *h) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(8, 8, 16, HIGH - 16);
    glClearBufferfv(GL_COLOR, 0, (vec4){0, 0, 0, 1});
    glDisable(GL_SCISSOR_TEST);
    elem_view view = elem_sprites_view(t->effect, 0, 0, WIDE, HIGH);
    STAGE_CALL(&t->s, elem_draw(t->s.el, &view));
    return h->color ? image_read(target) : image_finish(image_read(target));
}

static void mask_bring_up(trial *t) {
    stage *s = &t->s;
    elem_precipitation_params snow = elem_precipitation_defaults();
    snow.rain = 0;
    snow.snow = snow.opacity = 4;
    if (!t->effect)
        STAGE_CALL(s, !(t->effect = elem_reactive_create(s->el)));
    if (!t->witness)
        STAGE_CALL(s, !(t->witness = elem_precipitation_create(
                            s->el, &(elem_precipitation_desc){ELEM_QUALITY_LOW})));
    if (t->witness)
        STAGE_CALL(s, elem_precipitation_update(t->witness, &snow));
}

static image read_mask(const elem_reactive *reactive) {
    image mask = image_make(WIDE, HIGH);
    if (elem_reactive_mask(reactive))
        glGetTextureImage(elem_reactive_mask(reactive), 0, GL_RGBA, GL_FLOAT,
                          sizeof(vec4[WIDE][HIGH]), mask.rgba);
    return mask;
}

/* Snow before nothing. */
static image mask_shoot(trial *t, const framebuffer *target, const host *h) {
    float grey = h->color ? 64 / 255.0f : 0.05127f; /* the same light */
    glClearBufferfv(GL_COLOR, 0, (vec4){grey, grey, grey, 1});
    elem_view view = stage_view(&t->s);
    for (int i = 2; i < 16 && h->zero_to_one; i += 4)
        view.projection[i] = (view.projection[i] + view.projection[i + 1]) / 2;
    STAGE_CALL(&t->s, elem_draw(t->s.el, &view));
    return read_mask(t->effect);
}

static const subject subjects[] = {{sprites_bring_up, sprites_shoot}, {mask_bring_up, mask_shoot}};
#define EACH_SUBJECT(it) for (const subject *it = subjects; it < subjects + 2; it++) /* NOLINT */

static trial trial_open(elem_desc desc) {
    return (trial){.s = stage_on(elem_create(&desc))};
}

static image shoot(const subject *it, trial *t, host h) {
    it->bring_up(t);
    if (!t->effect || !t->witness)
        return image_make(WIDE, HIGH);
    glClearDepth(h.range[0] <= h.range[1]);
    framebuffer target = target_make(WIDE, HIGH, h.color ? h.color : GL_RGBA16F,
                                     h.depth ? h.depth : GL_DEPTH_COMPONENT32F, h.samples);
    glClipControl(h.upper_left ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                  h.zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthRange(h.range[0], h.range[0] == h.range[1] ? 1 : h.range[1]);
    image seen = it->shoot(t, &target, &h), upright = image_make(WIDE, HIGH);
    for (int y = 0; y < HIGH; y++)
        memcpy(pixel(upright, 0, y), pixel(seen, 0, h.upper_left ? HIGH - 1 - y : y),
               sizeof(vec4[WIDE]));
    framebuffer_free(&target);
    return upright;
}

static void random_host_state_changes_nothing(void **state) {
    gl_state_prepare();
    EACH_SUBJECT(it) {
        trial calm = trial_open(test_desc()), wild = trial_open(test_desc());
        wild.s.hostile = 1;
        for (int i = 0; i < 6; i++) {
            host h = {(GLenum[]){0, GL_RGBA8, GL_SRGB8_ALPHA8}[i % 3], .samples = i / 3 * 4};
            assert_below(image_max_difference(shoot(it, &calm, h), shoot(it, &wild, h)), 0);
        }
        assert_int_equal(calm.s.failures + wild.s.failures, 0);
        elem_destroy(calm.s.el);
        STAGE_CALL(&wild.s, (elem_destroy(wild.s.el), 0));
    }
}

/* Against how much the effect shows: with it off, sprites are erased and the mask stays empty. */
static void conventions_give_one_picture(void **state) {
    static const host hosts[] = {{.upper_left = 1},
                                 {.zero_to_one = 1},
                                 {.range = {1, 0}},
                                 {.range = {0.25f, 0.75f}},
                                 {.depth = GL_DEPTH_COMPONENT16},
                                 {.samples = 4},
                                 {.color = GL_RGBA8},
                                 {.color = GL_SRGB8_ALPHA8},
                                 {.color = GL_RGB10_A2},
                                 {GL_RGBA8, GL_DEPTH24_STENCIL8, .samples = 4, .upper_left = 1}};
    EACH_SUBJECT(it) {
        trial t = trial_open(test_desc());
        it->bring_up(&t);
        assert_ok(elem_enable(t.s.el, t.effect, 0));
        image without = shoot(it, &t, (host){0});
        assert_ok(elem_enable(t.s.el, t.effect, 1));
        image usual = shoot(it, &t, (host){0});
        double shows = image_rms_difference(usual, without);
        assert_above(shows, 0.02);
        for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++)
            assert_below(image_rms_difference(shoot(it, &t, hosts[i]), usual) / shows, 0.05);

        elem_desc desc = test_desc();
        desc.up[2] = 1;
        desc.left_handed = 1;
        desc.north[0] = 1;
        desc.meters_per_unit = 0.01f;
        trial other = trial_open(desc);
        other.s.unit = 100;
        glm_mat4_copy((mat4){{0, 100, 0, 0}, {0, 0, 100, 0}, {-100, 0, 0, 0}, {0, 0, 0, 1}},
                      other.s.to_host);
        assert_below(image_rms_difference(shoot(it, &other, (host){0}), usual) / shows, 0.05);
        assert_int_equal(t.s.failures + other.s.failures, 0);
        elem_destroy(t.s.el);
        elem_destroy(other.s.el);
    }
}

/* The witness is made before any fault, as test_faults tries it. */
static void fail_each_in_turn(const subject *it, long *countdown) {
    const host h = {.color = GL_RGBA8};
    trial clean = trial_open(test_desc());
    image wanted = shoot(it, &clean, h);
    elem_destroy(clean.s.el);
    long nth = 1;
    for (int fired = 1; fired; nth++) {
        long allocations = live_allocations, objects = live_gl_objects;
        trial t = trial_open(test_desc());
        it->bring_up(&t);
        if (it == subjects)
            elem_sprites_destroy(t.effect);
        else
            elem_reactive_destroy(t.effect);
        t.effect = NULL;
        *countdown = nth;
        shoot(it, &t, h);
        fired = *countdown == 0;
        *countdown = 0;
        assert_int_equal(t.s.failures > 0, fired);
        assert_int_equal(forgive_logged() > 0, fired);
        t.s.failures = 0;
        assert_below(image_max_difference(shoot(it, &t, h), wanted), 0);
        assert_int_equal(t.s.failures, 0);
        elem_destroy(t.s.el);
        assert_true(live_allocations == allocations && live_gl_objects == objects);
    }
    assert_above(nth, 3);
}

static void each_allocation_and_compile_may_fail(void **state) {
    EACH_SUBJECT(it) {
        fail_each_in_turn(it, &faults.allocation);
        fail_each_in_turn(it, &faults.gl_allocation);
        fail_each_in_turn(it, &faults.compile);
    }
}

static void steady_frames_allocate_nothing(void **state) {
    EACH_SUBJECT(it) {
        trial t = trial_open(test_desc());
        for (int frame = 0; frame < 3; frame++) {
            if (frame == 1)
                spy = (spy_counts){0};
            assert_ok(elem_set_time(t.s.el, frame * 0.016));
            shoot(it, &t, (host){.color = GL_RGBA8, .samples = 4});
        }
        assert_int_equal(spy.allocations + spy.gl_allocations + spy.compiles + t.s.failures, 0);
        elem_destroy(t.s.el);
    }
}

/* A floor, and a wall over the left half of the view. */
static image draw_yard(double time, vec3 at) {
    framebuffer target = target_float(WIDE, HIGH);
    elem_view view = view_look((vec3){0, 1, 0}, at, 0.25f);
    assert_ok(elem_set_time(el, time));
    host_box(&view, (vec3){0, -1, 0}, (vec3){99, 1, 99}, (vec3){0.3f, 0.3f, 0.3f});
    host_box(&view, (vec3){-5, 0, -0.6f}, (vec3){5, 9, 0.05f}, (vec3){0.3f, 0.3f, 0.3f});
    assert_ok(elem_draw(el, &view));
    return image_read(&target);
}

static double mean_red(image mask, int x, int width) {
    return 3 * image_mean(image_crop(mask, x, 0, width, HIGH));
}

static void the_mask_holds_clouds_but_not_what_hides_them(void **state) {
    elem_reactive *reactive = elem_reactive_create(el);
    elem_clouds *clouds = elem_clouds_create(el, NULL);
    elem_clouds_params params = elem_clouds_defaults();
    for (int cover = 0; cover < 2; cover++) {
        params.cover = (float)cover;
        assert_ok(elem_clouds_update(clouds, &params));
        draw_yard(0, (vec3){0, 2, -1});
        image mask = read_mask(reactive);
        assert_below(mean_red(mask, 0, WIDE / 2), 0);
        assert_near(mean_red(mask, WIDE / 2, WIDE / 2), 0.25 * cover, 0.01);
    }
}

static void the_mask_holds_each_pixel_that_ripples(void **state) {
    elem_reactive *reactive = elem_reactive_create(el);
    elem_ground *ground = elem_ground_create(el, NULL);
    elem_ground_params params = elem_ground_defaults();
    assert_non_null(elem_relight_create(el, NULL));
    assert_ok(elem_set_light(el, &(elem_light){{1, 0.5f, 0}, {1, 1, 1}, {0.1f, 0.1f, 0.1f}, {0}}));
    params.wetness = 1;
    params.puddles = 0.9f;
    for (int rain = 0; rain <= 20; rain += 20) {
        params.rain = (float)rain;
        assert_ok(elem_ground_update(ground, &params));
        image before = draw_yard(0, (vec3){0, 0, -1}), mask = read_mask(reactive);
        int moved = 0, missed = 0;
        for (int frame = 1; frame < 8; frame++) {
            image after = draw_yard(0.1 * frame, (vec3){0, 0, -1});
            for (int i = 0; i < WIDE * HIGH * 4; i += 4) {
                int moves = fabs(after.rgba[i] / before.rgba[i] - 1) > 0.02;
                moved += moves;
                missed += moves && mask.rgba[i] < 0.25;
            }
        }
        assert_between(moved, 2 * rain, WIDE * HIGH * rain);
        assert_below(missed, 0.05 * moved);
        assert_below(mean_red(mask, 0, rain ? WIDE / 2 - 1 : WIDE), 0);
    }
}

RUN_TESTS(TEST(random_host_state_changes_nothing), TEST(conventions_give_one_picture),
          SLOW_TEST(each_allocation_and_compile_may_fail), TEST(steady_frames_allocate_nothing),
          TEST(the_mask_holds_clouds_but_not_what_hides_them),
          TEST(the_mask_holds_each_pixel_that_ripples))
