/* The terrain's life and its look parameters. */
#include "effects/terrain/internal.h"

static const elem__effect_class elem__terrain_class = ELEM__CLASS("terrain", SINGLE);

static const elem__field elem__terrain_fields[] = {
    ELEM__PARAM(elem_terrain_params, grass, NUMBER, 0, 1, 0.8f),
    ELEM__PARAM(elem_terrain_params, dryness, NUMBER, 0, 1, 0.2f),
    ELEM__PARAM(elem_terrain_params, grass_line, NUMBER, -ELEM__FAR, ELEM__FAR, 800),
    ELEM__PARAM(elem_terrain_params, sand_line, NUMBER, -ELEM__FAR, ELEM__FAR, -1e9f),
    ELEM__PARAM(elem_terrain_params, grass_color, NUMBER, 0, 1, 0.065f, 0.115f, 0.025f),
    ELEM__PARAM(elem_terrain_params, straw_color, NUMBER, 0, 1, 0.24f, 0.19f, 0.075f),
    ELEM__PARAM(elem_terrain_params, soil_color, NUMBER, 0, 1, 0.15f, 0.105f, 0.065f),
    ELEM__PARAM(elem_terrain_params, rock_color, NUMBER, 0, 1, 0.15f, 0.145f, 0.135f),
    ELEM__PARAM(elem_terrain_params, sand_color, NUMBER, 0, 1, 0.5f, 0.37f, 0.21f)};

ELEM__PRIVATE elem__texture_desc elem__terrain_grid(const elem_terrain *terrain, const char *label,
                                                    unsigned format) {
    return elem__texture_defaults(label, ELEM__GL_TEXTURE_2D, format, terrain->land.size[0],
                                  terrain->land.size[1], 1);
}

ELEM__PRIVATE void elem__terrain_dispatch(elem_terrain *terrain, const void *uniforms, size_t bytes,
                                          const int count[2]) {
    elem__device *gpu = terrain->effect.el->gpu;
    elem__uniforms(gpu, uniforms, bytes);
    elem__dispatch(gpu, elem__groups(count[0], 8), elem__groups(count[1], 8), 1);
}

static void elem__terrain_release(elem__effect *effect) {
    elem_terrain *terrain = (elem_terrain *)effect;
    elem__readback_cancel(effect->el->gpu, &terrain->land.readback);
    elem__readback_cancel(effect->el->gpu, &terrain->eroding.readback);
    effect->el->land = NULL;
}

static elem_result elem__terrain_tune(elem__effect *effect) {
    ELEM__TRY(elem__terrain_maps_tune((elem_terrain *)effect));
    return elem__terrain_surface_tune((elem_terrain *)effect);
}

static elem_result elem__terrain_init(elem__effect *effect, const void *given) {
    elem_terrain *terrain = (elem_terrain *)effect;
    elem_terrain_desc desc;
    memset(&desc, 0, sizeof desc);
    if (given)
        desc = *(const elem_terrain_desc *)given;
    effect->provides = ELEM__NEED_LAND | ELEM__NEED_LAND_LIGHT;
    effect->prepare = elem__terrain_prepare;
    effect->draw[ELEM__STAGE_LAND] = elem__terrain_surface_draw;
    effect->tune = elem__terrain_tune;
    effect->preload = elem__erosion_preload;
    effect->destroy = elem__terrain_release;
    terrain->land.effect = effect;
    terrain->params = elem_terrain_defaults();
    terrain->drawn = !desc.no_draw;
    ELEM__TRY(elem__effect_quality(effect, desc.quality));
    ELEM__TRY(elem__terrain_load(terrain, &desc));
    ELEM__TRY(
        elem__compute_make(&effect->owner, &terrain->brush, "effects/terrain/brush.comp", NULL));
    ELEM__TRY(elem__terrain_maps_init(terrain));
    if (terrain->drawn)
        ELEM__TRY(elem__terrain_surface_init(terrain));
    ELEM__TRY(elem__terrain_tune(effect));
    effect->el->land = &terrain->land;
    return ELEM_OK;
}

ELEM_API elem_terrain_params elem_terrain_defaults(void) {
    elem_terrain_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__terrain_fields));
    return params;
}

ELEM_API elem_terrain *elem_terrain_create(elem_context *el, const elem_terrain_desc *desc) {
    return (elem_terrain *)elem__effect_create(el, __func__, &elem__terrain_class,
                                               sizeof(elem_terrain), elem__terrain_init, desc);
}

ELEM_API elem_terrain *elem_get_terrain(elem_context *el) {
    return (elem_terrain *)elem__effect_find(el, &elem__terrain_class);
}

static elem_result elem__terrain_update(elem_terrain *terrain, const elem_terrain_params *params) {
    ELEM__TRY(elem__check_fields(&terrain->effect.el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__terrain_fields)));
    terrain->params = *params; /* only its own draw reads them */
    return ELEM_OK;
}

ELEM_API elem_result elem_terrain_update(elem_terrain *terrain, const elem_terrain_params *params) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_update(terrain, params));
}

ELEM_API elem_terrain_params elem_terrain_get_params(const elem_terrain *terrain) {
    return terrain ? terrain->params : elem_terrain_defaults();
}

ELEM_API elem_terrain_desc elem_terrain_get_desc(const elem_terrain *terrain) {
    elem_terrain_desc desc;
    memset(&desc, 0, sizeof desc);
    if (!terrain)
        return desc;
    const elem__land *land = &terrain->land;
    const elem__axes *axes = &terrain->effect.el->axes;
    desc.width = land->size[0];
    desc.height = land->size[1];
    elem__store(desc.origin, elem__point_out(axes, land->corner));
    for (int i = 0; i < 2; i++)
        desc.extent[i] = (float)(land->size[i] * land->cell[i] / axes->meters);
    return desc;
}

ELEM_API elem_result elem_terrain_draw(elem_terrain *terrain, const elem_view *view) {
    return elem__effect_draw(terrain, __func__, view);
}

ELEM_API void elem_terrain_destroy(elem_terrain *terrain) {
    elem__effect_destroy(terrain);
}
