#include "effects/terrain/internal.h"

static const elem__effect_class elem__terrain_class = ELEM__CLASS("terrain", SINGLE);

static elem_result elem__terrain_prepare(elem__effect *effect, unsigned wanted) {
    elem_context *el = effect->el;
    const elem__land *land = el->land;
    struct elem_gpu_land *gpu = &el->frame.land;
    elem__vec eye = elem__sub(el->camera.eye, land->corner);
    (void)wanted;
    for (int i = 0; i < 2; i++) {
        double extent = land->size[i] * land->cell[i];
        gpu->uv_per_meter[i] = (float)(1 / extent);
        gpu->uv_at_eye[i] = (float)((i ? eye.z : eye.x) / extent);
        gpu->size[i] = (float)land->size[i];
    }
    gpu->datum = (float)-eye.y;
    gpu->present = 1;
    elem__publish(el, ELEM__CHANNEL_LAND, land->texture.name, 0);
    return ELEM_OK;
}

static void elem__terrain_release(elem__effect *effect) {
    elem__readback_cancel(effect->el->gpu, &((elem_terrain *)effect)->land.readback);
    effect->el->land = NULL;
}

static elem_result elem__terrain_init(elem__effect *effect, const void *given) {
    const elem_terrain_desc *desc = (const elem_terrain_desc *)given;
    elem_context *el = effect->el;
    elem__land *land = &((elem_terrain *)effect)->land;
    if (!desc || !desc->heights)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "desc.heights is NULL");
    ELEM__TRY(elem__check_number(&el->env, "desc.width", desc->width, 2, ELEM_MAX_TERRAIN_SIZE));
    ELEM__TRY(elem__check_number(&el->env, "desc.height", desc->height, 2, ELEM_MAX_TERRAIN_SIZE));
    effect->provides = ELEM__NEED_LAND;
    effect->prepare = elem__terrain_prepare;
    effect->destroy = elem__terrain_release;
    land->effect = effect;
    land->size[0] = desc->width;
    land->size[1] = desc->height;
    land->corner = elem__point_in(&el->axes, elem__load(desc->origin));
    for (int i = 0; i < 2; i++)
        land->cell[i] = desc->extent[i] * el->axes.meters / land->size[i];
    ELEM__TRY(elem__land_init(land));
    for (int i = 0; i < desc->width * desc->height; i++)
        land->heights[i] = (float)(desc->heights[i] * el->axes.meters);
    elem__texture_upload(el->gpu, &land->texture, 0, ELEM__GL_RED, ELEM__GL_FLOAT, land->heights);
    elem__land_measure(land, elem__land_whole(land));
    land->level = land->corner.y + land->low;
    el->land = land;
    return ELEM_OK;
}

ELEM_API elem_terrain *elem_terrain_create(elem_context *el, const elem_terrain_desc *desc) {
    return (elem_terrain *)elem__effect_create(el, __func__, &elem__terrain_class,
                                               sizeof(elem_terrain), elem__terrain_init, desc);
}

static elem_result elem__terrain_read(elem_terrain *terrain, float *heights) {
    elem_context *el = terrain->effect.el;
    elem__land *land = &terrain->land;
    if (!heights)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "heights is NULL");
    elem__land_await(land);
    for (int i = 0; i < land->size[0] * land->size[1]; i++)
        heights[i] = (float)(land->heights[i] / el->axes.meters);
    return ELEM_OK;
}

ELEM_API elem_result elem_terrain_read(elem_terrain *terrain, float *heights) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_read(terrain, heights));
}

ELEM_API void elem_terrain_destroy(elem_terrain *terrain) {
    elem__effect_destroy(terrain);
}
