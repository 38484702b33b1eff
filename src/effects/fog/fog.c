/* The fog's life and parameters. */
#include "effects/fog/internal.h"

static const elem__effect_class elem__fog_class = ELEM__CLASS("fog", SINGLE);

static const elem__field elem__fog_fields[] = {
    ELEM__PARAM(elem_fog_params, visibility, NUMBER, 0.1, 1e9, 1000),
    ELEM__PARAM(elem_fog_params, scale_height, NUMBER, 0.1, 1e6, 60),
    ELEM__PARAM(elem_fog_params, ground_height, HEIGHT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_fog_params, patchiness, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_fog_params, wisps, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_fog_params, wisp_size, NUMBER, 0.1, 1e4, 6),
    ELEM__PARAM(elem_fog_params, rain, NUMBER, 0, 1000, 0),
    ELEM__PARAM(elem_fog_params, snow, NUMBER, 0, 1000, 0),
    ELEM__PARAM(elem_fog_params, cloud_base, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_fog_params, albedo, NUMBER, 0, 1, 0.95f, 0.95f, 0.95f),
    ELEM__PARAM(elem_fog_params, anisotropy, NUMBER, -0.9, 0.9, 0.5f),
    ELEM__PARAM(elem_fog_params, self_shadow, NUMBER, 0, 4, 1),
    ELEM__PARAM(elem_fog_params, fixed, INTEGER, INT32_MIN, INT32_MAX, 0),
    ELEM__PARAM(elem_fog_params, center, POINT, -ELEM__FAR, ELEM__FAR, 0)};

static elem_result elem__fog_size(elem__env *env, const char *name, int *size, int fallback,
                                  int least) {
    if (*size == 0)
        *size = fallback;
    ELEM__TRY(elem__check_size(env, name, *size, ELEM_MAX_FOG_SIZE));
    return elem__check_number(env, name, *size, least, ELEM_MAX_FOG_SIZE);
}

static elem_result elem__fog_desc_complete(elem__env *env, elem_fog_desc *desc) {
    static const elem__field fields[] = {ELEM__FIELD(elem_fog_desc, density_extent, 1, 1e5)};
    for (int i = 0; i < 3; i++) {
        int size = desc->grid[i];
        ELEM__TRY(elem__fog_size(env, "desc.grid", &size, 2, 2));
        ELEM__TRY(
            elem__fog_size(env, "desc.density_size", &desc->density_size[i], i == 1 ? 32 : 128, 8));
        if (desc->density_extent[i] == 0)
            desc->density_extent[i] = i == 1 ? 120.0f : 240.0f;
    }
    return elem__check_fields(env, "desc", ELEM__ALONE, desc, ELEM__TABLE(fields));
}

static void elem__fog_noise_bake(elem__effect *effect) {
    const elem_fog *fog = (const elem_fog *)effect;
    const int size = fog->noise.desc.width;
    elem__use(effect->el, &fog->noise_program);
    elem__bind_image(effect->el->gpu, 0, &fog->noise, 0);
    elem__dispatch(effect->el->gpu, size / 16, size / 16, size);
}

static elem_result elem__fog_noise_make(elem_fog *fog) {
    elem__owner *owner = &fog->effect.owner;
    const int size = ELEM_GPU_FOG_NOISE_CELLS * ELEM_GPU_FOG_NOISE_TEXELS;
    elem__texture_desc desc =
        elem__texture_defaults("fog noise", ELEM__GL_TEXTURE_3D, ELEM__GL_R16, size, size, size);
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &fog->noise, desc));
    fog->effect.bake = elem__fog_noise_bake;
    return elem__compute_make(owner, &fog->noise_program, "effects/fog/noise.comp", NULL);
}

/* On failure the grid keeps its size. */
static elem_result elem__fog_tune(elem__effect *effect) {
    static const int grids[3][3] = {{192, 108, 72}, {112, 64, 48}, {320, 180, 112}};
    elem_fog *fog = (elem_fog *)effect;
    int size[3];
    for (int i = 0; i < 3; i++)
        size[i] = fog->desc.grid[i] ? fog->desc.grid[i] : grids[effect->quality][i];
    if (!memcmp(size, fog->size, sizeof size))
        return ELEM_OK;
    if (fog->volume_capacity > 0)
        ELEM__TRY(elem__fog_lying_make(fog, size));
    ELEM__TRY(
        elem__texture_make(&effect->owner, &fog->grid,
                           elem__texture_defaults("fog grid", ELEM__GL_TEXTURE_3D, ELEM__GL_RGBA16F,
                                                  size[0], size[1], size[2])));
    memcpy(fog->size, size, sizeof size);
    return ELEM_OK;
}

static elem_result elem__fog_storage_make(elem_fog *fog) {
    elem__owner *owner = &fog->effect.owner;
    const int *size = fog->desc.density_size;
    /* Clear air is below the least normal half float. */
    ELEM__TRY(elem__texture_make(owner, &fog->density,
                                 elem__texture_defaults("fog density", ELEM__GL_TEXTURE_3D,
                                                        ELEM__GL_R32F, size[0], size[1], size[2])));
    owner->gpu->gl.ClearTexImage(fog->density.name, 0, ELEM__GL_RED, ELEM__GL_FLOAT, NULL);
    ELEM__TRY(elem__texture_make(owner, &fog->glow,
                                 elem__texture_defaults("fog glow", ELEM__GL_TEXTURE_3D,
                                                        ELEM__GL_RGBA16F, ELEM_GPU_FOG_GLOW_SECTORS,
                                                        ELEM_GPU_FOG_GLOW_RINGS,
                                                        ELEM_GPU_FOG_GLOW_LEVELS)));
    ELEM__TRY(elem__fog_tune(&fog->effect));
    const int least[3] = {1, 1, 1}; /* past its edge, GL drops writes and reads zero */
    ELEM__TRY(elem__fog_lying_make(fog, least));
    ELEM__TRY(elem__buffer_reserve(owner, &fog->volume_buffer, sizeof(struct elem_gpu_fog_volume),
                                   0, "fog volumes"));
    return elem__buffer_reserve(owner, &fog->mask_buffer, sizeof fog->masks, 0, "fog masks");
}

static elem_result elem__fog_init(elem__effect *effect, const void *desc) {
    effect->provides = ELEM__NEED_FOG;
    effect->prepare = elem__fog_prepare;
    effect->draw[ELEM__STAGE_VEIL] = elem__fog_draw;
    effect->light[ELEM__LIGHT_FOG] = elem__fog_light;
    effect->light_levels = elem__fog_light_levels;
    elem_fog *fog = (elem_fog *)effect;
    elem__owner *owner = &effect->owner;
    elem_fog_params params = elem_fog_defaults();
    if (desc)
        fog->desc = *(const elem_fog_desc *)desc;
    effect->tune = elem__fog_tune;
    ELEM__TRY(elem__effect_quality(effect, fog->desc.quality));
    ELEM__TRY(elem__fog_desc_complete(owner->gpu->env, &fog->desc));
    ELEM__TRY(elem_fog_update(fog, &params));
    fog->density_low = elem__fog_density_low(fog, effect->el->axes.origin);
    ELEM__TRY(elem__fog_storage_make(fog));
    ELEM__TRY(elem__compute_make(owner, &fog->density_program, "effects/fog/density.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &fog->glow_program, "effects/fog/glow.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &fog->light_program, "effects/fog/light.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &fog->lamps_program, "effects/fog/lamps.comp", NULL));
    ELEM__TRY(
        elem__compute_make(owner, &fog->integrate_program, "effects/fog/integrate.comp", NULL));
    return elem__fog_noise_make(fog);
}

ELEM_API elem_fog_params elem_fog_defaults(void) {
    elem_fog_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__fog_fields));
    return params;
}

ELEM_API elem_fog *elem_fog_create(elem_context *el, const elem_fog_desc *desc) {
    return (elem_fog *)elem__effect_create(el, __func__, &elem__fog_class, sizeof(elem_fog),
                                           elem__fog_init, desc);
}

ELEM_API elem_fog *elem_get_fog(elem_context *el) {
    return (elem_fog *)elem__effect_find(el, &elem__fog_class);
}

/* Reads the bits, like elem__finite: those of positive floats are in order, up to infinity's. */
static int elem__fog_means_none(float visibility) {
    const float most = 1e9f;
    uint32_t bits, most_bits;
    memcpy(&bits, &visibility, sizeof bits);
    memcpy(&most_bits, &most, sizeof most_bits);
    return bits > most_bits && bits <= 0x7F800000u;
}

static elem_result elem__fog_update(elem_fog *fog, const elem_fog_params *params) {
    const double clear_air = 9.78e-5; /* 40 km of visibility, which shafts never take */
    elem_context *el = fog->effect.el;
    int none = params && elem__fog_means_none(params->visibility); /* then its row is skipped */
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, params, elem__fog_fields + none,
                                 ELEM__COUNT(elem__fog_fields) - (size_t)none));
    if (!elem__fields_copy(&fog->params, params, ELEM__TABLE(elem__fog_fields)) &&
        !memcmp(&fog->axes, &el->axes, sizeof el->axes)) /* NOLINT: same bits */
        return ELEM_OK;
    double extinction = none ? 0 : 3.912 / params->visibility; /* Koschmieder: 2% is left */
    fog->axes = el->axes;
    fog->shafts = fmin(elem__precipitation_extinction(params->rain, params->snow),
                       fmax(extinction - clear_air, 0));
    fog->haze = extinction - fog->shafts;
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_fog_update(elem_fog *fog, const elem_fog_params *params) {
    ELEM__REQUIRE(fog);
    elem__enter(fog->effect.el, __func__);
    return elem__leave(fog->effect.el, elem__fog_update(fog, params));
}

ELEM_API elem_fog_params elem_fog_get_params(const elem_fog *fog) {
    if (!fog)
        return elem_fog_defaults();
    elem_fog_params params = fog->params; /* the origin may have moved since */
    elem__fields_convert(&params, &fog->axes, &fog->effect.el->axes, ELEM__TABLE(elem__fog_fields));
    if (!params.fixed) /* unused, so a far origin must not put it out of range */
        memcpy(params.center, fog->params.center, sizeof params.center);
    return params;
}

ELEM_API elem_result elem_fog_draw(elem_fog *fog, const elem_view *view) {
    return elem__effect_draw(fog, __func__, view);
}

ELEM_API void elem_fog_destroy(elem_fog *fog) {
    elem__effect_destroy(fog);
}

ELEM_API unsigned elem_fog_density(const elem_fog *fog) {
    return fog ? fog->density.name : 0;
}

ELEM_API elem_result elem_fog_density_box(elem_fog *fog, float first[3], float last[3]) {
    ELEM__REQUIRE(fog);
    elem_context *el = fog->effect.el;
    elem__enter(el, __func__);
    if (!first || !last)
        return elem__leave(
            el, ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "%s is NULL", first ? "last" : "first"));
    elem__vec high = elem__add(fog->density_low, elem__load(fog->desc.density_extent));
    elem__store(first, elem__point_out(&el->axes, fog->density_low));
    elem__store(last, elem__point_out(&el->axes, high));
    return elem__leave(el, ELEM_OK);
}
