/* A view's work: one dispatch that places the decals on the screen, and one draw. */
#include "effects/marks/internal.h"

/* The steps in which window depth moves: its format's, and those of the floats that it was computed
 * in, which are fine only where the far plane is at 0 in NDC. A whole triangle may be off by
 * several of the latter. */
static void elem__decals_depth_errors(struct elem_gpu_decal_pass *pass, const elem_context *el) {
    unsigned format = el->target.depth_format;
    int bits = format == ELEM__GL_DEPTH_COMPONENT16 ? 16 : 24;
    int is_float = format == ELEM__GL_DEPTH_COMPONENT32F || format == ELEM__GL_DEPTH32F_STENCIL8;
    if (el->target.view_depth_target) {
        bits = elem__host_texture_read(el->gpu, el->camera.view.depth_texture).depth_bits;
        is_float = bits == 0 || bits == 32;
    }
    double step = is_float ? 0 : ldexp(1, -bits);
    double rounding = el->frame.target.far_ndc != 0 ? ldexp(1, -23) : 0;
    pass->depth_error = (float)(step + 3 * rounding);
    pass->slope_error = (float)(step + rounding);
}

static struct elem_gpu_decal_pass
elem__decals_pass(const elem_decals *decals, const elem__decals_textures *textures, int mirrors) {
    const elem_context *el = decals->effect.el;
    struct elem_gpu_decal_pass pass;
    memset(&pass, 0, sizeof pass);
    pass.count = (int)(decals->count + decals->ring_count);
    pass.array_count = (int)decals->count;
    pass.ring_oldest = (int)decals->ring_oldest;
    pass.ring_size = (int)decals->ring_size;
    pass.ring_room = (int)(decals->ring_size - decals->ring_count);
    pass.ring_fading = (pass.ring_size + 6) / 8; /* an eighth, but never the newest */
    pass.clock_rest = elem__decals_split_time(el->time, &pass.clock_era);
    elem__decals_depth_errors(&pass, el);
    pass.clipped = el->camera.clipped;
    pass.mirrors = mirrors;
    for (int i = 0; i < 2; i++) {
        pass.mirror_low[i] = (float)el->target.area[i];
        pass.mirror_high[i] = (float)el->target.area[i + 2];
    }
    pass.has_atlas = textures->atlas.name != 0;
    pass.atlas_is_srgb = textures->atlas_is_srgb;
    pass.has_atlas_normals = textures->atlas_normals.name != 0;
    return pass;
}

static elem__decals_summary elem__decals_whole_summary(const elem_decals *decals) {
    elem__decals_summary a = decals->array_summary;
    elem__decals_summary b = decals->ring_count ? decals->ring_summary : a;
    a.program = a.program > b.program ? a.program : b.program;
    if (decals->effect.el->frame.normals.present && a.program == ELEM_GPU_DECAL_PLAIN)
        a.program = ELEM_GPU_DECAL_SHAPED;
    a.wet |= b.wet;
    a.anchored |= b.anchored;
    a.low = elem__least(a.low, b.low);
    a.high = elem__most(a.high, b.high);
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

static elem__normals elem__decals_normals(const elem_decals_params *params) {
    elem__normals normals;
    normals.field = "params.scene_normals";
    normals.texture = params->scene_normals;
    normals.encoding = params->normal_encoding;
    normals.in_eye_space = params->normals_in_eye_space;
    return normals;
}

ELEM__PRIVATE elem_result elem__decals_draw(elem__effect *effect) {
    elem_decals *decals = (elem_decals *)effect;
    elem_context *el = effect->el;
    size_t count = decals->count + decals->ring_count;
    if (count == 0)
        return ELEM_OK;
    elem__decals_textures textures;
    ELEM__TRY(elem__decals_textures_read(&textures, el, &decals->params));
    if (decals->params.stencil_mask && !el->target.has_stencil)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "params.stencil_mask is set, but the bound framebuffer has no stencil");
    elem__normals normals = elem__decals_normals(&decals->params);
    ELEM__TRY(elem__normals_need(el, &normals));
    elem__decals_summary summary = elem__decals_whole_summary(decals);
    ELEM__TRY(elem__decals_need_program(decals, summary.program));
    if (summary.program != ELEM_GPU_DECAL_PLAIN)
        ELEM__TRY(elem__decals_mipmaps_refresh(decals, &textures));
    if (summary.program == ELEM_GPU_DECAL_LIT)
        elem__need(el, ELEM__NEED_SURFACE);
    elem__raster raster = elem__decals_raster(decals, &summary);
    int mirrors = summary.wet && decals->params.mirrors_scene;
    if (mirrors) {
        raster.bounded = 0;
        ELEM__TRY(elem__picture_copy(el, el->target.area, 1));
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
