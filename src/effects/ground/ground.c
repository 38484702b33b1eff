#include "effects/ground/internal.h"

ELEM__PRIVATE elem_result elem__ground_texture_make(elem_ground *ground, elem__texture *texture,
                                                    const char *label, int side) {
    elem__texture_desc desc =
        elem__texture_defaults(label, ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16, side, side, 1);
    desc.levels = -1;
    desc.wrap = ELEM__GL_REPEAT;
    return elem__texture_make(&ground->effect.owner, texture, desc);
}

static void elem__ground_publish_heights(elem_context *el, const elem__heights *heights) {
    struct elem_gpu_ground *gpu = &el->frame.ground;
    elem__vec eye = elem__sub(el->camera.eye, heights->origin);
    double side = heights->texture.desc.width;
    double u = heights->size[0] / side, v = heights->size[1] / side;
    double east = u / heights->extent[0], south = v / heights->extent[1];
    elem__set4(gpu->map, east, south, eye.x * east, eye.z * south);
    elem__set4(gpu->corner, u, v, 0.5 / side, 0);
    elem__set4(gpu->heights, heights->range, -eye.y, 0, 0);
    gpu->info[3] = (float)(1 / (side * fmin(east, south)));
}

/* The share of ripple cells that get a drop, under the weather map's rain at the eye. */
static double elem__ground_ringing(const elem_context *el, double rain) {
    if (elem__weather_map_now(el))
        rain = fmin(rain, 25 * elem__weather_at(el, el->camera.eye, 1) * fmax(rain / 25, 1));
    return 1.125 * sqrt(rain / (rain + 3));
}

static void elem__ground_publish_patterns(elem_context *el, const elem_ground_params *params) {
    struct elem_gpu_ground *gpu = &el->frame.ground;
    double x = el->camera.eye.x, z = el->camera.eye.z, turns_a_second = 1.7;
    double c = ELEM_GPU_GROUND_COS / ELEM_GPU_GROUND_FINE;
    double s = ELEM_GPU_GROUND_SIN / ELEM_GPU_GROUND_FINE;
    elem__set4(gpu->noise, elem__wrap(x / ELEM_GPU_GROUND_COARSE, 1),
               elem__wrap(z / ELEM_GPU_GROUND_COARSE, 1), elem__wrap(c * x - s * z, 1),
               elem__wrap(s * x + c * z, 1));
    elem__set4(gpu->ripples, elem__wrap(x / ELEM_GPU_RIPPLE_CELL, ELEM_GPU_RIPPLE_PERIOD),
               elem__wrap(z / ELEM_GPU_RIPPLE_CELL, ELEM_GPU_RIPPLE_PERIOD),
               elem__wrap(el->time * turns_a_second, ELEM_GPU_RIPPLE_PERIOD),
               elem__ground_ringing(el, params->rain));
}

static elem_result elem__ground_prepare(elem__effect *effect, unsigned wanted) {
    const elem_ground *ground = (const elem_ground *)effect;
    const elem_ground_params *params = &ground->params;
    elem_context *el = effect->el;
    struct elem_gpu_ground *gpu = &el->frame.ground;
    const elem__texture *texture = &ground->noise;
    (void)wanted;
    if (ground->heights.texture.name) {
        texture = &ground->heights.texture;
        elem__ground_publish_heights(el, &ground->heights);
    }
    elem__publish(el, ELEM__CHANNEL_GROUND, texture->name, 0);
    if (params->wetness + params->puddles + params->snow + params->dust == 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_LAMPS);
    gpu->info[0] = 1;
    gpu->info[1] = (float)(texture->desc.levels - ground->noise.desc.levels);
    gpu->info[2] = (float)el->lamps_warm;
    elem__set4(gpu->amounts, params->wetness, params->puddles, params->snow, params->dust);
    elem__store4(gpu->dust, elem__load(params->dust_color), 0);
    elem__ground_publish_patterns(el, params);
    return ELEM_OK;
}

static const elem__effect_class elem__ground_class = ELEM__CLASS("ground", SINGLE);

static elem_result elem__ground_init(elem__effect *effect, const void *desc) {
    effect->provides = ELEM__NEED_GROUND;
    effect->prepare = elem__ground_prepare;
    elem_ground *ground = (elem_ground *)effect;
    elem_context *el = effect->el;
    elem__program bake = {0, 0};
    (void)desc;
    ground->params = elem_ground_defaults();
    ELEM__TRY(
        elem__ground_texture_make(ground, &ground->noise, "ground noise", ELEM_GPU_GROUND_NOISE));
    ELEM__TRY(elem__compute_make(&effect->owner, &bake, "effects/ground/noise.comp", NULL));
    elem__use(el, &bake);
    elem__bind_image(el->gpu, 0, &ground->noise, 0);
    elem__dispatch(el->gpu, ELEM_GPU_GROUND_NOISE / 16, ELEM_GPU_GROUND_NOISE / 16, 1);
    elem__texture_mipmap(el->gpu, &ground->noise);
    return ELEM_OK;
}

ELEM_API elem_ground_params elem_ground_defaults(void) {
    elem_ground_params params = {0, 0, 0, 0, 0, {0.5f, 0.4f, 0.28f}};
    return params;
}

ELEM_API elem_ground *elem_ground_create(elem_context *el, const elem_ground_desc *desc) {
    return (elem_ground *)elem__effect_create(el, __func__, &elem__ground_class,
                                              sizeof(elem_ground), elem__ground_init, desc);
}

ELEM_API elem_result elem_ground_update(elem_ground *ground, const elem_ground_params *params) {
    static const elem__field fields[] = {ELEM__FIELD(elem_ground_params, wetness, 0, 1),
                                         ELEM__FIELD(elem_ground_params, puddles, 0, 1),
                                         ELEM__FIELD(elem_ground_params, rain, 0, 1000),
                                         ELEM__FIELD(elem_ground_params, snow, 0, 1),
                                         ELEM__FIELD(elem_ground_params, dust, 0, 1),
                                         ELEM__FIELD(elem_ground_params, dust_color, 0, 1)};
    ELEM__REQUIRE(ground);
    elem_context *el = ground->effect.el;
    elem__enter(el, __func__);
    elem_result result =
        elem__check_fields(&el->env, "params", ELEM__ALONE, params, fields, ELEM__COUNT(fields));
    if (result == ELEM_OK &&
        memcmp(params, &ground->params, sizeof *params) != 0) { /* NOLINT: bits */
        ground->params = *params;
        elem__changed(el);
    }
    return elem__leave(el, result);
}

ELEM_API elem_ground_params elem_ground_get_params(const elem_ground *ground) {
    return ground ? ground->params : elem_ground_defaults();
}

ELEM_API elem_result elem_ground_draw(elem_ground *ground, const elem_view *view) {
    return elem__effect_draw(ground, __func__, view);
}

ELEM_API void elem_ground_destroy(elem_ground *ground) {
    elem__effect_destroy(ground);
}
