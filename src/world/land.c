/* The terrain's heights, and the copy of them that the CPU asks. */
#include "world/land.h"

ELEM__PRIVATE elem_result elem__land_init(elem__land *land) {
    elem__owner *owner = &land->effect->owner;
    for (int i = 0; i < 2; i++)
        land->tile_count[i] = elem__groups(land->size[i], ELEM__LAND_TILE);
    land->id = elem__unique(land->effect->el);
    land->heights =
        (float *)elem__alloc(owner, (size_t)land->size[0] * (size_t)land->size[1], sizeof(float));
    if (!land->heights)
        return ELEM_ERROR_MEMORY;
    land->tiles = (float(*)[2])elem__alloc(
        owner, (size_t)land->tile_count[0] * (size_t)land->tile_count[1], sizeof *land->tiles);
    if (!land->tiles)
        return ELEM_ERROR_MEMORY;
    return elem__texture_make(owner, &land->texture,
                              elem__texture_defaults("terrain heights", ELEM__GL_TEXTURE_2D,
                                                     ELEM__GL_R32F, land->size[0], land->size[1],
                                                     1));
}

ELEM__PRIVATE elem__region elem__land_whole(const elem__land *land) {
    elem__region whole = {0, 0, land->size[0], land->size[1]};
    return whole;
}

static int elem__land_least(int a, int b) {
    return a < b ? a : b;
}

static int elem__land_most(int a, int b) {
    return a > b ? a : b;
}

ELEM__PRIVATE void elem__land_changed(elem__land *land, elem__region cells) {
    elem__region *all = &land->touched;
    if (all->width == 0)
        *all = cells;
    int right = elem__land_most(all->x + all->width, cells.x + cells.width);
    int bottom = elem__land_most(all->y + all->height, cells.y + cells.height);
    all->x = elem__land_least(all->x, cells.x);
    all->y = elem__land_least(all->y, cells.y);
    all->width = right - all->x;
    all->height = bottom - all->y;
    for (int band = cells.y / ELEM__LAND_BAND; band * ELEM__LAND_BAND < cells.y + cells.height;
         band++)
        land->stale |= (uint64_t)1 << band;
    land->version++;
    elem__changed(land->effect->el);
}

static void elem__land_measure_tile(elem__land *land, int tile_x, int tile_y) {
    int left = elem__land_most(tile_x * ELEM__LAND_TILE - 1, 0);
    int top = elem__land_most(tile_y * ELEM__LAND_TILE - 1, 0);
    int right = elem__land_least((tile_x + 1) * ELEM__LAND_TILE + 1, land->size[0]);
    int bottom = elem__land_least((tile_y + 1) * ELEM__LAND_TILE + 1, land->size[1]);
    float low = land->heights[top * land->size[0] + left], high = low;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            float height = land->heights[y * land->size[0] + x];
            low = height < low ? height : low;
            high = height > high ? height : high;
        }
    float *tile = land->tiles[tile_y * land->tile_count[0] + tile_x];
    tile[0] = low;
    tile[1] = high;
}

static void elem__land_measure_tiles(elem__land *land, elem__region cells) {
    int right =
        elem__land_least((cells.x + cells.width) / ELEM__LAND_TILE + 1, land->tile_count[0]);
    int bottom =
        elem__land_least((cells.y + cells.height) / ELEM__LAND_TILE + 1, land->tile_count[1]);
    for (int y = (cells.y - 1) / ELEM__LAND_TILE; y < bottom; y++)
        for (int x = (cells.x - 1) / ELEM__LAND_TILE; x < right; x++)
            elem__land_measure_tile(land, x, y);
    land->low = land->tiles[0][0];
    land->high = land->tiles[0][1];
    for (int i = 1; i < land->tile_count[0] * land->tile_count[1]; i++) {
        land->low = fminf(land->low, land->tiles[i][0]);
        land->high = fmaxf(land->high, land->tiles[i][1]);
    }
}

/* What is on its way is older than what was just written, and is dropped. */
ELEM__PRIVATE void elem__land_measure(elem__land *land, elem__region cells) {
    for (int band = cells.y / ELEM__LAND_BAND; band * ELEM__LAND_BAND < cells.y + cells.height;
         band++) {
        land->stale |= land->coming & (uint64_t)1 << band;
        land->coming &= ~((uint64_t)1 << band);
    }
    elem__land_measure_tiles(land, cells);
}

ELEM__PRIVATE void elem__land_write(elem__land *land, elem__region cells, const float *heights) {
    uint64_t stale = land->stale;
    elem__texture_upload_region(land->effect->el->gpu, &land->texture, cells, ELEM__GL_RED,
                                ELEM__GL_FLOAT, heights);
    for (ptrdiff_t y = 0; y < cells.height; y++)
        memmove(land->heights + (cells.y + y) * land->size[0] + cells.x, heights + y * cells.width,
                (size_t)cells.width * sizeof(float));
    elem__land_changed(land, cells);
    land->stale = stale;
    elem__land_measure(land, cells);
}

static elem__region elem__land_bands(const elem__land *land, int first, int count) {
    elem__region rows = {0, first * ELEM__LAND_BAND, land->size[0], 0};
    rows.height = elem__land_least(count * ELEM__LAND_BAND, land->size[1] - rows.y);
    return rows;
}

static void elem__land_receive(elem__land *land) {
    size_t row = (size_t)land->size[0] * sizeof(float);
    for (int band = land->first_coming; band < 64; band++) {
        if (!(land->coming >> band & 1))
            continue;
        elem__region rows = elem__land_bands(land, band, 1);
        elem__readback_get(land->effect->el->gpu, &land->readback,
                           (size_t)(band - land->first_coming) * ELEM__LAND_BAND * row,
                           (size_t)rows.height * row,
                           land->heights + (ptrdiff_t)rows.y * rows.width);
        elem__land_measure_tiles(land, rows);
    }
    land->coming = 0;
    elem__readback_cancel(land->effect->el->gpu, &land->readback);
}

/* Stale bands take turns, a megabyte at a time. */
ELEM__PRIVATE elem_result elem__land_poll(elem__land *land) {
    if (elem__readback_ready(land->effect->el->gpu, &land->readback))
        elem__land_receive(land);
    if (land->readback.fence || !land->stale)
        return ELEM_OK;
    int first = land->next_band, count = 0, most = (1 << 18) / (land->size[0] * ELEM__LAND_BAND);
    uint64_t bands = 0;
    while (!(land->stale >> first & 1))
        first = (first + 1) % 64;
    for (; count < most && first + count < 64 && land->stale >> (first + count) & 1; count++)
        bands |= (uint64_t)1 << (first + count);
    ELEM__TRY(elem__readback_texture(&land->effect->owner, &land->readback, &land->texture,
                                     elem__land_bands(land, first, count), 1));
    land->stale &= ~bands;
    land->coming = bands;
    land->first_coming = first;
    land->next_band = (first + count) % 64;
    return ELEM_OK;
}

ELEM__PRIVATE void elem__land_await(elem__land *land) {
    elem__device *gpu = land->effect->el->gpu;
    if (!(land->stale | land->coming))
        return;
    elem__readback_cancel(gpu, &land->readback);
    elem__texture_read(gpu, &land->texture, elem__land_whole(land), 1, land->heights);
    land->stale = land->coming = 0;
    elem__land_measure_tiles(land, elem__land_whole(land));
}

ELEM__INNER double elem__land_height(const elem__land *land, double x, double z) {
    x = elem__clamp(x, 0, land->size[0] - 1);
    z = elem__clamp(z, 0, land->size[1] - 1);
    int left = elem__land_least((int)x, land->size[0] - 2);
    int top = elem__land_least((int)z, land->size[1] - 2);
    const float *north = land->heights + (ptrdiff_t)top * land->size[0] + left;
    const float *south = north + land->size[0];
    return elem__mix(elem__mix(north[0], north[1], x - left),
                     elem__mix(south[0], south[1], x - left), z - top);
}

ELEM__PRIVATE double elem__ground_at(const elem_context *el, elem__vec p, double own) {
    const elem__land *land = el->land;
    if (land && land->effect->enabled) {
        double x = (p.x - land->corner.x) / land->cell[0];
        double z = (p.z - land->corner.z) / land->cell[1];
        if (x >= 0 && z >= 0 && x <= land->size[0] && z <= land->size[1])
            return land->corner.y + elem__land_height(land, x - 0.5, z - 0.5);
    }
    return elem__ground_level(el, own);
}
