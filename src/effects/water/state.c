/* Reads and sets the water on the grid.
 *
 * A saved state is little-endian 32-bit words: the header below, the state texture, and then each
 * cell's foam and recent depth. */
#include "effects/water/internal.h"

enum { ELEM__WATER_MAGIC = 0x31545745 /* "EWT1" */, ELEM__WATER_HEADER = 4 /* words */ };
#define ELEM__WATER_DEEPEST 1e5 /* metres */

static size_t elem__water_cells(const elem_water *water, int rim) {
    return (size_t)(water->grid.size[0] + rim) * (size_t)(water->grid.size[1] + rim);
}

/* Where a cell starts among the state's floats. */
static size_t elem__water_texel(const elem_water *water, size_t cell) {
    size_t width = (size_t)water->grid.size[0];
    return 4 * (cell + cell / width + width + 2);
}

/* Room for any of the textures, four floats a texel. */
static float *elem__water_texels(elem_water *water) {
    return (float *)elem__alloc(&water->effect.owner, elem__water_cells(water, 1),
                                4 * sizeof(float));
}

static void elem__water_download(elem_water *water, const elem__texture *texture, int floats,
                                 float *to) {
    elem__region whole = {0, 0, texture->desc.width, texture->desc.height};
    elem__texture_read(water->effect.el->gpu, texture, whole, floats, to);
}

static void elem__water_upload(elem_water *water, const elem__texture *texture, const float *from) {
    elem__await_draws(water->effect.el->gpu);
    elem__texture_upload(water->effect.el->gpu, texture, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, from);
}

/* Makes this the state, on the CPU too, and frees it. */
static elem_result elem__water_adopt(elem_water *water, float *state) {
    elem__land *land = water->effect.el->land;
    size_t row = 4 * ((size_t)land->size[0] + 1);
    elem__land_await(land);
    for (size_t i = 0; i < elem__water_cells(water, 0); i++) {
        const float *own = state + elem__water_texel(water, i), *north = own - row;
        elem__water_cell cell = {land->heights[i], own[0], (own[1] + own[-3]) / 2,
                                 (own[2] + north[2]) / 2};
        water->grid.copy.cells[i] = cell;
    }
    elem__water_upload(water, &water->grid.state[0], state);
    elem__free(&water->effect.owner, state);
    elem__water_settle(water);
    elem__water_copy_is_exact(water);
    elem__changed(water->effect.el);
    return ELEM_OK;
}

/* Forgets the foam and the wet marks. */
static void elem__water_forget(elem_water *water) {
    const elem__gl *gl = &water->effect.el->gpu->gl;
    gl->ClearTexImage(water->grid.surface.name, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, NULL);
    gl->ClearTexImage(water->grid.currents[0].name, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, NULL);
}

static elem_result elem__water_set_depths(elem_water *water, const float *depths) {
    elem_context *el = water->effect.el;
    size_t count = elem__water_cells(water, 0), width = (size_t)water->grid.size[0];
    ELEM__TRY(elem__water_check_land(water));
    ELEM__TRY(elem__check_array(&el->env, "depths", depths, count, count));
    for (size_t i = 0; i < count; i++)
        if (!elem__finite(depths[i]) || depths[i] < 0 ||
            depths[i] * el->axes.meters > ELEM__WATER_DEEPEST)
            return ELEM__FAIL(
                &el->env, ELEM_ERROR_ARGUMENT,
                "depths[%d], in column %d of row %d, is %s%g; it must be from 0 to %g", (int)i,
                (int)(i % width), (int)(i / width),
                elem__finite(depths[i]) ? "" : "not finite: ", depths[i],
                ELEM__WATER_DEEPEST / el->axes.meters);
    float *state = elem__water_texels(water);
    if (!state)
        return ELEM_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        state[elem__water_texel(water, i)] = (float)(depths[i] * el->axes.meters);
    elem__water_forget(water);
    return elem__water_adopt(water, state);
}

static elem_result elem__water_raise(elem_water *water, double level, int keeps) {
    elem__land *land = water->effect.el->land;
    ELEM__TRY(elem__water_check_land(water));
    float *state = elem__water_texels(water), above_datum = (float)(level - land->corner.y);
    if (!state)
        return ELEM_ERROR_MEMORY;
    if (keeps)
        elem__water_download(water, &water->grid.state[0], 4, state);
    else
        elem__water_forget(water);
    elem__land_await(land);
    for (size_t i = 0; i < elem__water_cells(water, 0); i++) {
        float *depth = state + elem__water_texel(water, i);
        *depth = (float)elem__clamp(above_datum - land->heights[i], *depth, ELEM__WATER_DEEPEST);
    }
    return elem__water_adopt(water, state);
}

ELEM__PRIVATE elem_result elem__water_flood(elem_water *water, double level) {
    return elem__water_raise(water, level, 1);
}

static elem_result elem__water_fill(elem_water *water, float level) {
    elem_context *el = water->effect.el;
    ELEM__TRY(elem__check_number(&el->env, "level", level, -ELEM__FAR, ELEM__FAR));
    return elem__water_raise(water, el->axes.origin.y + level * el->axes.meters, 0);
}

/* One float a cell is the depths, and two the currents. */
static elem_result elem__water_read(elem_water *water, float *to, int floats) {
    elem_context *el = water->effect.el;
    const elem__water_grid *grid = &water->grid;
    size_t count = elem__water_cells(water, 0);
    elem__region cells = {floats == 1, floats == 1, grid->size[0], grid->size[1]};
    ELEM__TRY(elem__water_check_grid(water));
    ELEM__TRY(elem__check_array(&el->env, floats == 1 ? "depths" : "currents", to, count, count));
    elem__texture_read(el->gpu, floats == 1 ? grid->state : grid->currents, cells, floats, to);
    for (size_t i = 0; i < count * (size_t)floats; i++)
        to[i] = (float)(to[i] / el->axes.meters);
    return ELEM_OK;
}

ELEM_API size_t elem_water_state_size(const elem_water *water) {
    if (!water || !water->grid.size[0])
        return 0;
    return 4 *
           (ELEM__WATER_HEADER + 4 * elem__water_cells(water, 1) + 2 * elem__water_cells(water, 0));
}

/* Where a cell's foam, or else its recent depth, lies in a saved state. */
static size_t elem__water_mark_offset(const elem_water *water, size_t cell, int mark) {
    return 4 * (ELEM__WATER_HEADER + 4 * elem__water_cells(water, 1) + 2 * cell + (size_t)mark);
}

static elem_result elem__water_save(elem_water *water, unsigned char *bytes, size_t size) {
    elem__env *env = &water->effect.el->env;
    const elem__water_grid *grid = &water->grid;
    const int32_t header[ELEM__WATER_HEADER] = {ELEM__WATER_MAGIC, grid->size[0], grid->size[1], 0};
    ELEM__TRY(elem__water_check_grid(water));
    ELEM__TRY(elem__check_array(env, "bytes", bytes, 1, 1));
    if (size < elem_water_state_size(water))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "size is %.0f, and the state takes %.0f bytes",
                          (double)size, (double)elem_water_state_size(water));
    float *texels = elem__water_texels(water);
    if (!texels)
        return ELEM_ERROR_MEMORY;
    memcpy(bytes, header, sizeof header);
    elem__water_download(water, &grid->state[0], 4, texels);
    memcpy(bytes + sizeof header, texels, 16 * elem__water_cells(water, 1));
    for (int mark = 0; mark < 2; mark++) {
        elem__water_download(water, mark ? &grid->surface : &grid->currents[0], 4, texels);
        for (size_t i = 0; i < elem__water_cells(water, 0); i++)
            memcpy(bytes + elem__water_mark_offset(water, i, mark), &texels[4 * i + 2], 4);
    }
    elem__free(&water->effect.owner, texels);
    return ELEM_OK;
}

static elem_result elem__water_check_saved(elem_water *water, const unsigned char *bytes,
                                           size_t size) {
    elem__env *env = &water->effect.el->env;
    const int *own = water->grid.size;
    int32_t header[ELEM__WATER_HEADER] = {0, 0, 0, 0};
    ELEM__TRY(elem__check_array(env, "bytes", bytes, 1, 1));
    if (size >= sizeof header)
        memcpy(header, bytes, sizeof header);
    if (header[0] != ELEM__WATER_MAGIC)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "these bytes are not from elem_water_save");
    if (header[1] != own[0] || header[2] != own[1])
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "the saved water's size is %d x %d, and this terrain's %d x %d",
                          (int)header[1], (int)header[2], own[0], own[1]);
    if (size < elem_water_state_size(water))
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT,
                          "the saved water is cut short: its size is %.0f of %.0f bytes",
                          (double)size, (double)elem_water_state_size(water));
    for (size_t at = sizeof header; at < elem_water_state_size(water); at += 4) {
        float value;
        int is_signed = at % 16 != 0 && at < elem__water_mark_offset(water, 0, 0);
        memcpy(&value, bytes + at, sizeof value);
        if (!elem__finite(value) || fabs(value) > 1e9 || (value < 0 && !is_signed))
            return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "the saved water is corrupt at byte %.0f",
                              (double)at);
    }
    return ELEM_OK;
}

static elem_result elem__water_load(elem_water *water, const unsigned char *bytes, size_t size) {
    ELEM__TRY(elem__water_check_land(water));
    ELEM__TRY(elem__water_check_saved(water, bytes, size));
    float *texels = elem__water_texels(water);
    if (!texels)
        return ELEM_ERROR_MEMORY;
    for (int mark = 0; mark < 2; mark++) {
        for (size_t i = 0; i < elem__water_cells(water, 0); i++)
            memcpy(&texels[4 * i + 2], bytes + elem__water_mark_offset(water, i, mark), 4);
        elem__water_upload(water, mark ? &water->grid.surface : &water->grid.currents[0], texels);
    }
    memcpy(texels, bytes + (size_t)4 * ELEM__WATER_HEADER, 16 * elem__water_cells(water, 1));
    return elem__water_adopt(water, texels);
}

ELEM_API elem_result elem_water_set_depths(elem_water *water, const float *depths) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_set_depths(water, depths));
}

ELEM_API elem_result elem_water_fill(elem_water *water, float level) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_fill(water, level));
}

ELEM_API elem_result elem_water_read(elem_water *water, float *depths) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_read(water, depths, 1));
}

ELEM_API elem_result elem_water_read_currents(elem_water *water, float *currents) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_read(water, currents, 2));
}

ELEM_API elem_result elem_water_save(elem_water *water, void *bytes, size_t size) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_save(water, (unsigned char *)bytes, size));
}

ELEM_API elem_result elem_water_load(elem_water *water, const void *bytes, size_t size) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el,
                       elem__water_load(water, (const unsigned char *)bytes, size));
}
