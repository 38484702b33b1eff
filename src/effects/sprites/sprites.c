/* A camera for a 2D game, and a pass that gives its sprites the depth of one plane. */
#include "effects/sprites/internal.h"

/* Metres from the plane of positions back to that of the sprites. Side-on, fires need room before
 * the sprites, and lamps a way to shine on them. */
#define ELEM__SPRITES_BEHIND 1.0
#define ELEM__SPRITES_BELOW 0.005

static const elem__field elem__sprites_fields[] = {
    ELEM__PARAM(elem_sprites_params, layout, INTEGER, 0, ELEM_SPRITES_TOP_DOWN, 0),
    ELEM__PARAM(elem_sprites_params, pixels_per_meter, NUMBER, 1e-3, 1e6, 32),
    ELEM__PARAM(elem_sprites_params, ground, NUMBER, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_sprites_params, keyed, INTEGER, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_sprites_params, key_color, NUMBER, 0, 1, 1, 0, 1)};

/* In metres and the default axes, from the host's origin. */
static elem__vec elem__sprites_point(const elem_sprites_params *params, double x, double y) {
    return elem__scale(params->layout == ELEM_SPRITES_TOP_DOWN ? elem__v(x, 0, y)
                                                               : elem__v(x, params->ground - y, 0),
                       1.0 / params->pixels_per_meter);
}

/* A view matrix for an eye that faces north, tilted so that `up` is up. Eye space is in metres. */
static void elem__sprites_look(const elem__axes *axes, float matrix[16], elem__vec eye,
                               elem__vec up) {
    const elem__vec rows[3] = {elem__v(1, 0, 0), up, elem__v(0, -up.z, up.y)};
    for (int i = 0; i < 3; i++) {
        elem__vec row = elem__scale(elem__direction_out(axes, rows[i]), axes->meters);
        matrix[i] = (float)row.x;
        matrix[4 + i] = (float)row.y;
        matrix[8 + i] = (float)row.z;
        matrix[12 + i] = (float)-elem__dot(rows[i], eye);
    }
    matrix[15] = 1;
}

/* A lens, so that clouds and rain have depth. It stays at the ground and shifts, which keeps the
 * horizon there. Both projections give depths from 0 to 1, which suit either clip control. */
static void elem__sprites_side_on(const elem__axes *axes, elem_view *view, elem__vec middle,
                                  double width, double height) {
    double distance = fmax(fmax(width, height), 8), nearest = 0.75 * distance;
    double level = elem__clamp(0.1, middle.y - height, middle.y + height), slope = 1 / (1 - 1e-4);
    elem__sprites_look(axes, view->view, elem__v(middle.x, level, distance), elem__v(0, 1, 0));
    view->projection[0] = (float)(2 * distance / width);
    view->projection[5] = (float)(2 * distance / height);
    view->projection[9] = (float)(2 * (middle.y - level) / height);
    view->projection[10] = (float)-slope;
    view->projection[11] = -1;
    view->projection[14] = (float)(-slope * nearest);
}

/* Tilted by 45 degrees and stretched, so that a metre up is as long as a metre north. */
static void elem__sprites_top_down(const elem__axes *axes, elem_view *view, elem__vec middle,
                                   double width, double height) {
    double sine = sqrt(0.5), distance = height + 10;
    elem__sprites_look(axes, view->view,
                       elem__add(middle, elem__v(0, distance * sine, distance * sine)),
                       elem__v(0, sine, -sine));
    view->projection[0] = (float)(2 / width);
    view->projection[5] = (float)(2 / (height * sine));
    view->projection[10] = (float)(-0.5 / distance);
    view->projection[15] = 1;
}

ELEM_API elem_view elem_sprites_view(const elem_sprites *sprites, float left, float top,
                                     float width, float height) {
    elem_view view = elem_view_make(NULL, NULL);
    if (!sprites) {
        elem__log_null(__func__, "sprites");
        return view;
    }
    elem_context *el = sprites->effect.el;
    el->env.call = __func__;
    if (elem__check_number(&el->env, "left", left, -ELEM__FAR, ELEM__FAR) != ELEM_OK ||
        elem__check_number(&el->env, "top", top, -ELEM__FAR, ELEM__FAR) != ELEM_OK ||
        elem__check_number(&el->env, "width", width, ELEM__TINY, ELEM__FAR) != ELEM_OK ||
        elem__check_number(&el->env, "height", height, ELEM__TINY, ELEM__FAR) != ELEM_OK)
        return view;
    const elem_sprites_params *params = &sprites->params;
    double scale = params->pixels_per_meter;
    elem__vec middle = elem__sprites_point(params, left + width / 2.0, top + height / 2.0);
    if (params->layout == ELEM_SPRITES_TOP_DOWN)
        elem__sprites_top_down(&el->axes, &view, middle, width / scale, height / scale);
    else
        elem__sprites_side_on(&el->axes, &view, middle, width / scale, height / scale);
    view.shows_sprites = 1;
    return view;
}

static elem_result elem__sprites_position(const elem_sprites *sprites, double x, double y,
                                          float position[3]) {
    elem_context *el = sprites->effect.el;
    ELEM__TRY(elem__check_number(&el->env, "x", x, -ELEM__FAR, ELEM__FAR));
    ELEM__TRY(elem__check_number(&el->env, "y", y, -ELEM__FAR, ELEM__FAR));
    ELEM__TRY(elem__check_array(&el->env, "position", position, 3, 3));
    elem__store(position, elem__vector_out(&el->axes, elem__sprites_point(&sprites->params, x, y)));
    return ELEM_OK;
}

ELEM_API elem_result elem_sprites_position(const elem_sprites *sprites, float x, float y,
                                           float position[3]) {
    ELEM__REQUIRE(sprites);
    elem__enter(sprites->effect.el, __func__);
    return elem__leave(sprites->effect.el, elem__sprites_position(sprites, x, y, position));
}

/* A plane goes to clip space by the inverse's transpose. */
static void elem__sprites_plane(const elem_sprites *sprites, float depth[4]) {
    const elem_context *el = sprites->effect.el;
    int level = sprites->params.layout == ELEM_SPRITES_TOP_DOWN;
    elem__vec eye = elem__sub(el->camera.eye, el->axes.origin);
    double offset = level ? eye.y + ELEM__SPRITES_BELOW : eye.z + ELEM__SPRITES_BEHIND, plane[4];
    for (size_t i = 0; i < 4; i++) {
        const double *column = el->camera.from_clip + 4 * i;
        plane[i] = column[level ? 1 : 2] + column[3] * offset;
    }
    double per_z = plane[2] != 0 ? -1 / plane[2] : 0;
    elem__set4(depth, plane[0] * per_z, plane[1] * per_z, plane[3] * per_z, 0);
}

static elem_result elem__sprites_check_target(const elem_sprites *sprites) {
    elem_context *el = sprites->effect.el;
    int alpha_bits = 0;
    if (!el->target.depth_format || el->camera.view.depth_texture)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "sprites need a depth buffer in the bound framebuffer, and no "
                          "view.depth_texture");
    el->gpu->gl.GetFramebufferAttachmentParameteriv(
        ELEM__GL_DRAW_FRAMEBUFFER, el->target.draw_buffers[0],
        ELEM__GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, &alpha_bits);
    if (!alpha_bits && !sprites->params.keyed && sprites->params.layout == ELEM_SPRITES_SIDE_ON)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "the target has no alpha to tell sprites from sky: ask for some, or "
                          "clear to params.key_color and set params.keyed");
    return ELEM_OK;
}

static elem_result elem__sprites_draw(elem__effect *effect) {
    const elem_sprites *sprites = (const elem_sprites *)effect;
    const elem_sprites_params *params = &sprites->params;
    elem_context *el = effect->el;
    const elem__texture *colors;
    struct elem_gpu_sprites pass;
    memset(&pass, 0, sizeof pass);
    elem__sprites_plane(sprites, pass.depth);
    memcpy(pass.key_color, params->key_color, sizeof pass.key_color);
    pass.sky = params->layout == ELEM_SPRITES_TOP_DOWN ? ELEM_GPU_SPRITES_NO_SKY
               : params->keyed                         ? ELEM_GPU_SPRITES_BY_KEY
                                                       : ELEM_GPU_SPRITES_BY_ALPHA;
    ELEM__TRY(elem__sprites_check_target(sprites));
    ELEM__TRY(elem__color_copy(el, &colors));
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_ALWAYS);
    raster.writes_depth = raster.clamps_depth = 1;
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__state_set4(&el->gpu->state, ELEM__STATE_COLOR_MASK, 0, 0, 0, 0);
    elem__use(el, &sprites->programs[el->target.samples > 0]);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    elem__bind_texture(el->gpu, 0, colors);
    elem__draw_strips(el->gpu, 3, 1);
    return ELEM_OK;
}

ELEM_API elem_sprites_params elem_sprites_defaults(void) {
    elem_sprites_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__sprites_fields));
    return params;
}

static elem_result elem__sprites_update(elem_sprites *sprites, const elem_sprites_params *params) {
    ELEM__TRY(elem__check_fields(&sprites->effect.el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__sprites_fields)));
    sprites->params = *params;
    return ELEM_OK;
}

static elem_result elem__sprites_init(elem__effect *effect, const void *params) {
    elem_sprites *sprites = (elem_sprites *)effect;
    elem_sprites_params usual = elem_sprites_defaults();
    effect->draw[ELEM__STAGE_HOST_DEPTH] = elem__sprites_draw;
    ELEM__TRY(elem__sprites_update(sprites, params ? (const elem_sprites_params *)params : &usual));
    ELEM__TRY(elem__program_make(&effect->owner, &sprites->programs[0],
                                 "effects/sprites/plane.vert", "effects/sprites/pixels.frag",
                                 NULL));
    return elem__program_make(&effect->owner, &sprites->programs[1], "effects/sprites/plane.vert",
                              "effects/sprites/samples.frag", NULL);
}

static const elem__effect_class elem__sprites_class = ELEM__CLASS("sprites", SINGLE);

ELEM_API elem_sprites *elem_sprites_create(elem_context *el, const elem_sprites_params *params) {
    return (elem_sprites *)elem__effect_create(el, __func__, &elem__sprites_class,
                                               sizeof(elem_sprites), elem__sprites_init, params);
}

ELEM_API elem_result elem_sprites_update(elem_sprites *sprites, const elem_sprites_params *params) {
    ELEM__REQUIRE(sprites);
    elem__enter(sprites->effect.el, __func__);
    return elem__leave(sprites->effect.el, elem__sprites_update(sprites, params));
}

ELEM_API elem_result elem_sprites_draw(elem_sprites *sprites, const elem_view *view) {
    return elem__effect_draw(sprites, __func__, view);
}

ELEM_API void elem_sprites_destroy(elem_sprites *sprites) {
    elem__effect_destroy(sprites);
}
