/* Chooses how far apart a view's rays are, and lists each tile's bodies from near to far. */
#include "effects/fire/internal.h"

/* Tiles share their last rays with the next, if there are pixels between rays to fill. */
ELEM__PRIVATE int elem__fire_tile_pixels(int scale) {
    return scale == 1 ? ELEM_GPU_FIRE_TILE : (ELEM_GPU_FIRE_TILE - 1) * scale;
}

/* The finest at which the work stays within the quality's. A ray ends in the first few bodies, so
 * deep heaps of them count for little, and each ray also costs its memory. */
static void elem__fire_choose_scale(elem_fire *fire) {
    elem__fire_view *view = &fire->view;
    const int *viewport = fire->effect.el->target.viewport;
    double screen = (double)viewport[2] * viewport[3];
    double work =
        fmin(view->work, 5 * screen + 0.05 * view->work) + 1.5 * fmin(view->covered, screen);
    view->scale = (int)elem__clamp(ceil(sqrt(work / fire->effort.work)), 1, 12) - 1;
    do { /* a dispatch has at most 65,535 layers */
        int side = elem__fire_tile_pixels(++view->scale);
        view->columns = elem__groups(viewport[2], side);
        view->rows = elem__groups(viewport[3], side);
    } while ((double)view->columns * view->rows > 65535);
}

/* Turns each body's pixels into tiles, and counts each tile's bodies. Returns their sum. */
static size_t elem__fire_count_tiles(elem__fire_view *view, uint32_t *counts) {
    int side = elem__fire_tile_pixels(view->scale);
    size_t entries = 0;
    for (size_t i = 0; i < view->body_count; i++) {
        elem__fire_rect *rect = &view->rects[i];
        for (int axis = 0; axis < 2; axis++) { /* a shared ray is the last of the tile before */
            rect->low[axis] = (rect->low[axis] - (view->scale > 1)) / side;
            rect->high[axis] /= side;
        }
        for (int y = rect->low[1]; y <= rect->high[1]; y++)
            for (int x = rect->low[0]; x <= rect->high[0]; x++, entries++)
                counts[y * view->columns + x]++;
    }
    return entries;
}

ELEM__PRIVATE elem_result elem__fire_list_tiles(elem_fire *fire) {
    elem__fire_view *view = &fire->view;
    elem__pool *pool = &fire->effect.owner.memory;
    elem__fire_choose_scale(fire);
    size_t tiles = (size_t)view->columns * (size_t)view->rows,
           first_slot = view->batch_count + tiles;
    ELEM__TRY(ELEM__RESERVE(pool, view->places, view->place_room, 2 * view->body_count, 0));
    ELEM__TRY(ELEM__RESERVE(pool, view->words, view->word_room, first_slot, view->batch_count));
    memset(view->words + view->batch_count, 0, tiles * sizeof *view->words);
    size_t entries = elem__fire_count_tiles(view, view->words + view->batch_count), used = 0;
    for (size_t tile = 0; tile < tiles; tile++)
        used += view->words[view->batch_count + tile] > 0;
    size_t next = first_slot + 3 * used;
    view->word_count = next + entries;
    ELEM__TRY(ELEM__RESERVE(pool, view->words, view->word_room, view->word_count, first_slot));

    uint32_t *words = view->words, *grid = words + view->batch_count, *slot = words + first_slot;
    view->slots = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        if (grid[tile] == 0)
            continue;
        slot[0] = (uint32_t)tile;
        slot[1] = slot[2] = (uint32_t)next;
        slot += 3;
        next += grid[tile];
        grid[tile] = (uint32_t)++view->slots;
    }
    for (size_t i = 0; i < view->body_count; i++)
        view->places[i] = elem__fire_place_of(i, view->bodies[i].key);
    elem__fire_sort(view->places, view->body_count);
    for (size_t i = 0; i < view->body_count; i++) {
        uint32_t body = view->places[i].index;
        elem__fire_rect rect = view->rects[body];
        for (int y = rect.low[1]; y <= rect.high[1]; y++)
            for (int x = rect.low[0]; x <= rect.high[0]; x++)
                words[words[first_slot + 3 * (size_t)grid[y * view->columns + x] - 1]++] = body;
    }
    return ELEM_OK;
}
