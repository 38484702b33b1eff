/* The effect's life, and the programs and shapes that it makes on demand. */
#include "effects/marks/internal.h"

ELEM__PRIVATE elem_result elem__decals_need_program(elem_decals *decals, int program) {
    if (decals->programs[program].name)
        return ELEM_OK;
    char line[64];
    snprintf(line, sizeof line, "#define ELEM_GPU_DECAL_PROGRAM %d", program);
    elem__shader_text text = {"effects/marks/decals/program.h", NULL, line};
    return elem__program_make(&decals->effect.owner, &decals->programs[program],
                              "effects/marks/decals/draw.vert",
                              program == ELEM_GPU_DECAL_PLAIN ? "effects/marks/decals/plain.frag"
                                                              : "effects/marks/decals/mixed.frag",
                              &text);
}

/* The texture grows by a shape at a time, so that only the shapes in use take memory. */
static elem_result elem__decals_bake(elem_decals *decals, const elem__program *program) {
    elem__owner *owner = &decals->effect.owner;
    elem_context *el = decals->effect.el;
    static const int sizes[] = {512, 256, 1024}; /* by elem_quality */
    int size = decals->shapes.name ? decals->shapes.desc.width : sizes[decals->effect.quality];
    int kept = decals->shapes.desc.depth;
    elem__texture grown;
    memset(&grown, 0, sizeof grown);
    elem__texture_desc desc =
        elem__texture_defaults("decal shapes", ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_RGBA8, size,
                               size, kept + ELEM_GPU_DECAL_VARIANTS);
    desc.levels = -1;
    ELEM__TRY(elem__texture_make(owner, &grown, desc));
    elem__pass_push(el->gpu, "decals bake");
    if (kept > 0)
        el->gpu->gl.CopyImageSubData(decals->shapes.name, desc.target, 0, 0, 0, 0, grown.name,
                                     desc.target, 0, 0, 0, 0, size, size, kept);
    int groups = elem__groups(size, ELEM_GPU_DECAL_BAKE_TILE);
    elem__use(el, program);
    elem__bind_image(el->gpu, 0, &grown, 0);
    elem__dispatch(el->gpu, groups, groups, ELEM_GPU_DECAL_VARIANTS);
    elem__texture_mipmap(el->gpu, &grown);
    elem__pass_pop(el->gpu);
    elem__delete(owner, ELEM__GL_TEXTURE, &decals->shapes.name);
    decals->shapes = grown;
    return ELEM_OK;
}

static elem_result elem__decals_need_baker(elem_decals *decals, int shape) {
    if (decals->bakers[shape].name)
        return ELEM_OK;
    char line[64];
    snprintf(line, sizeof line, "#define ELEM_GPU_DECAL_SHAPE %d", shape);
    elem__shader_text text = {"effects/marks/decals/program.h", NULL, line};
    return elem__compute_make(&decals->effect.owner, &decals->bakers[shape],
                              "effects/marks/decals/bake.comp", &text);
}

ELEM__PRIVATE elem_result elem__decals_need_shape(elem_decals *decals, int shape) {
    if (shape < ELEM_DECAL_BULLET_HOLE || decals->layer_ends[shape])
        return ELEM_OK;
    ELEM__TRY(elem__decals_need_baker(decals, shape));
    ELEM__TRY(elem__decals_bake(decals, &decals->bakers[shape]));
    decals->layer_ends[shape] = decals->shapes.desc.depth;
    return ELEM_OK;
}

/* Bakes the shapes anew in their old order, since the records name their layers. */
static elem_result elem__decals_tune(elem__effect *effect) {
    elem_decals *decals = (elem_decals *)effect;
    elem__texture old = decals->shapes;
    int ends[ELEM_DECAL_FOOTPRINT + 1];
    memcpy(ends, decals->layer_ends, sizeof ends);
    memset(decals->layer_ends, 0, sizeof ends);
    memset(&decals->shapes, 0, sizeof old);
    elem_result result = ELEM_OK;
    for (int end = 1; end <= old.desc.depth; end++)
        for (int shape = 0; shape <= ELEM_DECAL_FOOTPRINT && result == ELEM_OK; shape++)
            if (ends[shape] == end)
                result = elem__decals_need_shape(decals, shape);
    elem__delete(&effect->owner, ELEM__GL_TEXTURE,
                 result == ELEM_OK ? &old.name : &decals->shapes.name);
    if (result != ELEM_OK)
        decals->shapes = old;
    memcpy(decals->layer_ends, ends, sizeof ends);
    return result;
}

static elem_result elem__decals_preload(elem__effect *effect) {
    elem_decals *decals = (elem_decals *)effect;
    for (int program = 0; program <= ELEM_GPU_DECAL_LIT; program++)
        ELEM__TRY(elem__decals_need_program(decals, program));
    for (int shape = ELEM_DECAL_BULLET_HOLE; shape <= ELEM_DECAL_FOOTPRINT; shape++)
        ELEM__TRY(elem__decals_need_baker(decals, shape));
    return elem__decals_mipmaps_compile(decals);
}

static const elem__field elem__decals_fields[] = {
    ELEM__PARAM(elem_decals_params, normal_encoding, INTEGER, 0, ELEM_NORMALS_OCTAHEDRAL, 0),
    ELEM__PARAM(elem_decals_params, stencil_mask, INTEGER, 0, 255, 0),
    ELEM__PARAM(elem_decals_params, stencil_value, INTEGER, 0, 255, 0)};

static elem_result elem__decals_init(elem__effect *effect, const void *given) {
    elem_decals_desc defaults;
    memset(&defaults, 0, sizeof defaults);
    const elem_decals_desc *desc = given ? (const elem_decals_desc *)given : &defaults;
    elem_decals *decals = (elem_decals *)effect;
    elem__owner *owner = &effect->owner;
    elem_context *el = effect->el;
    effect->draw[ELEM__STAGE_MARKS] = elem__decals_draw;
    effect->tune = elem__decals_tune;
    effect->preload = elem__decals_preload;
    int ring_size = desc->ring_size ? desc->ring_size : 1024;
    ELEM__TRY(elem__check_size(&el->env, "desc.ring_size", ring_size, ELEM_MAX_DECAL_RING));
    ELEM__TRY(elem__effect_quality(effect, desc->quality));
    decals->ring_size = (size_t)ring_size;
    decals->array_summary = decals->ring_summary = elem__decals_empty_summary();
    decals->births = (double *)elem__alloc(owner, decals->ring_size, sizeof(double));
    if (!decals->births)
        return ELEM_ERROR_MEMORY;
    ELEM__TRY(elem__decals_reserve(decals, 0));
    ELEM__TRY(elem__buffer_reserve(owner, &decals->anchor_buffer, sizeof decals->anchors, 0,
                                   "decal anchors"));
    elem__buffer_write(el->gpu, &decals->anchor_buffer, 0, decals->anchors, sizeof decals->anchors);
    ELEM__TRY(elem__sampler_make(owner, &decals->samplers[0], ELEM__GL_LINEAR, 0));
    ELEM__TRY(elem__sampler_make(owner, &decals->samplers[1], ELEM__GL_LINEAR_MIPMAP_LINEAR, 0));
    ELEM__TRY(elem__compute_make(owner, &decals->place, "effects/marks/decals/place.comp", NULL));
    if (!desc->preload)
        return elem__decals_need_program(decals, ELEM_GPU_DECAL_PLAIN);
    ELEM__TRY(elem__decals_preload(effect));
    for (int shape = 0; shape <= ELEM_DECAL_FOOTPRINT; shape++)
        ELEM__TRY(elem__decals_need_shape(decals, shape));
    return ELEM_OK;
}

static const elem__effect_class elem__decals_class = ELEM__CLASS("decals", MANY);

ELEM_API elem_decals *elem_decals_create(elem_context *el, const elem_decals_desc *desc) {
    return (elem_decals *)elem__effect_create(el, __func__, &elem__decals_class,
                                              sizeof(elem_decals), elem__decals_init, desc);
}

ELEM_API elem_decals_params elem_decals_defaults(void) {
    elem_decals_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__decals_fields));
    return params;
}

static elem_result elem__decals_set_params(elem_decals *decals, const elem_decals_params *params) {
    elem_context *el = decals->effect.el;
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__decals_fields)));
    elem__decals_textures textures;
    ELEM__TRY(elem__decals_textures_read(&textures, el, params));
    if (params->scene_normals) {
        elem__host_texture normals;
        ELEM__TRY(elem__host_colors_read(&normals, el->gpu, "params.scene_normals",
                                         params->scene_normals, 1));
        ELEM__TRY(elem__decals_need_program(decals, ELEM_GPU_DECAL_SHAPED));
    }
    ELEM__TRY(elem__decals_mipmaps_reserve(decals, &textures.atlas));
    decals->mipmaps.filled = 0;
    decals->params = *params;
    return ELEM_OK;
}

ELEM_API elem_result elem_decals_set_params(elem_decals *decals, const elem_decals_params *params) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__decals_set_params(decals, params));
}

ELEM_API elem_result elem_decals_draw(elem_decals *decals, const elem_view *view) {
    return elem__effect_draw(decals, __func__, view);
}

ELEM_API void elem_decals_destroy(elem_decals *decals) {
    elem__effect_destroy(decals);
}
