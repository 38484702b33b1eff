/* Makes the paving's textures, and draws it. */
#include "effects/paving/internal.h"

ELEM__PRIVATE float elem__pattern_wrap(double at) {
    const double half = ELEM_GPU_PAVING_PERIOD / 2;
    return (float)(elem__wrap(at + half, 2 * half) - half);
}

static void elem__paving_bind(elem_paving *paving, const elem__program *program,
                              const struct elem_gpu_paving *uniforms) {
    elem_context *el = paving->effect.el;
    int stroked = paving->stroke_count > 0; /* else any buffer stands in for theirs */
    elem__use(el, program);
    elem__uniforms(el->gpu, uniforms, sizeof *uniforms);
    elem__bind_storage(el->gpu, ELEM_GPU_PAVING_PATCHES, &paving->patch_buffer);
    elem__bind_storage(el->gpu, ELEM_GPU_PAVING_STROKES,
                       stroked ? &paving->stroke_buffer : &paving->patch_buffer);
    elem__bind_storage(el->gpu, ELEM_GPU_PAVING_BINS,
                       stroked ? &paving->bin_buffer : &paving->patch_buffer);
}

static elem_result elem__paving_draw_group(elem_paving *paving, int kind, elem__raster raster) {
    elem_context *el = paving->effect.el;
    const elem__patch_group *group = &paving->groups[kind];
    struct elem_gpu_paving *uniforms = &paving->uniforms;
    raster.bounded = 1;
    raster.low = group->low;
    raster.high = group->high;
    ELEM__TRY(elem__raster_begin(el, &raster));
    int lines = group->large ? ELEM_GPU_PAVING_LINES : 2;
    uniforms->lines = lines;
    uniforms->first_patch = (int32_t)group->first;
    const struct elem_gpu_frame *frame = &el->frame;
    int in_the_open = kind == ELEM__PATCHES_LEVEL && !frame->ground.settled &&
                      !frame->roofs.present && !frame->indoors.shelter_count &&
                      !frame->shadow.wide && !frame->lamp_shadows.count &&
                      frame->land.light_range == 0;
    elem__paving_bind(paving, &paving->programs[in_the_open ? ELEM__PATCHES_IN_THE_OPEN : kind],
                      uniforms);
    for (unsigned unit = 0; unit < ELEM_GPU_PAVING_TEXTURES; unit++)
        elem__bind_texture(el->gpu, unit, &paving->textures[unit]);
    elem__draw_strips(el->gpu, kind == ELEM__PATCHES_FLOORS ? 14 : 2 * lines * (lines - 1),
                      group->count);
    return ELEM_OK;
}

static void elem__paving_store_xz(float out[2], elem__vec v) {
    out[0] = (float)v.x;
    out[1] = (float)v.z;
}

static elem__vec elem__paving_level(elem__vec v, elem__vec run) {
    return elem__v(v.x - run.x * v.y, 0, v.z - run.z * v.y);
}

/* One formula serves both projections: an orthographic view's rays are given where they cross the
 * eye's height, with a rise so great that the depth is 1 for every patch. */
static void elem__paving_rays(const elem_context *el, struct elem_gpu_paving *uniforms) {
    const struct elem_gpu_camera *camera = &el->frame.camera;
    const float *to_ndc = el->frame.target.ndc_per_pixel, *at = el->frame.target.ndc_at_corner;
    elem__vec x = elem__load(camera->ray_x), y = elem__load(camera->ray_y);
    elem__vec corner = elem__add(elem__add(elem__scale(x, at[0]), elem__scale(y, at[1])),
                                 elem__load(camera->ray_z));
    if (el->camera.orthographic) {
        elem__vec axis = el->camera.forward;
        elem__vec slant = elem__scale(axis, 1 / fmax(fabs(axis.y), 1e-5));
        elem__vec run = elem__scale(slant, axis.y < 0 ? -1 : 1);
        x = elem__paving_level(x, run);
        y = elem__paving_level(y, run);
        corner = elem__add(elem__paving_level(corner, run), elem__v(0, 1e30, 0));
        elem__paving_store_xz(uniforms->parallel_run, run);
        elem__paving_store_xz(uniforms->parallel_slant, slant);
    }
    elem__store(uniforms->ray_x, elem__scale(x, to_ndc[0]));
    elem__store(uniforms->ray_y, elem__scale(y, to_ndc[1]));
    elem__store(uniforms->ray, corner);
    uniforms->orthographic = (float)el->camera.orthographic;
}

/* The constant stands for lamps, which reach into a joint from other sides. */
static void elem__paving_sun(const struct elem_gpu_light *light, struct elem_gpu_paving *uniforms) {
    double rise = fmax(light->direction[1], 0.01), direct = light->color[1] * rise;
    elem__paving_store_xz(uniforms->sun_run, elem__scale(elem__load(light->direction), 1 / rise));
    uniforms->sun_share = (float)(direct / (direct + light->up[1] + 0.05));
}

static void elem__paving_prepare(elem_paving *paving, struct elem_gpu_paving *uniforms) {
    elem_context *el = paving->effect.el;
    elem__vec eye = el->camera.eye;
    memset(uniforms, 0, sizeof *uniforms);
    elem__paving_rays(el, uniforms);
    elem__paving_sun(&el->frame.light, uniforms);
    uniforms->pattern_at_eye[0] = elem__pattern_wrap(eye.x / paving->scale);
    uniforms->pattern_at_eye[1] = elem__pattern_wrap(eye.z / paving->scale);
    uniforms->pattern_per_meter = (float)(1 / paving->scale);
    uniforms->face_levels = (float)log2(paving->textures[ELEM_GPU_PAVING_FACE].desc.width);
    uniforms->since_epoch = (float)elem__patches_upload(paving);
    elem__store(uniforms->anchor, elem__sub(paving->anchor, eye));
    const elem__patch_group *g = paving->groups;
    uniforms->heights[0] = (float)(fmin(g[0].low.y, fmin(g[1].low.y, g[2].low.y)) - eye.y);
    uniforms->heights[1] = (float)(fmax(g[0].high.y, fmax(g[1].high.y, g[2].high.y)) - eye.y);
    for (int i = 0; i < 2; i++)
        uniforms->tiles[i] =
            (int32_t)fmin(elem__groups(el->target.viewport[i + 2], 16), ELEM_GPU_PAVING_TILES);
    uniforms->strokes = elem__strokes_upload(paving);
    if (uniforms->strokes > 0) {
        elem__paving_bind(paving, &paving->bin_program, uniforms);
        elem__dispatch(el->gpu, elem__groups(uniforms->tiles[0], 8),
                       elem__groups(uniforms->tiles[1], 8), 1);
    }
}

static elem_result elem__paving_draw_stones(elem__effect *effect) {
    elem_paving *paving = (elem_paving *)effect;
    if (paving->patch_count == 0)
        return ELEM_OK;
    elem__paving_prepare(paving, &paving->uniforms); /* for the floors too */
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_IN_FRONT);
    raster.writes_depth = raster.clips = 1;
    /* Enough for the rounding of vertices to the pixel grid, and little enough that marks and coals
     * a few millimetres up stay in front. effects/paving/patch.vert does the rest. */
    raster.pull = 0.06f;
    for (int kind = 0; kind < ELEM__PATCHES_FLOORS; kind++)
        if (paving->groups[kind].count > 0) {
            elem__need(effect->el, ELEM__NEED_SURFACE | ELEM__NEED_COVER);
            ELEM__TRY(elem__paving_draw_group(paving, kind, raster));
        }
    return ELEM_OK;
}

/* A floor is the back faces of its box, so that it still shows with the eye inside. */
static elem_result elem__paving_draw_floors(elem__effect *effect) {
    elem_paving *paving = (elem_paving *)effect;
    const elem__patch_group *floors = &paving->groups[ELEM__PATCHES_FLOORS];
    if (floors->count == 0 || (!floors->swept && paving->uniforms.strokes == 0))
        return ELEM_OK;
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_FILTER, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = raster.clamps_depth = 1;
    raster.cull = ELEM__GL_FRONT;
    return elem__paving_draw_group(paving, ELEM__PATCHES_FLOORS, raster);
}

static const elem__effect_class elem__paving_class = ELEM__CLASS("paving", MANY);

static void elem__paving_bake(elem__effect *effect) {
    const elem_paving *paving = (const elem_paving *)effect;
    elem__device *gpu = effect->el->gpu;
    elem__use(effect->el, &paving->bake_program);
    for (int which = 0; which < ELEM_GPU_PAVING_TEXTURES; which++) {
        const elem__texture *texture = &paving->textures[which];
        const struct elem_gpu_paving_bake uniforms = {which, 9, 5, 0};
        elem__uniforms(gpu, &uniforms, sizeof uniforms);
        elem__bind_image(gpu, 0, texture, 0);
        elem__dispatch(gpu, elem__groups(texture->desc.width, 16),
                       elem__groups(texture->desc.height, 16), 1);
        if (texture->desc.levels > 1)
            elem__texture_mipmap(gpu, texture);
    }
}

static elem_result elem__paving_texture_make(elem_paving *paving, int which, int size) {
    static const char *const labels[ELEM_GPU_PAVING_TEXTURES] = {"paving slabs", "paving cuts",
                                                                 "paving face",  "paving veins",
                                                                 "paving grain", "paving noise"};
    int table = which == ELEM_GPU_PAVING_SLABS || which == ELEM_GPU_PAVING_CUTS;
    if (which == ELEM_GPU_PAVING_NOISE)
        size = ELEM_GPU_PAVING_NOISE_SIZE;
    elem__texture_desc desc = elem__texture_defaults(
        labels[which], ELEM__GL_TEXTURE_2D, ELEM__PAVING_RGBA8_SNORM,
        table ? ELEM_GPU_PAVING_COLUMNS : size, table ? ELEM_GPU_PAVING_ROWS : size, 1);
    desc.wrap = ELEM__GL_REPEAT;
    desc.levels = table ? 1 : -1;
    desc.nearest = which == ELEM_GPU_PAVING_CUTS;
    return elem__texture_make(&paving->effect.owner, &paving->textures[which], desc);
}

ELEM__PRIVATE elem_result elem__paving_compile(elem_paving *paving, int kind) {
    char line[128];
    int in_the_open = kind == ELEM__PATCHES_IN_THE_OPEN;
    snprintf(
        line, sizeof line,
        "#define ELEM_GPU_IN_THE_OPEN bool(%d)\nconst bool PLAIN = bool(%d), TURNED = bool(%d);",
        in_the_open, paving->effect.quality == ELEM_QUALITY_LOW,
        kind != ELEM__PATCHES_LEVEL && !in_the_open);
    elem__shader_text text = {"effects/paving/variant.glsl", NULL, line};
    int is_floor = kind == ELEM__PATCHES_FLOORS;
    return elem__program_make(&paving->effect.owner, &paving->programs[kind],
                              is_floor ? "effects/paving/floor.vert" : "effects/paving/patch.vert",
                              is_floor ? "effects/paving/floor.frag" : "effects/paving/stones.frag",
                              &text);
}

/* Any program goes with any texture, so a failure halfway leaves it fit to draw. */
static elem_result elem__paving_tune(elem__effect *effect) {
    static const int sizes[] = {512, 256, 1024}; /* by elem_quality */
    elem_paving *paving = (elem_paving *)effect;
    ELEM__TRY(elem__paving_compile(paving, ELEM__PATCHES_IN_THE_OPEN));
    for (int kind = 0; kind < ELEM__PATCH_KINDS; kind++)
        if (kind == ELEM__PATCHES_LEVEL || paving->programs[kind].name)
            ELEM__TRY(elem__paving_compile(paving, kind));
    ELEM__TRY(
        elem__compute_need(&effect->owner, &paving->bake_program, "effects/paving/bake.comp"));
    effect->bake = elem__paving_bake;
    for (int which = 0; which < ELEM_GPU_PAVING_TEXTURES; which++)
        ELEM__TRY(elem__paving_texture_make(paving, which, sizes[effect->quality]));
    return ELEM_OK;
}

static elem_result elem__paving_preload(elem__effect *effect) {
    elem_paving *paving = (elem_paving *)effect;
    for (int kind = 0; kind < ELEM__PATCH_KINDS; kind++)
        if (!paving->programs[kind].name)
            ELEM__TRY(elem__paving_compile(paving, kind));
    return elem__strokes_compile(paving);
}

static elem_result elem__paving_init(elem__effect *effect, const void *given) {
    effect->draw[ELEM__STAGE_PAVING] = elem__paving_draw_stones;
    effect->draw[ELEM__STAGE_SCORCH] = elem__paving_draw_floors;
    effect->lamps = elem__patches_offer_lamps;
    effect->tune = elem__paving_tune;
    effect->preload = elem__paving_preload;
    static const elem__field fields[] = {
        ELEM__PARAM(elem_paving_desc, quality, INTEGER, 0, ELEM_QUALITY_HIGH, ELEM_QUALITY_MEDIUM),
        ELEM__PARAM(elem_paving_desc, scale, NUMBER, 0.1, 10, 1)};
    elem_paving_desc desc;
    elem__fields_default(&desc, sizeof desc, ELEM__TABLE(fields));
    if (given)
        elem__fields_copy(&desc, given, ELEM__TABLE(fields));
    if (desc.scale == 0)
        desc.scale = 1;
    ELEM__TRY(
        elem__check_fields(&effect->el->env, "desc", ELEM__ALONE, &desc, ELEM__TABLE(fields)));
    ELEM__TRY(elem__effect_quality(effect, desc.quality));
    ((elem_paving *)effect)->scale = desc.scale;
    return elem__paving_tune(effect);
}

ELEM_API elem_paving *elem_paving_create(elem_context *el, const elem_paving_desc *desc) {
    return (elem_paving *)elem__effect_create(el, __func__, &elem__paving_class,
                                              sizeof(elem_paving), elem__paving_init, desc);
}

ELEM_API elem_result elem_paving_draw(elem_paving *paving, const elem_view *view) {
    return elem__effect_draw(paving, __func__, view);
}

ELEM_API void elem_paving_destroy(elem_paving *paving) {
    elem__effect_destroy(paving);
}
