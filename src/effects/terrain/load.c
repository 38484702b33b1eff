/* The first heights: the host's, checked and copied, or generated ones. */
#include "effects/terrain/internal.h"
#include "gl/host_texture.h"

ELEM__PRIVATE elem_result elem__terrain_check_heights(elem_context *el, const char *name,
                                                      const float *heights, int width, int height) {
    double most = ELEM__TERRAIN_HIGHEST / el->axes.meters;
    for (int i = 0; i < width * height; i++) {
        if (elem__finite(heights[i]) && fabs(heights[i]) <= most)
            continue;
        char place[80];
        snprintf(place, sizeof place, "%s[%d] (column %d, row %d)", name, i, i % width, i / width);
        return elem__check_number(&el->env, place, heights[i], -most, most);
    }
    return ELEM_OK;
}

static elem_result elem__terrain_check_side(elem__env *env, const char *name, int cells) {
    if (cells < 2)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is %d; it must be at least 2", name, cells);
    return elem__check_size(env, name, cells, ELEM_MAX_TERRAIN_SIZE);
}

static elem_result elem__terrain_size_from_texture(elem_context *el, elem_terrain_desc *desc,
                                                   elem__host_texture *texture) {
    ELEM__TRY(elem__host_colors_read(texture, el->gpu, "desc.texture", desc->texture, 0));
    desc->width = desc->width ? desc->width : texture->width;
    desc->height = desc->height ? desc->height : texture->height;
    if (desc->width != texture->width || desc->height != texture->height)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "desc.width and desc.height are %d x %d, but desc.texture is %d x %d",
                          desc->width, desc->height, texture->width, texture->height);
    return ELEM_OK;
}

/* Checks a desc and fills in its defaults. */
static elem_result elem__terrain_settle(elem_context *el, elem_terrain_desc *desc,
                                        elem__host_texture *texture) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_terrain_desc, origin, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_terrain_desc, extent, ELEM__TINY, ELEM__FAR),
        ELEM__FIELD(elem_terrain_desc, scale, -ELEM__FAR, ELEM__FAR),
        ELEM__PARAM(elem_terrain_desc, shape, INTEGER, 0, ELEM_TERRAIN_DUNES, 0)};
    int sources = !!desc->heights + !!desc->samples + !!desc->texture;
    double meters = el->axes.meters;
    if (sources > 1)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "give only one of desc.heights, desc.samples and desc.texture");
    if (desc->texture)
        ELEM__TRY(elem__terrain_size_from_texture(el, desc, texture));
    if (!sources) {
        desc->width = desc->width ? desc->width : 512;
        desc->height = desc->height ? desc->height : 512;
    }
    ELEM__TRY(elem__terrain_check_side(&el->env, "desc.width", desc->width));
    ELEM__TRY(elem__terrain_check_side(&el->env, "desc.height", desc->height));
    for (int i = 0; i < 2 && !sources; i++)
        if (desc->extent[i] == 0)
            desc->extent[i] = (float)(8 / meters * (i ? desc->height : desc->width));
    ELEM__TRY(elem__check_fields(&el->env, "desc", ELEM__ALONE, desc, ELEM__TABLE(fields)));
    ELEM__TRY(elem__check_number(&el->env, "desc.relief", desc->relief, 0,
                                 ELEM__TERRAIN_HIGHEST / meters));
    ELEM__TRY(elem__check_number(&el->env, "desc.extent[0] over desc.width, in metres",
                                 desc->extent[0] * meters / desc->width, 1e-3, 1e5));
    ELEM__TRY(elem__check_number(&el->env, "desc.extent[1] over desc.height, in metres",
                                 desc->extent[1] * meters / desc->height, 1e-3, 1e5));
    desc->scale = desc->scale != 0 ? desc->scale : 1;
    return ELEM_OK;
}

static elem_result elem__terrain_copy_in(elem_terrain *terrain, const elem_terrain_desc *desc,
                                         const elem__host_texture *texture) {
    elem_context *el = terrain->effect.el;
    float *heights = terrain->land.heights;
    int count = desc->width * desc->height;
    if (desc->texture)
        elem__texture_level_read(el->gpu, desc->texture, texture->level,
                                 elem__land_whole(&terrain->land), 1, heights);
    for (int i = 0; i < count; i++)
        heights[i] = desc->heights   ? desc->heights[i]
                     : desc->samples ? (float)desc->samples[i] * desc->scale
                                     : heights[i] * desc->scale;
    ELEM__TRY(elem__terrain_check_heights(el,
                                          desc->heights   ? "desc.heights"
                                          : desc->samples ? "desc.scale times desc.samples"
                                                          : "desc.scale times desc.texture",
                                          heights, desc->width, desc->height));
    for (int i = 0; i < count; i++)
        heights[i] = (float)(heights[i] * el->axes.meters);
    return ELEM_OK;
}

static elem_result elem__terrain_generate(elem_terrain *terrain, const elem_terrain_desc *desc) {
    /* The usual relief, as a share of the shorter side and at most; and the length of the largest
     * landforms over the relief, which sets how steep they are. */
    static const struct {
        double share, most, length;
    } shapes[] = {{0.16, 1600, 3.0}, {0.05, 250, 7}, {0.11, 1000, 3.6}, {0.03, 60, 5}};
    elem_context *el = terrain->effect.el;
    elem__land *land = &terrain->land;
    double meters = el->axes.meters, side = fmin(desc->extent[0], desc->extent[1]) * meters;
    double relief = desc->relief > 0
                        ? desc->relief * meters
                        : fmin(shapes[desc->shape].share * side, shapes[desc->shape].most);
    struct elem_gpu_terrain_shape gpu = {{0, 0}, (int)desc->shape, desc->seed};
    for (int i = 0; i < 2; i++)
        gpu.waves[i] =
            (float)fmin(desc->extent[i] * meters / fmin(relief * shapes[desc->shape].length, side),
                        land->size[i] / 4.0);
    elem__program program = {0, 0};
    ELEM__TRY(
        elem__compute_make(&terrain->effect.owner, &program, "effects/terrain/shape.comp", NULL));
    elem__use(el, &program);
    ELEM__TRY(el->gpu->late_failure);
    elem__bind_image(el->gpu, 0, &land->texture, 0);
    elem__terrain_dispatch(terrain, &gpu, sizeof gpu, land->size);
    elem__land_changed(land, elem__land_whole(land));
    elem__land_await(land);
    double zero = desc->shape == ELEM_TERRAIN_ISLAND ? 0 : land->low;
    double scale = relief / fmax(land->high - zero, 0.05);
    for (int i = 0; i < land->size[0] * land->size[1]; i++)
        land->heights[i] = (float)((land->heights[i] - zero) * scale);
    if (desc->shape >= ELEM_TERRAIN_ISLAND)
        terrain->beach = desc->shape == ELEM_TERRAIN_DUNES ? ELEM__FAR : 1 + 0.006 * relief;
    return ELEM_OK;
}

/* The height below which a twentieth of the land lies, so that one pit does not set it. */
static double elem__terrain_valley_floor(const elem__land *land) {
    enum { BINS = 1024 };
    int counts[BINS + 1] = {0}, count = land->size[0] * land->size[1], bin = 0;
    double width = fmax((double)land->high - land->low, 1e-6) / (double)BINS;
    for (int i = 0; i < count; i++)
        counts[(int)(((double)land->heights[i] - land->low) / width)]++;
    for (int below = counts[0]; below < count / 20;)
        below += counts[++bin];
    return land->low + bin * width;
}

ELEM__PRIVATE elem_result elem__terrain_load(elem_terrain *terrain,
                                             const elem_terrain_desc *given) {
    elem_context *el = terrain->effect.el;
    elem__land *land = &terrain->land;
    elem_terrain_desc desc = *given;
    elem__host_texture texture;
    memset(&texture, 0, sizeof texture);
    ELEM__TRY(elem__terrain_settle(el, &desc, &texture));
    int generated = !desc.heights && !desc.samples && !desc.texture;
    land->size[0] = desc.width;
    land->size[1] = desc.height;
    land->corner = elem__point_in(&el->axes, elem__load(desc.origin));
    for (int i = 0; i < 2; i++)
        land->cell[i] = desc.extent[i] * el->axes.meters / land->size[i];
    terrain->beach = -ELEM__FAR;
    ELEM__TRY(elem__land_init(land));
    ELEM__TRY(generated ? elem__terrain_generate(terrain, &desc)
                        : elem__terrain_copy_in(terrain, &desc, &texture));
    elem__land_write(land, elem__land_whole(land), land->heights);
    int at_sea = generated && desc.shape == ELEM_TERRAIN_ISLAND;
    land->level = land->corner.y + (at_sea ? 0 : elem__terrain_valley_floor(land));
    return ELEM_OK;
}
