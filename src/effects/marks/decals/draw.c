/* A view's work: one dispatch that places the decals on the screen, and one draw. */
#include "effects/marks/internal.h"

/* The steps in which window depth moves: its format's, and those of the floats that it was computed
 * in, which are fine only where the far plane is at 0 in NDC. A whole triangle may be off by
 * several of the latter. */
static void elem__decals_depth_errors(float errors[2], const elem_context *el) {
    unsigned format = el->target.depth_format;
    int bits = format == ELEM__GL_DEPTH_COMPONENT16 ? 16 : 24;
    int is_float = format == ELEM__GL_DEPTH_COMPONENT32F || format == ELEM__GL_DEPTH32F_STENCIL8;
    if (el->target.view_depth_target) {
        el->gpu->gl.GetTextureLevelParameteriv(el->camera.view.depth_texture, 0,
                                               ELEM__GL_TEXTURE_DEPTH_SIZE, &bits);
        is_float = bits == 0 || bits == 32;
    }
    double step = is_float ? 0 : ldexp(1, -bits);
    double rounding = el->frame.target.far_ndc != 0 ? ldexp(1, -23) : 0;
    errors[0] = (float)(step + 3 * rounding);
    errors[1] = (float)(step + rounding);
}

/* A normal goes from eye space to the host's world by the transpose of the view matrix. */
static void elem__decals_normal_matrix(float out[16], const elem_context *el, int in_eye_space) {
    static const double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    double view[16];
    elem__matrix_load(view, el->camera.view.view);
    for (size_t i = 0; i < 3; i++) {
        elem__vec row = elem__matrix_row(in_eye_space ? view : identity, (int)i);
        elem__store(out + i * 4, elem__direction_in(&el->axes, elem__normalize(row)));
    }
}

static struct elem_gpu_decal_pass
elem__decals_pass(const elem_decals *decals, const elem__decals_textures *textures, int mirrors) {
    const elem_context *el = decals->effect.el;
    struct elem_gpu_decal_pass pass;
    memset(&pass, 0, sizeof pass);
    pass.counts[0] = (int32_t)(decals->count + decals->ring_count);
    pass.counts[1] = (int32_t)decals->count;
    pass.counts[2] = (int32_t)decals->ring_oldest;
    pass.counts[3] = (int32_t)decals->ring_size;
    pass.clock[0] = elem__decals_split_time(el->time, pass.era);
    elem__decals_depth_errors(pass.view, el);
    pass.view[2] = (float)el->camera.clipped;
    const int *area = el->target.area;
    if (mirrors)
        elem__set4(pass.area, area[0], area[1], area[2], area[3]);
    pass.atlas[0] = textures->atlas.name != 0;
    pass.atlas[1] = !textures->atlas.gives_linear && !decals->params.atlas_is_linear;
    pass.atlas[2] = textures->atlas_normals.name != 0;
    pass.scene[0] = (textures->scene_normals.name != 0) + (textures->scene_normals.samples > 0);
    pass.scene[1] = (int32_t)decals->params.normal_encoding;
    elem__decals_normal_matrix(pass.from_scene_normal, el, decals->params.normals_in_eye_space);
    return pass;
}

static elem__decals_summary elem__decals_whole_summary(const elem_decals *decals) {
    elem__decals_summary a = decals->array_summary;
    elem__decals_summary b = decals->ring_count ? decals->ring_summary : a;
    a.program = a.program > b.program ? a.program : b.program;
    if (decals->params.scene_normals && a.program == ELEM_GPU_DECAL_PLAIN)
        a.program = ELEM_GPU_DECAL_TEXTURED;
    a.wet |= b.wet;
    a.anchored |= b.anchored;
    a.low = elem__v(fmin(a.low.x, b.low.x), fmin(a.low.y, b.low.y), fmin(a.low.z, b.low.z));
    a.high = elem__v(fmax(a.high.x, b.high.x), fmax(a.high.y, b.high.y), fmax(a.high.z, b.high.z));
    return a;
}

/* Each quad lies at its box's nearest depth, so the depth test skips marks that are hidden. Beside
 * a depth texture of the view's, the framebuffer's own depth may be anything. */
static elem__raster elem__decals_raster(const elem_decals *decals,
                                        const elem__decals_summary *summary) {
    const elem_decals_params *params = &decals->params;
    int tests = !decals->effect.el->target.view_depth_target;
    elem__raster raster = elem__raster_defaults(
        summary->program == ELEM_GPU_DECAL_PLAIN ? ELEM__BLEND_MULTIPLY : ELEM__BLEND_FILTER,
        tests ? ELEM__DEPTH_IN_FRONT : ELEM__DEPTH_ALWAYS);
    raster.reads_depth = raster.clamps_depth = 1;
    raster.pull = 16;
    if (params->stencil_mask)
        raster.stencil_func = params->stencil_differs ? ELEM__GL_NOTEQUAL : ELEM__GL_EQUAL;
    raster.stencil_ref = params->stencil_value;
    raster.stencil_mask = (unsigned)params->stencil_mask;
    raster.bounded = !summary->anchored;
    raster.low = summary->low;
    raster.high = summary->high;
    return raster;
}

static elem_result elem__decals_check_target(const elem_decals *decals,
                                             const elem__decals_texture *normals) {
    elem_context *el = decals->effect.el;
    const elem__target *target = &el->target;
    if (decals->params.stencil_mask && !target->has_stencil)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "params.stencil_mask is set, but the bound framebuffer has no stencil");
    if (normals->name && (normals->width < target->area[2] || normals->height < target->area[3]))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "params.scene_normals is too small for the viewport");
    if (normals->samples > 0 && normals->samples < target->samples)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "params.scene_normals has fewer samples than the target");
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__decals_draw(elem__effect *effect) {
    elem_decals *decals = (elem_decals *)effect;
    elem_context *el = effect->el;
    size_t count = decals->count + decals->ring_count;
    if (count == 0)
        return ELEM_OK;
    elem__decals_textures textures;
    ELEM__TRY(elem__decals_textures_read(&textures, el, &decals->params));
    ELEM__TRY(elem__decals_check_target(decals, &textures.scene_normals));
    elem__decals_summary summary = elem__decals_whole_summary(decals);
    if (summary.program == ELEM_GPU_DECAL_LIT)
        elem__need(el, ELEM__NEED_SURFACE);
    elem__raster raster = elem__decals_raster(decals, &summary);
    int mirrors = summary.wet && decals->params.mirrors_scene;
    if (mirrors) {
        raster.bounded = 0;
        ELEM__TRY(elem__picture_copy(el, 1));
    }
    ELEM__TRY(elem__raster_begin(el, &raster));

    struct elem_gpu_decal_pass pass = elem__decals_pass(decals, &textures, mirrors);
    elem__use(el, &decals->place);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    elem__bind_storage(el->gpu, 0, &decals->records);
    elem__bind_storage(el->gpu, 1, &decals->quads);
    elem__bind_storage(el->gpu, 2, &decals->anchor_buffer);
    elem__dispatch(el->gpu, elem__groups((int)count, ELEM_GPU_DECAL_GROUP), 1, 1);

    elem__use(el, &decals->programs[summary.program]);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    elem__bind_storage(el->gpu, 0, &decals->records);
    elem__bind_storage(el->gpu, 1, &decals->quads);
    if (summary.program != ELEM_GPU_DECAL_PLAIN)
        elem__decals_textures_bind(decals, &textures);
    elem__draw_strips(el->gpu, 4, count);
    return ELEM_OK;
}
