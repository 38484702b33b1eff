/* The maps as a view's shaders get them. */
#include "effects/casters/internal.h"
#include "world/shadow_maps.h"

ELEM__PRIVATE int elem__caster_ready(const elem__caster_map *map) {
    return map->box.half[2] > 0 && !map->due;
}

ELEM__PRIVATE void elem__caster_rows(const elem__caster_box *box, elem__vec origin, int reversed,
                                     elem_gpu_vec4 rows[3]) {
    for (int i = 0; i < 3; i++) {
        elem__vec row = elem__scale(box->axes[i], (i == 2 && !reversed ? -1 : 1) / box->half[i]);
        elem__store4(rows[i], row, elem__dot(row, elem__sub(origin, box->center)));
    }
}

ELEM__PRIVATE elem__caster_set *elem__casters_nearest(elem_casters *casters, elem__vec eye) {
    elem__caster_set *nearest = NULL;
    for (elem__caster_set *set = casters->sets; set < casters->sets + casters->desc.views; set++)
        if (set->used && (!nearest || elem__length(elem__sub(set->eye, eye)) <
                                          elem__length(elem__sub(nearest->eye, eye))))
            nearest = set;
    return nearest;
}

static void elem__cascades_publish(const elem_casters *casters, const elem__caster_set *set) {
    elem_context *el = casters->effect.el;
    struct elem_gpu_shadow *gpu = &el->frame.shadow;
    const elem__texture *texture = &set->atlases[ELEM__SUN_ATLAS].texture;
    memset(gpu, 0, sizeof *gpu);
    gpu->wide = casters->effect.quality != ELEM_QUALITY_LOW;
    for (int i = 0; i < casters->cascades; i++) {
        if (!elem__caster_ready(&set->maps[i]))
            continue;
        const elem__caster_box *box = &set->maps[i].box;
        struct elem_gpu_cascade *cascade = &gpu->cascades[gpu->cascade_count++];
        double texel = 2 * box->half[0] / texture->desc.height;
        double step = 0.3 * texel / box->half[2] + 1.5 / 65536;
        elem__caster_rows(box, el->camera.eye, set->reversed, cascade->rows);
        cascade->uv_scale[0] = 0.5f / (float)casters->cascades;
        cascade->uv_center[0] = cascade->uv_scale[0] * (float)(2 * i + 1);
        cascade->uv_scale[1] = cascade->uv_center[1] = 0.5f;
        cascade->lift = (float)((gpu->wide ? 1.5 : 2.0) * texel);
        cascade->flatness = (float)(box->half[0] / box->half[2]);
        cascade->depth_bias = (float)(set->reversed ? step : -step);
        gpu->reach = (float)fmax(gpu->reach, elem__length(elem__sub(box->center, el->camera.eye)) +
                                                 2 * box->half[2]);
    }
    gpu->spread[0] = (gpu->wide ? 1.3f : 0.55f) / (float)texture->desc.width;
    gpu->spread[1] = (gpu->wide ? 1.3f : 0.55f) / (float)texture->desc.height;
    elem__publish(el, ELEM__CHANNEL_SHADOW, texture->name, casters->samplers[set->reversed]);
}

/* Any face of a lamp's row, or NULL unless all that it needs have been drawn. */
static const elem__caster_box *elem__lamp_row_box(const elem__caster_map *faces) {
    const elem__caster_box *box = NULL;
    for (int face = 0; face < 6; face++) {
        if (faces[face].due)
            return NULL;
        box = faces[face].box.half[2] > 0 ? &faces[face].box : box;
    }
    return box;
}

/* The lamps may have moved a little since the loop, or be ranked for another view. So each row goes
 * to the nearest lamp that has none. */
static void elem__lamp_shadows_publish(const elem_casters *casters, const elem__caster_set *set) {
    elem_context *el = casters->effect.el;
    struct elem_gpu_lamp_shadows *gpu = &el->frame.lamp_shadows;
    elem__need(el, ELEM__NEED_LAMPS);
    for (int row = 0; row < casters->desc.lamps; row++) {
        const elem__caster_box *box = elem__lamp_row_box(&set->maps[ELEM__LAMP_MAPS + 6 * row]);
        double least = 0.5, score; /* metres */
        int found = -1;
        for (int i = 0; box && i < el->lamp_count && i < ELEM_GPU_SHADOWED_LAMPS; i++) {
            double way =
                elem__length(elem__sub(elem__lamp_ranked(el, i, &score)->position, box->center));
            if (way < least && gpu->items[i].strength == 0) {
                least = way;
                found = i;
            }
        }
        if (found < 0)
            continue;
        struct elem_gpu_lamp_shadow *item = &gpu->items[found];
        double gain = box->half[2] / (box->half[2] - box->half[1]);
        elem__store(item->position, elem__sub(box->center, el->camera.eye));
        item->strength = (float)set->lamp_strengths[row];
        item->depth[0] = (float)(set->reversed ? 1 - gain : gain);
        item->depth[1] = (float)((set->reversed ? gain : -gain) * box->half[1]);
        item->row = (float)row;
        gpu->count = found < gpu->count ? gpu->count : found + 1;
    }
    if (gpu->count == 0)
        return;
    gpu->uv_per_face[0] = 1.0f / 6;
    gpu->uv_per_face[1] = 1.0f / (float)casters->desc.lamps;
    gpu->texel = 1.0f / (float)casters->tiles[ELEM__LAMP_ATLAS][0];
    elem__publish(el, ELEM__CHANNEL_LAMP_SHADOWS, set->atlases[ELEM__LAMP_ATLAS].texture.name,
                  casters->samplers[set->reversed]);
}

static void elem__grid_publish(elem_context *el, const elem__caster_set *set) {
    struct elem_gpu_indoors *gpu = &el->frame.indoors;
    const double per_meter = 1 / ELEM_GPU_GRID_CELL;
    elem__vec first = elem__add(set->corner, elem__scale(elem__v(1, 1, 1), ELEM_GPU_GRID_CELL / 2));
    elem__store(gpu->cell_at_eye, elem__scale(elem__sub(el->camera.eye, first), per_meter));
    elem__store(gpu->size, elem__v(ELEM_GPU_GRID_SIDE, ELEM_GPU_GRID_LAYERS, ELEM_GPU_GRID_SIDE));
    gpu->cells_per_meter = (float)per_meter;
    gpu->reach = ELEM_GPU_GRID_SIDE / 2.0f - 7; /* its middle is within 6 of the focus */
    gpu->focus[0] = (float)((set->focus.x - first.x) * per_meter);
    gpu->focus[1] = (float)((set->focus.z - first.z) * per_meter);
    elem__publish(el, ELEM__CHANNEL_INDOORS, set->grid.name, 0);
}

ELEM__PRIVATE elem_result elem__casters_prepare(elem__effect *effect, unsigned wanted) {
    elem_casters *casters = (elem_casters *)effect;
    elem_context *el = effect->el;
    const elem__caster_set *set = elem__casters_nearest(casters, el->camera.eye);
    for (int i = 0; i < casters->desc.views; i++)
        /* NOLINTNEXTLINE: the same bits */
        if (!memcmp(casters->sets[i].view.view, el->camera.view.view, sizeof set->view.view))
            set = &casters->sets[i];
    if (wanted & ELEM__NEED_SHADOW && !elem__host_shadows(el))
        elem__cascades_publish(casters, set);
    if (wanted & ELEM__NEED_LAMP_SHADOWS)
        elem__lamp_shadows_publish(casters, set);
    if (wanted & ELEM__NEED_ROOFS && set->has_roofs)
        elem__roofs_publish(el, &set->roofs);
    if (wanted & ELEM__NEED_INDOORS && set->has_grid)
        elem__grid_publish(el, set);
    return ELEM_OK;
}
