/* The host's height map: checked, and converted into level 0 of the ground's texture. */
#include "effects/ground/internal.h"
#include "effects/ground/uniforms.h"

static elem_result elem__heights_check_box(elem__env *env, const elem_height_map *map,
                                           int with_top) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_height_map, origin, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_height_map, extent, ELEM__TINY, ELEM__FAR),
        ELEM__FIELD(elem_height_map, top, ELEM__TINY, ELEM__FAR)};
    return elem__check_fields(env, "map", ELEM__ALONE, map, fields, with_top ? 3 : 2);
}

static elem_result elem__heights_check_texture(elem_context *el, unsigned texture, int size[2]) {
    const elem__gl *gl = &el->gpu->gl;
    int target = 0, depth_bits = 0;
    if (gl->IsTexture(texture))
        gl->GetTextureParameteriv(texture, ELEM__GL_TEXTURE_TARGET, &target);
    if (target == ELEM__GL_TEXTURE_2D)
        gl->GetTextureLevelParameteriv(texture, 0, ELEM__GL_TEXTURE_DEPTH_SIZE, &depth_bits);
    if (depth_bits == 0)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "map.depth_texture %u is not a 2D depth texture", texture);
    gl->GetTextureLevelParameteriv(texture, 0, ELEM__GL_TEXTURE_WIDTH, &size[0]);
    gl->GetTextureLevelParameteriv(texture, 0, ELEM__GL_TEXTURE_HEIGHT, &size[1]);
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

/* Checks the map, and works out where it lies and how to read its values. */
static elem_result elem__heights_measure(elem_context *el, const elem_height_map *map,
                                         elem__heights *heights, struct elem_gpu_heights *gpu) {
    double meters = el->axes.meters, low = 0, high = map->top, edge_width = 0.6;
    if (!map->heights == !map->depth_texture)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "give either map.heights or map.depth_texture");
    ELEM__TRY(elem__heights_check_box(&el->env, map, !map->heights));
    heights->size[0] = map->width;
    heights->size[1] = map->height;
    ELEM__TRY(map->heights ? elem__heights_check_array(&el->env, map, &low, &high)
                           : elem__heights_check_texture(el, map->depth_texture, heights->size));
    heights->origin = elem__point_in(&el->axes, elem__load(map->origin));
    heights->origin.y += low * meters;
    heights->range =
        fmax((high - low) * meters, map->heights ? 1 : 0); /* a level map has one too */
    double scale = meters / heights->range, least = fmin(0.05 / heights->range, 1);
    if (map->heights)
        elem__set4(gpu->source, scale, -low * scale, 0, least);
    else
        elem__set4(gpu->source, -1, 1, 1, least);
    for (int i = 0; i < 2; i++) {
        heights->extent[i] = map->extent[i] * meters;
        gpu->stride[i] =
            (float)elem__clamp(edge_width / 3 * heights->size[i] / heights->extent[i], 0.4, 8);
    }
    return ELEM_OK;
}

/* Makes the texture large enough for the map, or leaves it as it was. */
static elem_result elem__heights_reserve(elem_ground *ground, elem__heights *heights) {
    const elem__texture *noise = &ground->noise;
    elem__texture *texture = &heights->texture;
    int side = 2 * ELEM_GPU_GROUND_NOISE;
    while (side < heights->size[0] || side < heights->size[1])
        side *= 2;
    if (texture->name && texture->desc.width == side)
        return ELEM_OK;
    ELEM__TRY(elem__ground_texture_make(ground, texture, "height map", side));
    for (int level = 0; level < noise->desc.levels; level++)
        ground->effect.el->gpu->gl.CopyImageSubData(
            noise->name, ELEM__GL_TEXTURE_2D, level, 0, 0, 0, texture->name, ELEM__GL_TEXTURE_2D,
            level + texture->desc.levels - noise->desc.levels, 0, 0, 0,
            ELEM_GPU_GROUND_NOISE >> level, ELEM_GPU_GROUND_NOISE >> level, 1);
    return ELEM_OK;
}

static elem_result elem__heights_upload(elem_ground *ground, const elem_height_map *map) {
    elem__owner *owner = &ground->effect.owner;
    elem__texture *staging = &ground->staging;
    elem__texture_desc desc = elem__texture_defaults("heights", ELEM__GL_TEXTURE_2D, ELEM__GL_R32F,
                                                     map->width, map->height, 1);
    if (!staging->name || staging->desc.width != desc.width || staging->desc.height != desc.height)
        ELEM__TRY(elem__texture_make(owner, staging, desc));
    elem__texture_upload(owner->gpu, staging, 0, ELEM__GL_RED, ELEM__GL_FLOAT, map->heights);
    return ELEM_OK;
}

static elem_result elem__heights_set(elem_ground *ground, const elem_height_map *map) {
    elem__owner *owner = &ground->effect.owner;
    elem_context *el = ground->effect.el;
    elem__heights heights = ground->heights;
    struct elem_gpu_heights gpu;
    memset(&gpu, 0, sizeof gpu);
    ELEM__TRY(elem__heights_measure(el, map, &heights, &gpu));
    if (!ground->convert.name)
        ELEM__TRY(elem__compute_make(owner, &ground->convert, "effects/ground/heights.comp", NULL));
    if (map->heights)
        ELEM__TRY(elem__heights_upload(ground, map));
    ELEM__TRY(elem__heights_reserve(ground, &heights));
    ground->heights = heights;
    elem__use(el, &ground->convert);
    elem__state_texture(&el->gpu->state, 0, ELEM__GL_TEXTURE_2D,
                        map->heights ? ground->staging.name : map->depth_texture,
                        el->gpu->nearest_sampler);
    elem__bind_image(el->gpu, 0, &heights.texture, 0);
    elem__uniforms(el->gpu, &gpu, sizeof gpu);
    elem__dispatch(el->gpu, elem__groups(heights.size[0], 16), elem__groups(heights.size[1], 16),
                   1);
    return ELEM_OK;
}

ELEM_API elem_result elem_ground_set_heights(elem_ground *ground, const elem_height_map *map) {
    ELEM__REQUIRE(ground);
    elem__owner *owner = &ground->effect.owner;
    elem_result result = ELEM_OK;
    elem__enter(ground->effect.el, __func__);
    if (map) {
        result = elem__heights_set(ground, map);
    } else {
        elem__delete(owner, ELEM__GL_TEXTURE, &ground->staging.name);
        elem__delete(owner, ELEM__GL_TEXTURE, &ground->heights.texture.name);
    }
    elem__changed(ground->effect.el);
    return elem__leave(ground->effect.el, result);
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
