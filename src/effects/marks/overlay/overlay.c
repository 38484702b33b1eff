/* The overlay as an effect: making it, and laying its texture over the scene. */
#include "effects/marks/internal.h"

static const elem__field elem__overlay_fields[] = {
    ELEM__PARAM(elem_overlay_params, opacity, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_overlay_params, roughness, NUMBER, 0, 1, 0.6f),
    ELEM__PARAM(elem_overlay_params, facing_cos, NUMBER, -1, 1, 0.1f),
    ELEM__PARAM(elem_overlay_params, facing_fade, NUMBER, 0, 2, 0.25f),
    ELEM__PARAM(elem_overlay_params, stencil_mask, INTEGER, 0, 255, 0),
    ELEM__PARAM(elem_overlay_params, stencil_value, INTEGER, 0, 255, 0)};

static struct elem_gpu_overlay_draw elem__overlay_uniforms(const elem_overlay *overlay) {
    const elem__overlay_region *region = &overlay->region;
    const elem_overlay_params *params = &overlay->params;
    struct elem_gpu_overlay_draw uniforms;
    memset(&uniforms, 0, sizeof uniforms);
    elem__store(uniforms.center, elem__sub(region->center, overlay->effect.el->camera.eye));
    elem__store(uniforms.half_across, region->half[0]);
    elem__store(uniforms.half_up, region->half[1]);
    elem__store(uniforms.half_along, region->half[2]);
    elem__store(uniforms.gradient_across, elem__overlay_gradient(region, 0));
    elem__store(uniforms.gradient_up, elem__overlay_gradient(region, 1));
    elem__store(uniforms.gradient_along, elem__overlay_gradient(region, 2));
    elem__store(uniforms.forward, elem__normalize(region->half[2]));
    uniforms.texels_per_meter = (float)(0.5 * fmax(region->width / elem__length(region->half[0]),
                                                   region->height / elem__length(region->half[1])));
    uniforms.opacity = params->opacity;
    uniforms.roughness = params->roughness;
    uniforms.facing_cos = params->facing_cos;
    uniforms.facing_rate = (float)(1 / fmax(params->facing_fade, 1e-6));
    return uniforms;
}

static elem_result elem__overlay_draw(elem__effect *effect) {
    elem_overlay *overlay = (elem_overlay *)effect;
    elem_context *el = effect->el;
    const elem__overlay_region *region = &overlay->region;
    const elem_overlay_params *params = &overlay->params;
    if (elem__overlay_catch_up(overlay) == 0 || region->uv_space || params->opacity == 0)
        return ELEM_OK;
    if (params->stencil_mask && !el->target.has_stencil)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "params.stencil_mask is set, but the bound framebuffer has no stencil");
    ELEM__TRY(elem__normals_need(el, NULL));
    if (params->paint)
        elem__need(el, ELEM__NEED_SURFACE);

    struct elem_gpu_overlay_draw uniforms = elem__overlay_uniforms(overlay);
    elem__vec reach = elem__v(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        elem__vec half = region->half[i];
        reach = elem__add(reach, elem__v(fabs(half.x), fabs(half.y), fabs(half.z)));
    }

    /* The box's far faces, unclipped, cover it from outside and from within. */
    elem__raster raster = elem__raster_defaults(
        params->paint ? ELEM__BLEND_OVER : ELEM__BLEND_MULTIPLY, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = raster.clamps_depth = raster.bounded = 1;
    raster.cull = ELEM__GL_FRONT;
    raster.low = elem__sub(region->center, reach);
    raster.high = elem__add(region->center, reach);
    if (params->stencil_mask)
        raster.stencil_func = params->stencil_differs ? ELEM__GL_NOTEQUAL : ELEM__GL_EQUAL;
    raster.stencil_ref = params->stencil_value;
    raster.stencil_mask = (unsigned)params->stencil_mask;
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &overlay->programs[params->paint != 0]);
    elem__bind_texture(el->gpu, 0, &overlay->canvas.texture);
    elem__uniforms(el->gpu, &uniforms, sizeof uniforms);
    elem__draw_strips(el->gpu, 14, 1);
    return ELEM_OK;
}

static const elem__effect_class elem__overlay_class = ELEM__CLASS("overlay", MANY);

static elem_result elem__overlay_compile(elem_overlay *overlay, int paint) {
    if (overlay->programs[paint].name || overlay->region.uv_space)
        return ELEM_OK;
    return elem__program_make(
        &overlay->effect.owner, &overlay->programs[paint], "effects/marks/overlay/draw.vert",
        paint ? "effects/marks/overlay/paint.frag" : "effects/marks/overlay/multiply.frag", NULL);
}

static elem_result elem__overlay_preload(elem__effect *effect) {
    return elem__overlay_compile((elem_overlay *)effect, 1);
}

static elem_result elem__overlay_init(elem__effect *effect, const void *desc) {
    effect->draw[ELEM__STAGE_STAINS] = elem__overlay_draw;
    elem_overlay *overlay = (elem_overlay *)effect;
    elem_context *el = effect->el;
    elem_overlay_desc defaults;
    memset(&defaults, 0, sizeof defaults);
    overlay->params = elem_overlay_defaults();
    overlay->shown_tick = ELEM_OVERLAY_LIVE;
    ELEM__TRY(elem__overlay_region_make(&overlay->region, &el->env, &el->axes,
                                        desc ? (const elem_overlay_desc *)desc : &defaults));
    ELEM__TRY(
        elem__canvas_init(&overlay->canvas, effect, overlay->region.width, overlay->region.height));
    effect->preload = elem__overlay_preload;
    return elem__overlay_compile(overlay, 0);
}

ELEM_API elem_overlay_params elem_overlay_defaults(void) {
    elem_overlay_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__overlay_fields));
    return params;
}

ELEM_API elem_overlay *elem_overlay_create(elem_context *el, const elem_overlay_desc *desc) {
    return (elem_overlay *)elem__effect_create(el, __func__, &elem__overlay_class,
                                               sizeof(elem_overlay), elem__overlay_init, desc);
}

static elem_result elem__overlay_update(elem_overlay *overlay, const elem_overlay_params *params) {
    ELEM__TRY(elem__check_fields(&overlay->effect.el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__overlay_fields)));
    ELEM__TRY(elem__overlay_compile(overlay, params->paint != 0));
    overlay->params = *params;
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_update(elem_overlay *overlay, const elem_overlay_params *params) {
    ELEM__REQUIRE(overlay);
    elem__enter(overlay->effect.el, __func__);
    return elem__leave(overlay->effect.el, elem__overlay_update(overlay, params));
}

ELEM_API elem_result elem_overlay_draw(elem_overlay *overlay, const elem_view *view) {
    return elem__effect_draw(overlay, __func__, view);
}

ELEM_API void elem_overlay_destroy(elem_overlay *overlay) {
    elem__effect_destroy(overlay);
}

ELEM_API unsigned elem_overlay_texture(elem_overlay *overlay) {
    if (!overlay) {
        elem__log_null(__func__, "overlay");
        return 0;
    }
    if (elem__enter(overlay->effect.el, __func__) == ELEM_OK)
        elem__overlay_catch_up(overlay);
    return elem__leave(overlay->effect.el, ELEM_OK) == ELEM_OK ? overlay->canvas.texture.name : 0;
}

static elem_result elem__overlay_matrix(const elem_overlay *overlay, float *matrix) {
    elem_context *el = overlay->effect.el;
    const elem__overlay_region *region = &overlay->region;
    if (!matrix || region->uv_space)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "%s",
                          matrix ? "an overlay in uv_space has no region" : "matrix is NULL");
    for (int row = 0; row < 3; row++) {
        elem__vec gradient = elem__scale(elem__overlay_gradient(region, row), 0.5);
        elem__vec host = elem__scale(elem__direction_out(&el->axes, gradient), el->axes.meters);
        matrix[row] = (float)host.x;
        matrix[row + 4] = (float)host.y;
        matrix[row + 8] = (float)host.z;
        matrix[row + 12] =
            (float)(0.5 + elem__dot(gradient, elem__sub(el->axes.origin, region->center)));
        matrix[4 * row + 3] = 0;
    }
    matrix[15] = 1;
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_matrix(const elem_overlay *overlay, float matrix[16]) {
    ELEM__REQUIRE(overlay);
    elem__enter(overlay->effect.el, __func__);
    return elem__leave(overlay->effect.el, elem__overlay_matrix(overlay, matrix));
}
