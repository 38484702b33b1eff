#include "effects/casters/internal.h"

static const elem__field elem__casters_fields[] = {
    ELEM__PARAM(elem_casters_desc, distance, NUMBER, 1, 1e5, 80),
    ELEM__PARAM(elem_casters_desc, lamps, INTEGER, -1, ELEM_MAX_SHADOWED_LAMPS, 2),
    ELEM__PARAM(elem_casters_desc, views, INTEGER, 1, ELEM_MAX_CASTER_VIEWS, 1)};

ELEM__PRIVATE int elem__caster_tile(const elem_casters *casters, int map, int tile[4]) {
    int atlas = map < ELEM__ROOF_MAP    ? ELEM__SUN_ATLAS
                : map == ELEM__ROOF_MAP ? ELEM__ROOF_ATLAS
                : map < ELEM__LAMP_MAPS ? ELEM__SIDE_ATLAS
                                        : ELEM__LAMP_ATLAS;
    static const int firsts[ELEM__ATLASES] = {0, ELEM__ROOF_MAP, ELEM__SIDE_MAPS, ELEM__LAMP_MAPS};
    int index = map - firsts[atlas];
    tile[2] = casters->tiles[atlas][0];
    tile[3] = casters->tiles[atlas][1];
    tile[0] = index % 6 * tile[2];
    tile[1] = index / 6 * tile[3];
    return atlas;
}

static elem_result elem__caster_atlas_make(elem_casters *casters, elem__caster_set *set, int index,
                                           int columns, int rows) {
    static const char *const labels[ELEM__ATLASES] = {"sun shadows", "roof depths", "wall depths",
                                                      "lamp shadows"};
    elem__owner *owner = &casters->effect.owner;
    elem__caster_atlas *atlas = &set->atlases[index];
    const unsigned none = ELEM__GL_NONE;
    ELEM__TRY(elem__texture_make(owner, &atlas->texture,
                                 elem__texture_defaults(labels[index], ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_DEPTH_COMPONENT16,
                                                        columns * casters->tiles[index][0],
                                                        rows * casters->tiles[index][1], 1)));
    if (!atlas->framebuffer)
        ELEM__TRY(elem__framebuffer_make(owner, &atlas->framebuffer, labels[index]));
    owner->gpu->gl.NamedFramebufferTexture(atlas->framebuffer, ELEM__GL_DEPTH_ATTACHMENT,
                                           atlas->texture.name, 0);
    owner->gpu->gl.NamedFramebufferDrawBuffers(atlas->framebuffer, 1, &none);
    return ELEM_OK;
}

static elem_result elem__caster_grid_make(elem_casters *casters, elem__texture *grid) {
    return elem__texture_make(&casters->effect.owner, grid,
                              elem__texture_defaults("indoors", ELEM__GL_TEXTURE_3D, ELEM__GL_RGBA8,
                                                     ELEM_GPU_GRID_SIDE, ELEM_GPU_GRID_LAYERS,
                                                     ELEM_GPU_GRID_SIDE));
}

ELEM__PRIVATE elem_result elem__casters_tune(elem__effect *effect) {
    elem_casters *casters = (elem_casters *)effect;
    /* Cascades, then the texels of one, of the roof map and of a lamp's face. */
    static const int sizes[3][4] = {{4, 1536, 512, 512}, {3, 1024, 384, 256}, {4, 2048, 768, 768}};
    const elem_casters_desc *desc = &casters->desc;
    const int *size = sizes[effect->quality];
    const int tiles[ELEM__ATLASES][2] = {
        {size[1], size[1]}, {size[2], size[2]}, {384, 256}, {size[3], size[3]}};
    elem__casters_close(casters, 1);
    for (int i = 0; i < desc->views; i++) {
        memset(casters->sets[i].maps, 0, sizeof casters->sets[i].maps);
        casters->sets[i].has_roofs = casters->sets[i].has_grid = 0;
    }
    casters->tuned = 0;
    casters->cascades = size[0];
    memcpy(casters->tiles, tiles, sizeof tiles);
    for (int i = 0; i < desc->views; i++) {
        elem__caster_set *set = &casters->sets[i];
        ELEM__TRY(elem__caster_atlas_make(casters, set, ELEM__SUN_ATLAS, casters->cascades, 1));
        if (desc->lamps > 0)
            ELEM__TRY(elem__caster_atlas_make(casters, set, ELEM__LAMP_ATLAS, 6, desc->lamps));
        if (desc->no_indoors)
            continue;
        ELEM__TRY(elem__caster_atlas_make(casters, set, ELEM__ROOF_ATLAS, 1, 1));
        ELEM__TRY(
            elem__caster_atlas_make(casters, set, ELEM__SIDE_ATLAS, 6, ELEM_GPU_CASTER_SIDES / 6));
        ELEM__TRY(elem__caster_grid_make(casters, &set->grid));
        ELEM__TRY(elem__roofs_reserve(&casters->effect, &set->roofs, tiles[ELEM__ROOF_ATLAS]));
    }
    casters->tuned = 1;
    return ELEM_OK;
}

static void elem__casters_destroy(elem__effect *effect) {
    elem_casters *casters = (elem_casters *)effect;
    elem__casters_close(casters, 1);
    for (int i = 0; i < ELEM_MAX_CASTER_VIEWS; i++)
        elem__readback_cancel(effect->el->gpu, &casters->sets[i].readback);
}

static elem_result elem__casters_init(elem__effect *effect, const void *given) {
    elem_casters *casters = (elem_casters *)effect;
    elem_casters_desc *desc = &casters->desc;
    elem__owner *owner = &effect->owner;
    if (given)
        *desc = *(const elem_casters_desc *)given;
    desc->distance = desc->distance == 0 ? 80 : desc->distance;
    desc->lamps = desc->lamps == 0 ? 2 : desc->lamps;
    desc->views = desc->views == 0 ? 1 : desc->views;
    ELEM__TRY(elem__check_fields(&effect->el->env, "desc", ELEM__ALONE, desc,
                                 ELEM__TABLE(elem__casters_fields)));
    ELEM__TRY(elem__effect_quality(effect, desc->quality));
    effect->tune = elem__casters_tune;
    effect->prepare = elem__casters_prepare;
    effect->openness = elem__casters_openness;
    effect->destroy = elem__casters_destroy;
    elem__state_init(&casters->loop.held, &owner->gpu->gl);
    ELEM__TRY(elem__sampler_make(owner, &casters->samplers[0], ELEM__GL_LINEAR, ELEM__GL_LEQUAL));
    ELEM__TRY(elem__sampler_make(owner, &casters->samplers[1], ELEM__GL_LINEAR, ELEM__GL_GEQUAL));
    ELEM__TRY(elem__compute_make(owner, &casters->copy, "effects/casters/copy.comp", NULL));
    if (!desc->no_indoors) {
        ELEM__TRY(elem__compute_make(owner, &casters->see, "effects/casters/see.comp", NULL));
        ELEM__TRY(elem__compute_make(owner, &casters->spread, "effects/casters/spread.comp", NULL));
        ELEM__TRY(elem__caster_grid_make(casters, &casters->spare_grid));
    }
    return elem__casters_tune(effect);
}

static const elem__effect_class elem__casters_class = ELEM__CLASS("casters", SINGLE);

ELEM_API elem_casters *elem_casters_create(elem_context *el, const elem_casters_desc *desc) {
    return (elem_casters *)elem__effect_create(el, __func__, &elem__casters_class,
                                               sizeof(elem_casters), elem__casters_init, desc);
}

ELEM_API elem_result elem_casters_still(elem_casters *casters) {
    ELEM__REQUIRE(casters);
    casters->still = 1;
    return ELEM_OK;
}

ELEM_API void elem_casters_destroy(elem_casters *casters) {
    elem__effect_destroy(casters);
}

ELEM_API elem_casters *elem_get_casters(elem_context *el) {
    return (elem_casters *)elem__effect_find(el, &elem__casters_class);
}
