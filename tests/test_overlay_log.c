/* The overlay's texels and its log. */
#include "support/overlay_reference.h"
#include "support/support.h"

static const elem_overlay_desc small = {.width = 128, .height = 64, .half_extents = {4, 3, 1}};

typedef struct saved {
    unsigned char *bytes;
    size_t size;
} saved;

static saved save(const elem_overlay *overlay) {
    size_t size = elem_overlay_get_info(overlay).saved_bytes;
    saved log = {malloc(size + 1), size};
    assert_ok(elem_overlay_save(overlay, log.bytes, size));
    return log;
}

static overlay_texels read_texels(elem_overlay *overlay) {
    GLuint texture = elem_overlay_texture(overlay);
    GLint levels, width, height;
    glGetTextureParameteriv(texture, GL_TEXTURE_IMMUTABLE_LEVELS, &levels);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_WIDTH, &width);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_HEIGHT, &height);
    overlay_texels texels = {malloc((size_t)width * height * 16), 0};
    for (int level = 0; level < levels; level++) {
        glGetTextureImage(texture, level, GL_RGBA, GL_UNSIGNED_SHORT, width * height * 8,
                          texels.values + texels.count);
        texels.count += (size_t)width * height * 4;
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    return texels;
}

static void assert_same_texels(overlay_texels a, overlay_texels b) {
    assert_int_equal(a.count, b.count);
    size_t differing = 0;
    for (size_t i = 0; i < a.count && i < b.count; i++)
        differing += a.values[i] != b.values[i];
    assert_int_equal(differing, 0);
    free(a.values);
    free(b.values);
}

static void assert_shows_its_log(elem_overlay *overlay, uint32_t tick) {
    saved log = save(overlay);
    assert_same_texels(read_texels(overlay), overlay_reference(log.bytes, tick));
    free(log.bytes);
}

static elem_overlay_mark random_mark(double spread, double most_size) {
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    double size = most_size * pow(test_random(0.1, 1), 3);
    for (int i = 0; i < 3; i++) {
        mark.position[i] = test_random(-spread, spread);
        mark.up[i] = test_random(-1, 1);
        mark.color[i] = test_random(0, 1);
        mark.half_size[i % 2] = size * test_random(0.2, 1);
    }
    mark.opacity = fmin(test_random(0, 1.3), 1);
    mark.softness = fmax(test_random(-0.5, 1), 0);
    mark.shape = (elem_mark_shape)(int)test_random(0, 8);
    mark.seed = (uint32_t)test_random(0, 4e9);
    mark.erases = test_random(0, 1) < 0.1;
    return mark;
}

static void add_random(elem_overlay *overlay, uint32_t tick, int count, double most_size) {
    for (int i = 0; i < count; i++) {
        elem_overlay_mark mark = random_mark(4.3, most_size);
        assert_ok(elem_overlay_add(overlay, tick, &mark, 1));
    }
}

static void replay_of_ten_thousand_marks_equals_the_live_texture(void **state) {
    const elem_overlay_desc desc = {.width = 512, .height = 512, .half_extents = {4, 4, 1}};
    elem_overlay *live = elem_overlay_create(el, &desc), *replay = elem_overlay_create(el, &desc);
    overlay_texels halfway = {NULL, 0};
    for (uint32_t tick = 1; tick <= 200; tick++) {
        add_random(live, tick, 50, 0.15);
        elem_overlay_texture(live);
        if (tick == 100)
            halfway = read_texels(live);
    }
    saved log = save(live);
    assert_ok(elem_overlay_load(replay, log.bytes, log.size));
    assert_ok(elem_overlay_replay(replay, 100));
    assert_same_texels(read_texels(replay), halfway);
    elem_overlay_info info = elem_overlay_get_info(replay);
    assert_true(info.count == 10000 && info.shown == 5000 && info.last_tick == 200);
    assert_ok(elem_overlay_replay(replay, ELEM_OVERLAY_LIVE));
    assert_same_texels(read_texels(replay), read_texels(live));
    assert_shows_its_log(replay, ELEM_OVERLAY_LIVE);
    saved again = save(replay);
    assert_memory_equal(again.bytes, log.bytes, log.size);
    free(again.bytes);
    free(log.bytes);
}

/* The fixture and its checksum are never made anew: they are what a player's saved game is. */
static void the_first_format_replays_to_the_same_bytes(void **state) {
    static unsigned char bytes[1 << 16];
    FILE *file = fopen("tests/data/overlay_v1.log", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    elem_overlay *overlay = elem_overlay_create(
        el, &(elem_overlay_desc){512, 256, .center = {10, 2, -30}, .half_extents = {5, 3, 1}});
    assert_ok(elem_overlay_load(overlay, bytes, size));
    assert_int_equal(elem_overlay_get_info(overlay).count, 2000);
    overlay_texels texels = read_texels(overlay);
    assert_int_equal(overlay_crc((unsigned char *)texels.values, texels.count * 2), 0x8684B21D);
    assert_same_texels(texels, overlay_reference(bytes, ELEM_OVERLAY_LIVE));
}

static void any_history_shows_what_its_log_says(void **state) {
    elem_overlay *overlay = elem_overlay_create(el, &small);
    saved kept = save(overlay);
    uint32_t shown = ELEM_OVERLAY_LIVE;
    for (int round = 0; round < 400; round++) {
        uint32_t last = elem_overlay_get_info(overlay).last_tick;
        uint32_t earlier = (uint32_t)fmax(last - test_random(-1, 6), 0);
        int action = (int)test_random(0, 40);
        if (action < 20) {
            add_random(overlay, last + action % 3, 1 + action % 4, 1.5);
        } else if (action < 26) {
            assert_ok(elem_overlay_replay(overlay, shown = earlier));
        } else if (action < 29) {
            free(kept.bytes);
            kept = save(overlay);
        } else {
            assert_ok(action < 35   ? elem_overlay_rollback(overlay, earlier)
                      : action < 39 ? elem_overlay_load(overlay, kept.bytes, kept.size)
                                    : elem_overlay_clear(overlay));
            shown = ELEM_OVERLAY_LIVE;
            assert_true(action >= 35 || elem_overlay_get_info(overlay).last_tick <= earlier);
        }
        if (test_random(0, 1) < 0.4)
            assert_shows_its_log(overlay, shown);
    }
    free(kept.bytes);
}

/* More marks on a tile, and more tiles under a mark, than one dispatch takes. */
static void work_larger_than_a_batch_keeps_its_order(void **state) {
    elem_overlay *deep = elem_overlay_create(el, &(elem_overlay_desc){.width = 16, .height = 16});
    for (int i = 0; i < 2500; i++) {
        elem_overlay_mark mark = random_mark(3, 9);
        mark.shape = i % 8 ? ELEM_MARK_SPLAT : ELEM_MARK_BULLET_HOLE;
        mark.opacity = 0.02f;
        assert_ok(elem_overlay_add(deep, 0, &mark, 1));
    }
    assert_shows_its_log(deep, 0);

    elem_overlay *wide =
        elem_overlay_create(el, &(elem_overlay_desc){.width = 2048, .height = 1024});
    add_random(wide, 0, 20, 0.3);
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    mark.shape = ELEM_MARK_RECTANGLE;
    mark.half_size[0] = 7.99f;
    mark.half_size[1] = 4.2f;
    mark.up[0] = 0.01f;
    mark.up[2] = -1;
    assert_ok(elem_overlay_add(wide, 1, &mark, 1));
    assert_shows_its_log(wide, 1);
    assert_ok(elem_overlay_replay(wide, 0));
    assert_shows_its_log(wide, 0);
}

/* Records that no mark quantises to: sheared, flat, inside out, and as large and far as allowed. */
static void any_valid_record_is_stamped_exactly(void **state) {
    static const int axes[] = {0, 1, -1, 3, 9, -40, 700, 16383, -16383};
    static const int centers[] = {0, 300, 511, -20, 16000, -32000, 1 << 24, -(1 << 24), 100, 200};
    elem_overlay *overlay = elem_overlay_create(el, &small);
    for (int round = 0; round < 40; round++) {
        assert_ok(elem_overlay_clear(overlay));
        add_random(overlay, 0, 12, 1);
        saved log = save(overlay);
        for (size_t at = LOG_HEADER; at + 4 < log.size; at += LOG_RECORD)
            for (int i = 0; i < 4; i++) {
                overlay_patch(log.bytes, log.size, at + 4 + i % 2 * 4, 4,
                              centers[(int)test_random(0, 10)]);
                overlay_patch(log.bytes, log.size, at + 12 + i * 2, 2,
                              axes[(int)test_random(0, 9)]);
            }
        assert_ok(elem_overlay_load(overlay, log.bytes, log.size));
        assert_shows_its_log(overlay, 0);
        free(log.bytes);
    }
}

/* The texture is scribbled over first, each time anew, so whatever the library rewrites shows. */
static uint16_t scribbled = 12345;

static size_t texels_rewritten(elem_overlay *overlay, int size) {
    overlay_texels texels = read_texels(overlay);
    size_t rewritten = 0;
    for (int i = 0; i < size * size; i++)
        rewritten += texels.values[i * 4] != scribbled;
    free(texels.values);
    return rewritten;
}

static void scribble(elem_overlay *overlay) {
    scribbled++;
    glClearTexImage(elem_overlay_texture(overlay), 0, GL_RED, GL_UNSIGNED_SHORT, &scribbled);
    spy = (spy_counts){0};
}

static void marks_cost_their_area_and_old_ones_nothing(void **state) {
    elem_overlay *overlay = elem_overlay_create(el, &(elem_overlay_desc){.width = 0});
    elem_overlay_mark *old = malloc(1000000 * sizeof *old);
    for (int i = 0; i < 1000000; i++) {
        old[i] = i < 1000 ? random_mark(8, 0.05) : old[i - 1];
        old[i].position[0] += i == 1000 ? 100 : 0; /* the rest only fill the log */
    }
    assert_ok(elem_overlay_add(overlay, 1, old, 1000000));
    free(old);
    elem_overlay_texture(overlay);
    add_random(overlay, 2, 1, 0.05); /* the log grows */
    scribble(overlay);
    assert_ok(elem_overlay_rollback(overlay, 2));
    assert_ok(elem_overlay_replay(overlay, 7));
    elem_overlay_texture(overlay);
    assert_int_equal(spy.dispatches + spy.buffer_uploads + spy.allocations, 0);

    elem_overlay_mark line = elem_overlay_mark_defaults(); /* from corner to corner: 3 x 64 tiles */
    line.shape = ELEM_MARK_RECTANGLE;
    line.half_size[0] = 0.02f;
    line.half_size[1] = 12;
    line.up[0] = line.up[2] = 1;
    assert_ok(elem_overlay_add(overlay, 3, &line, 1));
    elem_overlay_texture(overlay);
    assert_int_equal(spy.dispatches, 1 + 10); /* and one for each mipmap */
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
    assert_below(spy.buffer_bytes, 3 * 64 * 20 + 512);

    scribble(overlay);
    assert_ok(elem_overlay_rollback(overlay, 2));
    assert_between(texels_rewritten(overlay, 1024), 64 * 256, 3 * 64 * 256);
    assert_int_equal(spy.dispatches, 1 + 10);

    saved log = save(overlay);
    scribble(overlay);
    assert_ok(elem_overlay_load(overlay, log.bytes, log.size));
    assert_int_equal(texels_rewritten(overlay, 1024), 0);
    free(log.bytes);
}

static void add_on_the_spot(elem_overlay *overlay, uint32_t tick) {
    elem_overlay_mark mark = random_mark(0.2, 1);
    mark.shape = ELEM_MARK_ELLIPSE;
    mark.half_size[0] = mark.half_size[1] = 0.6f;
    mark.opacity = 0.05f; /* so that no mark hides a wrong one */
    assert_ok(elem_overlay_add(overlay, tick, &mark, 1));
}

/* Every step that the GPU takes is uploaded first. */
static long work_to_catch_up(elem_overlay *overlay) {
    spy = (spy_counts){0};
    elem_overlay_texture(overlay);
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
    return spy.buffer_bytes;
}

static void going_back_costs_what_going_forward_did(void **state) {
    elem_overlay *overlay = elem_overlay_create(el, &small);
    uint32_t tick = 0;
    while (tick < 3600)
        add_on_the_spot(overlay, ++tick);
    long whole_log = work_to_catch_up(overlay);
    for (int round = 0; round < 40; round++) { /* the undo ring comes round several times */
        for (int i = 0; i < 10; i++)
            add_on_the_spot(overlay, ++tick);
        long forward = work_to_catch_up(overlay);
        assert_ok(elem_overlay_rollback(overlay, tick -= round % 2 ? 1 : 13));
        assert_below(work_to_catch_up(overlay), forward);
    }
    assert_shows_its_log(overlay, tick);

    /* A long way back redoes the log once, and the steps after that are short again. */
    assert_ok(elem_overlay_replay(overlay, 1000));
    assert_below(work_to_catch_up(overlay), whole_log / 2.0);
    for (tick = 999; tick > 960; tick--) {
        assert_ok(elem_overlay_replay(overlay, tick));
        assert_below(work_to_catch_up(overlay), whole_log / 200.0);
    }
    assert_shows_its_log(overlay, 961);
}

/* Marks that cover the texture fill the undo ring in 16 ticks, and a load may part inside a tick.
 */
static void history_past_the_undo_ring_is_exact(void **state) {
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){64, 64, .half_extents = {0.5f, 0.5f, 1}});
    saved kept = save(overlay);
    for (int round = 0; round < 120; round++) {
        uint32_t tick = elem_overlay_get_info(overlay).last_tick;
        double action = test_random(0, 1), far = pow(test_random(0, 1), 2) * 40;
        if (action < 0.5) {
            for (int i = 0; i < far; i++)
                add_on_the_spot(overlay, tick += test_random(0, 1) < 0.7);
        } else if (action < 0.8) {
            assert_ok(elem_overlay_rollback(overlay, (uint32_t)fmax(tick - far, 0)));
        } else if (action < 0.9) {
            free(kept.bytes);
            kept = save(overlay);
        } else {
            assert_ok(elem_overlay_load(overlay, kept.bytes, kept.size));
        }
        if (test_random(0, 1) < 0.7)
            assert_shows_its_log(overlay, ELEM_OVERLAY_LIVE);
    }
    free(kept.bytes);
}

static void assert_load_refused(elem_overlay *overlay, const unsigned char *bytes, size_t size,
                                const char *words) {
    unsigned char *exact = malloc(size + !size); /* so that a sanitizer sees a read past the end */
    memcpy(exact, bytes, size);
    assert_refused(elem_overlay_load(overlay, exact, size) == ELEM_ERROR_FORMAT, words);
    free(exact);
}

static void a_bad_log_is_refused_and_changes_nothing(void **state) {
    elem_overlay *overlay = elem_overlay_create(el, &small);
    add_random(overlay, 5, 3, 2);
    saved log = save(overlay);
    add_random(overlay, 6, 3, 2);
    add_random(overlay, 7, 3, 2);
    assert_ok(elem_overlay_replay(overlay, 6));
    saved before = save(overlay);
    overlay_texels texels = read_texels(overlay);
    assert_int_equal(overlay_crc((const unsigned char *)"123456789", 9), 0xCBF43926);

    for (size_t size = 0; size < log.size; size++)
        assert_load_refused(overlay, log.bytes, size, "truncated");
    log.bytes[log.size] = 0;
    assert_load_refused(overlay, log.bytes, log.size + 1, "padded");
    for (size_t bit = 0; bit < log.size * 8; bit++) {
        log.bytes[bit / 8] ^= 1 << bit % 8;
        assert_load_refused(overlay, log.bytes, log.size, "corrupt");
        log.bytes[bit / 8] ^= 1 << bit % 8;
    }
    enum { LAST = LOG_HEADER + 2 * LOG_RECORD };
    static const struct {
        size_t offset;
        int bytes;
        uint32_t value;
        const char *words;
    } lies[] = {{8, 4, 3, "version 3, newer"},
                {8, 4, 0, "no valid header"},
                {16, 4, 4, "cannot hold 4 marks"},
                {16, 4, 3 + (1 << 27), "cannot hold"},
                {20, 4, 256, "another size: 256 x 64"},
                {28, 4, 1, "uv_space"},
                {36, 4, 0x3FF00000, "another region, up to 1 metres"},
                {60, 4, 0x7FF80000, "another region"},
                {LAST, 4, 4, "tick of mark 2"},
                {LAST + 8, 4, 0x80000000, "centre of mark 2"},
                {LAST + 18, 2, 16384, "size of mark 2"},
                {LAST + 30, 1, 8, "shape of mark 2"},
                {LAST + 31, 1, 2, "mode of mark 2"}};
    for (size_t i = 0; i < sizeof lies / sizeof *lies; i++) {
        unsigned char copy[LAST + LOG_RECORD + 4];
        memcpy(copy, log.bytes, sizeof copy);
        overlay_patch(copy, sizeof copy, lies[i].offset, lies[i].bytes, lies[i].value);
        assert_load_refused(overlay, copy, sizeof copy, lies[i].words);
    }
    overlay_patch(log.bytes, 20, 12, 4, 20);
    assert_load_refused(overlay, log.bytes, 20, "no valid header");
    assert_refused(elem_overlay_load(overlay, NULL, 200), "bytes is NULL");
    assert_refused(elem_overlay_save(overlay, log.bytes, log.size), "the log takes 396 bytes");

    saved after = save(overlay);
    assert_memory_equal(after.bytes, before.bytes, before.size);
    assert_same_texels(read_texels(overlay), texels);
    free(log.bytes);
    free(before.bytes);
    free(after.bytes);
}

static void a_failed_call_changes_nothing(void **state) {
    elem_overlay *overlay = elem_overlay_create(el, &small),
                 *other = elem_overlay_create(el, &small);
    add_random(overlay, 5, 1024, 0.3); /* which fills the log's first block */
    add_random(other, 1, 1500, 0.3);
    saved longer = save(other);
    overlay_texels texels = read_texels(overlay);
    elem_overlay_mark marks[2] = {elem_overlay_mark_defaults(), elem_overlay_mark_defaults()};
    faults.allocation = 1;
    assert_refused(elem_overlay_add(overlay, 6, marks, 2), "out of memory");
    faults.allocation = 1;
    assert_refused(elem_overlay_load(overlay, longer.bytes, longer.size), "out of memory");
    assert_refused(elem_overlay_add(overlay, 4, marks, 2), "tick is 4, before the log's last, 5");
    assert_refused(elem_overlay_add(overlay, 6, NULL, 2), "marks is NULL");
    assert_refused(elem_overlay_add(overlay, 6, marks, ELEM_MAX_OVERLAY_MARKS), "limit");
    marks[1].half_size[0] = 200;
    assert_refused(elem_overlay_add(overlay, 6, marks, 2), "marks[1].half_size[0] comes to 3200");
    marks[1].shape = (elem_mark_shape)10;
    assert_refused(elem_overlay_add(overlay, 6, marks, 2), "marks[1].shape");
    marks[1].position[2] = NAN;
    assert_refused(elem_overlay_add(overlay, 6, marks, 2), "marks[1].position[2] is NaN");
    assert_int_equal(elem_overlay_get_info(overlay).count, 1024);
    assert_same_texels(read_texels(overlay), texels);
    free(longer.bytes);
}

/* The second host has Z up, left-handed axes, centimetres, and its origin 1,000 km off. */
static void a_log_opens_under_other_axes_units_and_origin(void **state) {
    elem_desc desc = test_desc();
    desc.up[2] = desc.north[0] = desc.left_handed = 1;
    desc.meters_per_unit = 0.01f;
    elem_context *other = elem_create(&desc);
    assert_ok(elem_set_origin(el, 1e6, 0, 0));
    assert_ok(elem_set_origin(other, 500, 1e6 / (double)0.01f, 0));
    elem_overlay *here = elem_overlay_create(el, &(elem_overlay_desc){.width = 64, .height = 64});
    elem_overlay *there =
        elem_overlay_create(other, &(elem_overlay_desc){64, 64, .center = {-500, 0, 0}});
    elem_overlay_mark mark = {{3, 0, -2}, {1, 2.5f},       {1, 0, -2}, {1, 0, 0}, 1,
                              0,          ELEM_MARK_SPLAT, 1,          0};
    assert_ok(elem_overlay_add(here, 0, &mark, 1));
    mark = (elem_overlay_mark){{-300, 300, 0},  {100, 250}, {2, 1, 0}, {1, 0, 0}, 1, 0,
                               ELEM_MARK_SPLAT, 1,          0};
    assert_ok(elem_overlay_add(there, 0, &mark, 1));
    assert_same_texels(read_texels(there), read_texels(here));
    saved log = save(here);
    assert_ok(elem_overlay_load(there, log.bytes, log.size));
    assert_shows_its_log(there, 0);

    mat4 matrix;
    vec3 at;
    assert_ok(elem_overlay_matrix(there, (float *)matrix));
    glm_mat4_mulv3(matrix, (vec3){-300, 300, 100}, 1, at);
    assert_below(glm_vec3_distance(at, (vec3){11 / 16.0f, 10 / 16.0f, 0.25f}), 1e-5);
    elem_destroy(other);
    free(log.bytes);
}

static void only_the_newer_shapes_make_a_log_version_2(void **state) {
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){.width = 16, .height = 16});
    unsigned char bytes[LOG_HEADER + 2 * LOG_RECORD + 4], again[sizeof bytes];
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    for (uint32_t version = 1; version <= 2; version++) {
        mark.shape = version == 1 ? ELEM_MARK_BULLET_HOLE : ELEM_MARK_CRACK;
        assert_ok(elem_overlay_add(overlay, version, &mark, 1));
        assert_ok(elem_overlay_save(overlay, bytes, sizeof bytes));
        assert_int_equal(bytes[8], version);
    }
    assert_ok(elem_overlay_clear(overlay));
    assert_ok(elem_overlay_load(overlay, bytes, sizeof bytes));
    assert_ok(elem_overlay_save(overlay, again, sizeof again));
    assert_memory_equal(bytes, again, sizeof bytes);
    overlay_patch(again, sizeof again, LOG_HEADER + LOG_RECORD + 30, 1, ELEM_MARK_PUDDLE + 1);
    assert_load_refused(overlay, again, sizeof again, "shape of mark 1");
}

RUN_TESTS(TEST(only_the_newer_shapes_make_a_log_version_2),
          TEST(replay_of_ten_thousand_marks_equals_the_live_texture),
          TEST(the_first_format_replays_to_the_same_bytes),
          TEST(any_history_shows_what_its_log_says), TEST(work_larger_than_a_batch_keeps_its_order),
          TEST(any_valid_record_is_stamped_exactly),
          TEST(marks_cost_their_area_and_old_ones_nothing),
          TEST(going_back_costs_what_going_forward_did), TEST(history_past_the_undo_ring_is_exact),
          TEST(a_bad_log_is_refused_and_changes_nothing), TEST(a_failed_call_changes_nothing),
          TEST(a_log_opens_under_other_axes_units_and_origin))
