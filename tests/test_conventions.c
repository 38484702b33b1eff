/* Every effect gives the same picture whatever the host's target, depth, matrices and world. */
#include "support/stage.h"

typedef struct host {
    const char *name;
    GLenum color, depth; /* 0 for RGBA16F and 32-bit float */
    int samples, srgb_switch, upper_left, zero_to_one, reversed, infinite, oblique, left_handed;
    int depth_texture;
    float range[2];
} host;

static void edit_projection(const host *h, elem_view *view) {
    float *p = view->projection;
    if (h->infinite) {
        p[10] = -1;
        p[14] = -0.2f;
    }
    if (h->oblique) /* leans the near plane, and with it the far one */
        p[6] = -1e-3f;
    for (int i = 2; i < 16; i += 4) {
        p[i] *= h->reversed ? -1.0f : 1.0f;
        p[i] = h->zero_to_one ? (p[i] + p[i + 1]) / 2 : p[i];
    }
    for (int i = 0; i < 4 && h->left_handed; i++) { /* the eye looks along +Z */
        view->view[i * 4 + 2] *= -1;
        p[8 + i] *= -1;
    }
}

static image flipped(image picture, int across) {
    image out = image_make(picture.width, picture.height);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            memcpy(pixel(out, x, y),
                   across ? pixel(picture, picture.width - 1 - x, y)
                          : pixel(picture, x, picture.height - 1 - y),
                   4 * sizeof(float));
    return out;
}

static image host_shot(stage *s, const void *how) {
    const host *h = how;
    int far_is_less = h->reversed != (h->range[0] > h->range[1]);
    s->finished = h->color != 0;
    glClearDepth(!far_is_less);
    framebuffer target = target_make(STAGE_WIDTH, STAGE_HEIGHT, h->color ? h->color : GL_RGBA16F,
                                     h->depth ? h->depth : GL_DEPTH_COMPONENT32F, h->samples);
    elem_view view = stage_view(s);
    edit_projection(h, &view);
    if (h->depth_texture) {
        glCreateTextures(GL_TEXTURE_2D, 1, &view.depth_texture);
        glTextureStorage2D(view.depth_texture, 1, GL_DEPTH_COMPONENT32F, STAGE_WIDTH, STAGE_HEIGHT);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, view.depth_texture, 0);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    glClipControl(h->upper_left ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                  h->zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthRange(h->range[0], h->range[0] == h->range[1] ? 1 : h->range[1]);
    glDepthFunc(far_is_less ? GL_GREATER : GL_LESS);
    stage_draw_host(s, &view);
    if (h->srgb_switch)
        glEnable(GL_FRAMEBUFFER_SRGB);
    long blits = spy.depth_blits;
    STAGE_CALL(s, elem_draw(s->el, &view));
    assert_true(!h->depth_texture || spy.depth_blits == blits);
    glDisable(GL_FRAMEBUFFER_SRGB);
    image picture = image_read(&target);
    framebuffer_free(&target);
    picture = h->upper_left ? flipped(picture, 0) : picture;
    return s->finished ? picture : image_finish(picture);
}

static void compare_hosts(const host *usual, const host *hosts, size_t count, double share,
                          double floor) {
    stage s = stage_on(el);
    stage_fill(&s);
    album reference = stage_album(&s, host_shot, usual);
    for (size_t i = 0; i < count; i++)
        stage_compare(&s, &reference, host_shot, &hosts[i], share, floor, hosts[i].name);
    assert_int_equal(s.mismatches, 0);
}

static void depth_conventions_give_one_picture(void **state) {
    const host hosts[] = {{"upper-left", .upper_left = 1},
                          {"zero-to-one", .zero_to_one = 1},
                          {"both-clip-controls", .upper_left = 1, .zero_to_one = 1},
                          {"reversed", .reversed = 1},
                          {"reversed-infinite", .reversed = 1, .infinite = 1, .zero_to_one = 1},
                          {"infinite", .infinite = 1},
                          {"oblique", .oblique = 1},
                          {"left-handed-view", .left_handed = 1},
                          {"backward-range", .range = {1, 0}},
                          {"narrow-range", .range = {0.25f, 0.75f}},
                          {"depth-texture", .depth_texture = 1},
                          {"depth-16", .depth = GL_DEPTH_COMPONENT16},
                          {"depth-24", .depth = GL_DEPTH_COMPONENT24},
                          {"depth-float-stencil", .depth = GL_DEPTH32F_STENCIL8}};
    compare_hosts(&(host){.name = "usual"}, hosts, sizeof hosts / sizeof hosts[0], 0.1, 0);
}

/* Dither and rounding leave about half a code value. */
static void finished_targets_match_the_float_one(void **state) {
    const host hosts[] = {{"rgba8", .color = GL_RGBA8},
                          {"rgba8-switch", .color = GL_RGBA8, .srgb_switch = 1},
                          {"srgb8", .color = GL_SRGB8_ALPHA8},
                          {"srgb8-switch", .color = GL_SRGB8_ALPHA8, .srgb_switch = 1},
                          {"rgba8-upper-left", .color = GL_RGBA8, .upper_left = 1, .reversed = 1},
                          {"rgb10", .color = GL_RGB10_A2},
                          {"float-switch", .srgb_switch = 1}};
    compare_hosts(&(host){.name = "usual"}, hosts, sizeof hosts / sizeof hosts[0], 0.05, 0.6 / 255);
}

static image shrunk_shot(stage *s, const void *how) {
    return image_shrink(host_shot(s, how), 8);
}

/* Edges differ, as they should, so the pictures are compared in blocks. */
static void multisampled_targets_match(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    album reference = stage_album(&s, host_shot, &(host){.name = "usual"});
    for (int which = 0; which <= PART_COUNT; which++)
        reference.pictures[which] = image_shrink(reference.pictures[which], 8);
    stage_compare(&s, &reference, shrunk_shot, &(host){"", .samples = 4}, 0.1, 0.012, "samples");
    stage_compare(&s, &reference, shrunk_shot,
                  &(host){"", .samples = 4, .color = GL_RGBA8, .depth = GL_DEPTH24_STENCIL8}, 0.1,
                  0.012, "samples-rgba8");
    assert_int_equal(s.mismatches, 0);
}

static void axes_and_units_give_one_picture(void **state) {
    static const struct {
        const char *name;
        elem_desc desc;
        vec3 east, up, south;
    } worlds[] = {
        {"z-up", {.up = {0, 0, 1}}, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        {"left-handed-feet",
         {.left_handed = 1, .meters_per_unit = 0.3048f},
         {1, 0, 0},
         {0, 1, 0},
         {0, 0, -1}},
        {"x-north-centimetres",
         {.up = {0, 0, 1}, .north = {1, 0, 0}, .left_handed = 1, .meters_per_unit = 0.01f},
         {0, 1, 0},
         {0, 0, 1},
         {-1, 0, 0}}};
    stage usual = stage_on(el);
    stage_fill(&usual);
    album reference = stage_album(&usual, stage_plain_shot, NULL);
    for (size_t i = 0; i < sizeof worlds / sizeof worlds[0]; i++) {
        elem_desc desc = worlds[i].desc;
        desc.get_proc = test_desc().get_proc;
        desc.callbacks = test_desc().callbacks;
        stage s = stage_on(elem_create(&desc));
        s.unit = desc.meters_per_unit ? 1 / desc.meters_per_unit : 1;
        glm_vec3_scale((float *)worlds[i].east, s.unit, s.to_host[0]);
        glm_vec3_scale((float *)worlds[i].up, s.unit, s.to_host[1]);
        glm_vec3_scale((float *)worlds[i].south, s.unit, s.to_host[2]);
        stage_fill(&s);
        stage_compare(&s, &reference, stage_plain_shot, NULL, 0.05, 0, worlds[i].name);
        usual.mismatches += s.mismatches;
        elem_destroy(s.el);
    }
    assert_int_equal(usual.mismatches, 0);
}

static image mirror_shot(stage *s, const void *mirrored) {
    elem_view view = view_look((vec3){0.5f, 2.5f, 7}, (vec3){0, 1.3f, 0}, 1);
    for (int i = 0; i < 4 && mirrored; i++)
        view.view[i * 4] *= -1;
    image picture = stage_plain_shot(s, &view);
    return mirrored ? flipped(picture, 1) : picture;
}

static void mirrored_and_clipped_views_work(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    target_float(STAGE_WIDTH, STAGE_HEIGHT);
    album reference = stage_album(&s, stage_plain_shot, NULL);
    stage_compare(&s, &reference, mirror_shot, "", 0.1, 0, "mirrored");
    assert_int_equal(s.mismatches, 0);

    /* A plane that keeps only what is above the scene leaves the host's picture alone. */
    elem_view view = stage_view(&s);
    stage_enable(&s, 0);
    image bare = stage_plain_shot(&s, &view);
    view.clip_plane[1] = 2;
    view.clip_plane[3] = -200;
    static const part clipped[] = {PART_PAVING, PART_BEDS,    PART_FIRE,
                                   PART_DECALS, PART_OVERLAY, PART_PRECIPITATION};
    for (size_t i = 0; i < sizeof clipped / sizeof clipped[0]; i++) {
        stage_enable(&s, 1u << clipped[i]);
        if (image_max_difference(stage_plain_shot(&s, &view), bare) != 0)
            fail_msg("%s ignores the clip plane", part_names[clipped[i]]);
    }
    view.clip_plane[3] = 2;
    stage_compare(&s, &reference, stage_plain_shot, &view, 0.1, 0, "clipped-below");
    assert_int_equal(s.mismatches, 0);
}

RUN_TESTS(SLOW_TEST(depth_conventions_give_one_picture),
          SLOW_TEST(finished_targets_match_the_float_one), TEST(multisampled_targets_match),
          TEST(axes_and_units_give_one_picture), TEST(mirrored_and_clipped_views_work))
