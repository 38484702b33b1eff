/* Relighting's passes: the stencil's mark, occlusion, the light itself, and reflections. */
#include "effects/relight/internal.h"

static void elem__relight_quality(struct elem_gpu_relight *gpu, elem_quality quality) {
    gpu->occlusion_steps = quality == ELEM_QUALITY_LOW ? 3 : quality == ELEM_QUALITY_HIGH ? 10 : 6;
    gpu->mirror_steps = 6 * gpu->occlusion_steps;
}

/* What the picture holds where the host's shader wrote `value`. IEC 61966-2-1. */
static float elem__relight_decoded(const elem_context *el, double value) {
    if (el->target.finished && value > 0)
        value = value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
    return (float)value;
}

static void elem__relight_pack_spared(const elem_relight *relight, struct elem_gpu_relight *gpu) {
    const elem_relight_params *params = &relight->params;
    const elem_context *el = relight->effect.el;
    const double rounding = 1.001; /* of the picture's half floats */
    gpu->glow_above = elem__relight_decoded(el, params->glow_above * rounding);
    gpu->color_count = params->glow_color_count;
    for (int i = 0; i < 3 * gpu->color_count; i++) {
        double color = params->glow_colors[i / 3][i % 3], tolerance = params->glow_tolerance;
        gpu->color_low[i / 3][i % 3] = elem__relight_decoded(el, color / rounding - tolerance);
        gpu->color_high[i / 3][i % 3] = elem__relight_decoded(el, color * rounding + tolerance);
    }
    gpu->box_count = relight->box_count;
    for (int i = 0; i < gpu->box_count; i++) {
        elem__store(gpu->boxes[i].low, elem__sub(relight->box_low[i], el->camera.eye));
        elem__store(gpu->boxes[i].high, elem__sub(relight->box_high[i], el->camera.eye));
    }
    gpu->stencilled = params->spared_stencil != 0;
}

static void elem__relight_pack(const elem_relight *relight, struct elem_gpu_relight *gpu) {
    const elem_relight_params *params = &relight->params;
    const elem_light *light = &params->scene_light;
    const elem_context *el = relight->effect.el;
    elem__vec direction = elem__direction_in(&el->axes, elem__load(light->direction));
    memset(gpu, 0, sizeof *gpu);
    memcpy(gpu->area, el->target.area, sizeof gpu->area);
    if (elem__length(direction) > 0)
        elem__store(gpu->scene_direction, elem__normalize(direction));
    memcpy(gpu->scene_color, light->color, sizeof light->color);
    memcpy(gpu->scene_up, light->ambient_up, sizeof light->ambient_up);
    memcpy(gpu->scene_down, light->ambient_down, sizeof light->ambient_down);
    gpu->scene_on_codes = el->target.finished && !params->scene_light_is_linear;
    gpu->roughness = params->roughness;
    gpu->occlusion = params->occlusion;
    gpu->occlusion_radius = (float)(params->occlusion_radius * el->axes.meters);
    if (!el->camera.view.normal_texture)
        gpu->smoothing = (float)(params->smoothing * el->axes.meters);
    if (el->frame.ground.wetness > 0 || el->frame.ground.puddles > 0 ||
        params->roughness < ELEM_GPU_RELIGHT_GLOSSY)
        gpu->mirrors = params->reflections;
    elem__relight_quality(gpu, relight->effect.quality);
    elem__relight_pack_spared(relight, gpu);
}

/* The textures only grow, so that views of different sizes share them. */
static elem_result elem__relight_reserve(elem_relight *relight, elem__texture *texture,
                                         unsigned format, int width, int height) {
    if (texture->desc.width >= width && texture->desc.height >= height)
        return ELEM_OK;
    return elem__texture_make(&relight->effect.owner, texture,
                              elem__texture_defaults("relight", ELEM__GL_TEXTURE_2D, format,
                                                     (int)fmax(width, texture->desc.width),
                                                     (int)fmax(height, texture->desc.height), 1));
}

static elem_result elem__relight_mark_stencil(elem_relight *relight) {
    elem_context *el = relight->effect.el;
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_FILTER, ELEM__DEPTH_ALWAYS);
    raster.stencil_func = ELEM__GL_NOTEQUAL;
    raster.stencil_mask = (unsigned)relight->params.spared_stencil;
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &relight->stencil);
    elem__draw_strips(el->gpu, 3, 1);
    return ELEM_OK;
}

static void elem__relight_dispatch(elem_context *el, const elem__program *program,
                                   const struct elem_gpu_relight *gpu,
                                   const elem__texture *const images[3], int shift) {
    int side = ELEM_GPU_RELIGHT_GROUP << shift;
    elem__use(el, program);
    elem__uniforms(el->gpu, gpu, sizeof *gpu);
    for (unsigned unit = 0; unit < 3; unit++)
        elem__bind_image(el->gpu, unit, images[unit], 0);
    elem__dispatch(el->gpu, elem__groups(gpu->area[2] - gpu->area[0], side),
                   elem__groups(gpu->area[3] - gpu->area[1], side), 1);
}

ELEM__PRIVATE elem_result elem__relight_draw(elem__effect *effect) {
    elem_relight *relight = (elem_relight *)effect;
    elem_context *el = effect->el;
    const elem__texture *picture = NULL;
    struct elem_gpu_relight gpu;
    if (relight->params.spared_stencil && !el->target.has_stencil)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "spared_stencil is set, but the bound framebuffer has no stencil");
    elem__need(el, ELEM__NEED_SURFACE | ELEM__NEED_GROUND_NOISE);
    elem__relight_pack(relight, &gpu);
    int width = gpu.area[2] - gpu.area[0], height = gpu.area[3] - gpu.area[1];
    int halved = gpu.occlusion > 0 || gpu.smoothing > 0; /* the passes at half size run */
    int whole = gpu.mirrors > 0 || el->camera.view.normal_texture;
    int wide = halved ? (width + 1) / 2 : 1, high = halved ? (height + 1) / 2 : 1;
    ELEM__TRY(elem__relight_reserve(relight, &relight->occlusion, ELEM__GL_RGBA8, wide, high));
    ELEM__TRY(elem__relight_reserve(relight, &relight->blurred, ELEM__GL_RGBA8, wide, high));
    ELEM__TRY(elem__relight_reserve(relight, &relight->surfaces, ELEM__GL_RGBA16F,
                                    whole ? width : 1, whole ? height : 1));
    ELEM__TRY(elem__picture_image(el, &picture));
    ELEM__TRY(elem__depth_need(el));
    ELEM__TRY(elem__normals_need(el, NULL));
    if (gpu.stencilled)
        ELEM__TRY(elem__relight_mark_stencil(relight));

    const elem__texture *const occluding[3] = {&relight->occlusion, &relight->blurred,
                                               &relight->surfaces};
    const elem__texture *const back[3] = {&relight->blurred, &relight->occlusion,
                                          &relight->surfaces};
    const elem__texture *const lighting[3] = {picture, &relight->occlusion, &relight->surfaces};
    if (halved) {
        elem__pass_push(el->gpu, "relight occlusion");
        elem__relight_dispatch(el, &relight->occlude, &gpu, occluding, 1);
        gpu.spread = 0.75f;
        elem__relight_dispatch(el, &relight->blur, &gpu, occluding, 1);
        gpu.spread = 0.25f;
        elem__relight_dispatch(el, &relight->blur, &gpu, back, 1);
        elem__pass_pop(el->gpu);
    }
    if (el->frame.normals.present)
        elem__relight_dispatch(el, &relight->normals, &gpu, lighting, 0);
    elem__relight_dispatch(el, &relight->light, &gpu, lighting, 0);
    if (gpu.mirrors > 0) {
        elem__pass_push(el->gpu, "relight reflections");
        elem__relight_dispatch(el, &relight->mirror, &gpu, lighting, 0);
        elem__pass_pop(el->gpu);
    }
    return ELEM_OK;
}
