/* The host's height map: checked, and handed to the world as its roofs. */
#include "effects/ground/internal.h"
#include "gl/host_texture.h"

static elem_result elem__heights_check_box(elem__env *env, const elem_height_map *map,
                                           int with_top) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_height_map, origin, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_height_map, extent, ELEM__TINY, ELEM__FAR),
        ELEM__FIELD(elem_height_map, top, ELEM__TINY, ELEM__FAR)};
    return elem__check_fields(env, "map", ELEM__ALONE, map, fields, with_top ? 3 : 2);
}

static elem_result elem__heights_check_texture(elem_context *el, unsigned texture, int size[2]) {
    elem__host_texture read = elem__host_texture_read(el->gpu, texture);
    if (read.target != ELEM__GL_TEXTURE_2D || read.depth_bits == 0)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "map.depth_texture %u is not a 2D depth texture", texture);
    size[0] = read.width;
    size[1] = read.height;
    ELEM__TRY(
        elem__check_size(&el->env, "map.depth_texture's width", size[0], ELEM_MAX_HEIGHT_MAP_SIZE));
    return elem__check_size(&el->env, "map.depth_texture's height", size[1],
                            ELEM_MAX_HEIGHT_MAP_SIZE);
}

static elem_result elem__heights_check_array(elem__env *env, const elem_height_map *map,
                                             double *low, double *high) {
    ELEM__TRY(elem__check_size(env, "map.width", map->width, ELEM_MAX_HEIGHT_MAP_SIZE));
    ELEM__TRY(elem__check_size(env, "map.height", map->height, ELEM_MAX_HEIGHT_MAP_SIZE));
    *low = *high = map->heights[0];
    for (int i = 0; i < map->width * map->height; i++) {
        double height = map->heights[i];
        if (!elem__finite(height) || fabs(height) > ELEM__FAR) {
            char name[32];
            snprintf(name, sizeof name, "map.heights[%d]", i);
            return elem__check_number(env, name, height, -ELEM__FAR, ELEM__FAR);
        }
        *low = height < *low ? height : *low;
        *high = height > *high ? height : *high;
    }
    return ELEM_OK;
}

static elem_result elem__heights_read(elem_context *el, const elem_height_map *map,
                                      elem__roofs_source *source) {
    double meters = el->axes.meters, low = 0, high = map->top;
    if (!map->heights == !map->depth_texture)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "give either map.heights or map.depth_texture");
    ELEM__TRY(elem__heights_check_box(&el->env, map, !map->heights));
    source->size[0] = map->width;
    source->size[1] = map->height;
    ELEM__TRY(map->heights ? elem__heights_check_array(&el->env, map, &low, &high)
                           : elem__heights_check_texture(el, map->depth_texture, source->size));
    source->heights = map->heights;
    source->meters = meters;
    source->depth_texture = map->depth_texture;
    source->corner = elem__point_in(&el->axes, elem__load(map->origin));
    source->extent[0] = map->extent[0] * meters;
    source->extent[1] = map->extent[1] * meters;
    source->low = low * meters;
    source->high = high * meters;
    return ELEM_OK;
}

static elem_result elem__heights_set(elem_ground *ground, const elem_height_map *map) {
    elem__roofs_source source;
    memset(&source, 0, sizeof source);
    elem__free(&ground->effect.owner, ground->roof_heights);
    ground->roof_heights = NULL;
    if (!map) {
        elem__roofs_clear(&ground->effect, &ground->roofs);
        return ELEM_OK;
    }
    ELEM__TRY(elem__heights_read(ground->effect.el, map, &source));
    return elem__roofs_set(&ground->effect, &ground->roofs, &source);
}

ELEM_API elem_result elem_ground_set_heights(elem_ground *ground, const elem_height_map *map) {
    ELEM__REQUIRE(ground);
    elem__enter(ground->effect.el, __func__);
    return elem__leave(ground->effect.el, elem__heights_set(ground, map));
}

/* A row of the matrix that grows by `rate` along `axis`, from `start` at the map's origin. */
static void elem__heights_row(float *row, const elem_height_map *map, elem__vec axis, double rate,
                              double start) {
    elem__vec step = elem__scale(axis, rate);
    row[0] = (float)step.x;
    row[4] = (float)step.y;
    row[8] = (float)step.z;
    row[12] = (float)(start - elem__dot(step, elem__load(map->origin)));
}

static elem_result elem__heights_matrix(elem_context *el, const elem_height_map *map,
                                        float *matrix) {
    ELEM__TRY(elem__heights_check_box(&el->env, map, 1));
    if (!matrix)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "matrix is NULL");
    double north =
        elem__gl_integer(&el->gpu->gl, ELEM__GL_CLIP_ORIGIN) == ELEM__GL_UPPER_LEFT ? -1 : 1;
    double span =
        elem__gl_integer(&el->gpu->gl, ELEM__GL_CLIP_DEPTH_MODE) == ELEM__GL_ZERO_TO_ONE ? 1 : 2;
    elem__heights_row(matrix, map, el->axes.east, 2.0 / map->extent[0], -1);
    elem__heights_row(matrix + 1, map, el->axes.south, -2 * north / map->extent[1], north);
    elem__heights_row(matrix + 2, map, el->axes.up, -span / map->top, 1);
    elem__heights_row(matrix + 3, map, el->axes.up, 0, 1);
    return ELEM_OK;
}

ELEM_API elem_result elem_height_map_matrix(elem_context *el, const elem_height_map *map,
                                            float matrix[16]) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__heights_matrix(el, map, matrix));
}
