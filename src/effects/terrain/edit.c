/* Reading, writing and brushing the heights. */
#include "effects/terrain/internal.h"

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

static elem_result elem__terrain_write(elem_terrain *terrain, elem__region cells,
                                       const float *heights) {
    elem_context *el = terrain->effect.el;
    elem__land *land = &terrain->land;
    if (!heights)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "heights is NULL");
    if (cells.x < 0 || cells.y < 0 || cells.width < 1 || cells.height < 1 ||
        cells.width > land->size[0] - cells.x || cells.height > land->size[1] - cells.y)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "%d x %d cells at column %d, row %d do not fit the terrain's %d x %d",
                          cells.width, cells.height, cells.x, cells.y, land->size[0],
                          land->size[1]);
    ELEM__TRY(elem__terrain_check_heights(el, "heights", heights, cells.width, cells.height));
    if (el->axes.meters == 1) {
        elem__land_write(land, cells, heights);
        return ELEM_OK;
    }
    int count = cells.width * cells.height;
    float *meters = (float *)elem__alloc(&terrain->effect.owner, (size_t)count, sizeof(float));
    if (!meters)
        return ELEM_ERROR_MEMORY;
    for (int i = 0; i < count; i++)
        meters[i] = (float)(heights[i] * el->axes.meters);
    elem__land_write(land, cells, meters);
    elem__free(&terrain->effect.owner, meters);
    return ELEM_OK;
}

ELEM_API elem_result elem_terrain_write(elem_terrain *terrain, int column, int row, int width,
                                        int height, const float *heights) {
    ELEM__REQUIRE(terrain);
    elem__region cells = {column, row, width, height};
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_write(terrain, cells, heights));
}

/* The GPU's heights may be ahead of the CPU's, so a brush works on each. */
static void elem__terrain_brush_copy(elem__land *land, const struct elem_gpu_terrain_brush *brush) {
    for (int y = 0; y < brush->count[1]; y++)
        for (int x = 0; x < brush->count[0]; x++) {
            float *height =
                &land->heights[(brush->first[1] + y) * land->size[0] + brush->first[0] + x];
            double radii = hypot(((double)x - brush->center[0]) * brush->radii_per_cell[0],
                                 ((double)y - brush->center[1]) * brush->radii_per_cell[1]);
            if (radii < 1)
                *height = (float)elem__mix(*height * brush->keep + brush->add, *height,
                                           elem__smoothstep(brush->core, 1, radii));
        }
}

/* `sign` is 1 to raise, -1 to dig and 0 to flatten. */
static elem_result elem__terrain_brush(elem_terrain *terrain, const float *center, float radius,
                                       int sign, float amount) {
    elem_context *el = terrain->effect.el;
    elem__land *land = &terrain->land;
    double meters = el->axes.meters, most = ELEM__TERRAIN_HIGHEST / meters;
    ELEM__TRY(elem__terrain_check_point(&el->env, "center", center));
    ELEM__TRY(elem__check_number(&el->env, "radius", radius, ELEM__TINY, ELEM__FAR));
    ELEM__TRY(elem__check_number(&el->env, sign > 0 ? "height" : "depth", amount, -most, most));
    elem__vec p = elem__sub(elem__point_in(&el->axes, elem__load(center)), land->corner);
    if (!sign)
        ELEM__TRY(elem__check_number(&el->env, "center's height", p.y / meters, -most, most));
    struct elem_gpu_terrain_brush brush;
    memset(&brush, 0, sizeof brush);
    brush.keep = sign ? 1.0f : 0.0f;
    brush.add = (float)(sign ? sign * (double)amount * meters : p.y);
    brush.core = sign ? 0.0f : 0.5f;
    for (int i = 0; i < 2; i++) {
        double at = (i ? p.z : p.x) / land->cell[i] - 0.5, cells = radius * meters / land->cell[i];
        brush.first[i] = (int)elem__clamp(ceil(at - cells), 0, land->size[i]);
        brush.count[i] = (int)elem__clamp(floor(at + cells) + 1, 0, land->size[i]) - brush.first[i];
        brush.center[i] = (float)(at - brush.first[i]);
        brush.radii_per_cell[i] = (float)(1 / cells);
        if (brush.count[i] <= 0)
            return ELEM_OK;
    }
    elem__use(el, &terrain->brush);
    ELEM__TRY(el->gpu->late_failure);
    elem__bind_image(el->gpu, 0, &land->texture, 0);
    elem__terrain_dispatch(terrain, &brush, sizeof brush, brush.count);
    elem__terrain_brush_copy(land, &brush);
    elem__region cells = {brush.first[0], brush.first[1], brush.count[0], brush.count[1]};
    elem__land_changed(land, cells);
    elem__land_measure(land, cells);
    return ELEM_OK;
}

ELEM_API elem_result elem_terrain_raise(elem_terrain *terrain, const float center[3], float radius,
                                        float height) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_brush(terrain, center, radius, 1, height));
}

ELEM_API elem_result elem_terrain_dig(elem_terrain *terrain, const float center[3], float radius,
                                      float depth) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_brush(terrain, center, radius, -1, depth));
}

ELEM_API elem_result elem_terrain_flatten(elem_terrain *terrain, const float center[3],
                                          float radius) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_brush(terrain, center, radius, 0, 0));
}
