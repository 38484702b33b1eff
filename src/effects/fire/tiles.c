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

static int elem__fire_class_of(const elem_fire *fire, const struct elem_gpu_fire_body *body) {
    if (body->kind != ELEM_GPU_FIRE_WISP)
        return body->kind == ELEM_GPU_FIRE_FLAME ? ELEM_GPU_FIRE_FLAMES : ELEM_GPU_FIRE_MIXED;
    double rays =
        body->radius / (fire->view.scale * elem__fire_pixel(fire, elem__load(body->origin)));
    return rays > 32 ? ELEM_GPU_FIRE_COARSE : ELEM_GPU_FIRE_FLAMES;
}

/* Turns each body's pixels into tiles. Each tile gets its count of bodies, times 8, and a bit for
 * each of their classes. Returns the sum of the counts. */
static size_t elem__fire_count_tiles(elem_fire *fire, uint32_t *grid) {
    elem__fire_view *view = &fire->view;
    int side = elem__fire_tile_pixels(view->scale);
    size_t entries = 0;
    for (size_t i = 0; i < view->body_count; i++) {
        elem__fire_rect *rect = &view->rects[i];
        uint32_t bit = 1u << elem__fire_class_of(fire, &view->bodies[i]);
        for (int axis = 0; axis < 2; axis++) { /* a shared ray is the last of the tile before */
            rect->low[axis] = (rect->low[axis] - (view->scale > 1)) / side;
            rect->high[axis] /= side;
        }
        for (int y = rect->low[1]; y <= rect->high[1]; y++)
            for (int x = rect->low[0]; x <= rect->high[0]; x++, entries++)
                grid[y * view->columns + x] = (grid[y * view->columns + x] + 8) | bit;
    }
    return entries;
}

static int elem__fire_tile_class(uint32_t counted) {
    return counted & 1 << ELEM_GPU_FIRE_MIXED    ? ELEM_GPU_FIRE_MIXED
           : counted & 1 << ELEM_GPU_FIRE_FLAMES ? ELEM_GPU_FIRE_FLAMES
                                                 : ELEM_GPU_FIRE_COARSE;
}

static void elem__fire_count_slots(elem__fire_view *view, const uint32_t *grid, size_t tiles) {
    int *starts = view->class_starts;
    memset(starts, 0, sizeof view->class_starts);
    for (size_t tile = 0; tile < tiles; tile++)
        starts[elem__fire_tile_class(grid[tile]) + 1] += grid[tile] > 0;
    for (int i = 0; i < ELEM_GPU_FIRE_CLASSES; i++)
        starts[i + 1] += starts[i];
    view->slots = starts[ELEM_GPU_FIRE_CLASSES];
    size_t coarse = (size_t)starts[ELEM_GPU_FIRE_COARSE + 1];
    size_t fine = ((size_t)view->slots - coarse) * (view->scale > 1 ? 4 : 3);
    view->ray_words = 4 * coarse * ELEM_GPU_FIRE_COARSE_TILE * ELEM_GPU_FIRE_COARSE_TILE +
                      fine * ELEM_GPU_FIRE_TILE * ELEM_GPU_FIRE_TILE;
}

/* Gives each counted tile its slot, and the slots their bodies. */
static void elem__fire_fill_slots(elem__fire_view *view, size_t tiles) {
    uint32_t *words = view->words, *grid = words + view->batch_count, *slots = grid + tiles;
    uint32_t next = (uint32_t)(view->batch_count + tiles) + 3 * (uint32_t)view->slots;
    int taken[ELEM_GPU_FIRE_CLASSES];
    memcpy(taken, view->class_starts, sizeof taken);
    for (size_t tile = 0; tile < tiles; tile++) {
        if (grid[tile] == 0)
            continue;
        size_t slot = (size_t)taken[elem__fire_tile_class(grid[tile])]++;
        slots[3 * slot] = (uint32_t)tile;
        slots[3 * slot + 1] = slots[3 * slot + 2] = next;
        next += grid[tile] / 8;
        grid[tile] = (uint32_t)slot + 1;
    }
    for (size_t i = 0; i < view->body_count; i++)
        view->places[i] = elem__fire_place_of(i, view->bodies[i].key);
    elem__fire_sort(view->places, view->body_count);
    for (size_t i = 0; i < view->body_count; i++) {
        uint32_t body = view->places[i].index;
        uint32_t word = view->bodies[body].kind == ELEM_GPU_FIRE_WISP ? ~body : body;
        elem__fire_rect rect = view->rects[body];
        for (int y = rect.low[1]; y <= rect.high[1]; y++)
            for (int x = rect.low[0]; x <= rect.high[0]; x++)
                words[slots[3 * (size_t)grid[y * view->columns + x] - 1]++] = word;
    }
}

ELEM__PRIVATE elem_result elem__fire_list_tiles(elem_fire *fire) {
    elem__fire_view *view = &fire->view;
    elem__pool *pool = &fire->effect.owner.memory;
    elem__fire_choose_scale(fire);
    size_t tiles = (size_t)view->columns * (size_t)view->rows, counted = view->batch_count + tiles;
    ELEM__TRY(ELEM__RESERVE(pool, view->places, view->place_room, 2 * view->body_count, 0));
    ELEM__TRY(ELEM__RESERVE(pool, view->words, view->word_room, counted, view->batch_count));
    uint32_t *grid = view->words + view->batch_count;
    memset(grid, 0, tiles * sizeof *grid);
    size_t entries = elem__fire_count_tiles(fire, grid);
    elem__fire_count_slots(view, grid, tiles);
    view->word_count = counted + 3 * (size_t)view->slots + entries;
    ELEM__TRY(ELEM__RESERVE(pool, view->words, view->word_room, view->word_count, counted));
    elem__fire_fill_slots(view, tiles);
    return ELEM_OK;
}
