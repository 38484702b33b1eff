/* Shaders that compile in the background, on drivers that can tell how far they are and others. */
#define _POSIX_C_SOURCE 200809L
#include "support/stage.h"

#include <time.h>

enum { COMPLETION_STATUS = 0x91B1 };
static int parallel, spoilt;
static int finished; /* how many more programs the pretended driver will own to having done */
static int waits;
static int dawdles; /* over a program that it had owned to having done, as NVIDIA does */

static const GLubyte *get_extension(GLenum name, GLuint index) {
    const char *text = (const char *)glGetStringi(name, index);
    if (strstr(text, "parallel_shader_compile"))
        text = parallel ? "GL_ARB_parallel_shader_compile" : "";
    return (const GLubyte *)text;
}

static void get_shader(GLuint shader, GLenum name, GLint *value) {
    waits += name != COMPLETION_STATUS;
    if (name == COMPLETION_STATUS)
        *value = 0;
    else
        glGetShaderiv(shader, name, value);
    assert_true(parallel || name != COMPLETION_STATUS);
}

static void get_program(GLuint program, GLenum name, GLint *value) {
    waits += name != COMPLETION_STATUS;
    for (clock_t start = clock();
         dawdles && name == GL_LINK_STATUS && clock() - start < CLOCKS_PER_SEC / 100;)
        continue;
    if (name == COMPLETION_STATUS)
        finished -= *value = finished > 0;
    else
        glGetProgramiv(program, name, value);
    assert_true(parallel || name != COMPLETION_STATUS);
}

static void set_source(GLuint shader, GLsizei count, const GLchar *const *text,
                       const GLint *sizes) {
    GLint kind;
    glGetShaderiv(shader, GL_SHADER_TYPE, &kind);
    const GLchar *pieces[] = {text[0], "#error spoilt\n"};
    glShaderSource(shader, spoilt && kind == GL_FRAGMENT_SHADER ? 2 : 1, pieces, NULL);
}

static int rehearsals;

static void draw_indirect(GLenum mode, const void *offset) {
    GLuint vertices;
    glDisable(GL_DEBUG_OUTPUT); /* a driver may warn that this read is slow */
    glGetBufferSubData(GL_DRAW_INDIRECT_BUFFER, (GLintptr)offset, sizeof vertices, &vertices);
    glEnable(GL_DEBUG_OUTPUT);
    rehearsals += vertices == 0;
    glDrawArraysIndirect(mode, offset);
}

static elem_proc slow_driver(const char *name) {
    return !strcmp(name, "glGetStringi")           ? (elem_proc)get_extension
           : !strcmp(name, "glGetShaderiv")        ? (elem_proc)get_shader
           : !strcmp(name, "glGetProgramiv")       ? (elem_proc)get_program
           : !strcmp(name, "glDrawArraysIndirect") ? (elem_proc)draw_indirect
           : !strcmp(name, "glShaderSource")       ? (elem_proc)set_source
                                                   : spy_get_proc(name);
}

static void use_slow_driver(int can_tell) {
    elem_desc desc = test_desc();
    desc.get_proc = slow_driver;
    parallel = can_tell;
    spoilt = finished = waits = dawdles = 0;
    elem_destroy(el);
    el = elem_create(&desc);
}

static void create_two_effects(void) {
    assert_non_null(elem_firelight_create(el, NULL));
    assert_non_null(elem_lightning_create(el, NULL));
}

static void nothing_waits_where_the_driver_can_tell(void **state) {
    use_slow_driver(1);
    create_two_effects();
    assert_near(elem_get_progress(el), 0, 0);
    assert_int_equal(waits, 0);
    finished = 1;
    float step = elem_get_progress(el);
    assert_between(step, 0.01, 0.5);
    assert_near(elem_get_progress(el), step, 0);
    finished = 1;
    assert_near(elem_get_progress(el), 2 * step, 1e-6);
    assert_int_equal(waits, 2); /* each for a program that was done */
}

static void what_the_driver_leaves_to_the_last_is_done_behind_the_bar(void **state) {
    use_slow_driver(1);
    create_two_effects();
    finished = dawdles = 1000;
    float step = elem_get_progress(el);
    int calls = 1;
    while (calls++ < 1000 && elem_get_progress(el) < 1)
        assert_int_equal(waits, calls);
    assert_near(calls * step, 1, 1e-5);
    assert_int_equal(waits, calls);
}

static void elsewhere_each_call_waits_for_one_program(void **state) {
    use_slow_driver(0);
    create_two_effects();
    float before = elem_get_progress(el); /* which also compiles the composite's shaders */
    int calls = waits = 0;
    while (before < 1) {
        float share = elem_get_progress(el);
        assert_true(share > before);
        assert_int_equal(waits, ++calls);
        before = share;
    }
    assert_above(calls, 2);
    assert_true(elem_get_progress(el) == 1);
    assert_int_equal(waits, calls);
}

/* Some drivers finish a program only at its first draw. */
static void the_bar_draws_once_with_each_program_and_changes_nothing(void **state) {
    use_slow_driver(0);
    framebuffer target = target_float(8, 8);
    target_clear(0.25f, 0.5f, 0.75f);
    image before = image_read(&target);
    stage s = stage_on(el);
    s.hostile = 1;
    stage_create(&s, PART_PAVING);
    rehearsals = 0;
    for (float share = 0; share < 1;)
        STAGE_CALL(&s, (share = elem_get_progress(el)) < 0);
    assert_int_equal(rehearsals, 5); /* its four, and the composite's write */
    assert_below(image_max_difference(image_read(&target), before), 0);
}

static void a_late_compile_error_names_its_file(void **state) {
    use_slow_driver(1);
    glDisable(GL_DEBUG_OUTPUT); /* the driver reports it too */
    elem_lamp lamp = elem_lamp_defaults();
    target_float(16, 16);
    elem_view view = view_look((vec3){1, 2, 3}, (vec3){0, 0, 0}, 1);
    spoilt = 1;
    assert_non_null(elem_firelight_create(el, NULL));
    spoilt = 0;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    assert_refused(elem_draw(el, &view), ".frag, with its includes, does not compile");
    assert_non_null(strstr(elem_last_error(el), "spoilt"));
}

static void no_first_use_compiles_after_the_bar_is_full(void **state) {
    stage s = stage_on(el);
    target_make(STAGE_WIDTH, STAGE_HEIGHT, GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    for (int i = 0; i < PART_COUNT; i++)
        stage_create(&s, (part)i);
    elem_sprites *sprites = elem_sprites_create(el, NULL);
    assert_non_null(elem_reactive_create(el));
    while (elem_get_progress(el) < 1)
        continue;
    assert_above(spy.compiles, 20);
    spy.compiles = 0;
    for (int i = 0; i < PART_COUNT; i++)
        stage_update(&s, (part)i);
    elem_patch turned = elem_patch_defaults();
    elem_decal hole = elem_decal_from_hit((vec3){0, 0, 0}, (vec3){0, 1, 0}, 1);
    elem_overlay_params paint = elem_overlay_defaults();
    elem_track track = {.to = {0.3f}, .width = 0.1f, .depth = 0.05f};
    turned.yaw = 1;
    paint.paint = 1;
    assert_ok(elem_paving_update(s.parts[PART_PAVING], &turned, 1));
    assert_ok(elem_decals_add(s.parts[PART_DECALS], &hole));
    assert_ok(elem_overlay_update(s.parts[PART_OVERLAY], &paint));
    assert_ok(elem_ground_set_tracks(s.parts[PART_GROUND], &track, 1));
    assert_ok(elem_terrain_erode_slice(s.parts[PART_TERRAIN], 1, NULL));
    assert_true(elem_sky_reflection(s.parts[PART_SKY]) != 0);
    elem_relight_params look = elem_relight_get_params(s.parts[PART_RELIGHT]);
    look.spared_stencil = 1;
    assert_ok(elem_relight_update(s.parts[PART_RELIGHT], &look));
    assert_ok(elem_set_time(el, s.strike));
    assert_ok(elem_set_light(el, &(elem_light){{0, 0.3f, 1}, {1, 1, 1}, {0}, {0}})); /* a bow */
    elem_view view = stage_view(&s), flat = elem_sprites_view(sprites, 0, 0, 32, 24);
    stage_draw_host(&s, &view);
    assert_ok(elem_draw(el, &view));
    assert_ok(elem_draw(el, &flat));
    assert_ok(elem_enable(el, s.parts[PART_RELIGHT], 0)); /* so that firelight draws */
    assert_ok(elem_draw(el, &view));
    assert_int_equal(s.failures, 0);
    assert_int_equal(spy.compiles, 0);
}

RUN_TESTS(TEST(nothing_waits_where_the_driver_can_tell),
          TEST(what_the_driver_leaves_to_the_last_is_done_behind_the_bar),
          TEST(elsewhere_each_call_waits_for_one_program),
          TEST(the_bar_draws_once_with_each_program_and_changes_nothing),
          TEST(a_late_compile_error_names_its_file),
          SLOW_TEST(no_first_use_compiles_after_the_bar_is_full))
