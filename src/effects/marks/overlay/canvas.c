/* Sorts marks into tiles and has the GPU stamp them. Only the tiles that a mark reaches are read or
 * written, in every mipmap level. */
#include "effects/marks/internal.h"

enum {
    ELEM__CANVAS_TILE_STEPS = ELEM_GPU_OVERLAY_TILE * ELEM_GPU_OVERLAY_STEPS,
    ELEM__CANVAS_HEAD_START = 64 /* records; see elem__canvas_rebuild */
};

/* Columns, then rows, of tiles; both ends count. */
typedef struct elem__canvas_range {
    int low[2], high[2];
} elem__canvas_range;

typedef enum elem__canvas_job {
    ELEM__CANVAS_LIST,    /* list the record's tiles as changed */
    ELEM__CANVAS_RESTAMP, /* stamp it into those that are listed */
    ELEM__CANVAS_STAMP,   /* list them and stamp it */
    ELEM__CANVAS_SAVE     /* the same, and save them first */
} elem__canvas_job;

ELEM__PRIVATE elem_result elem__canvas_init(elem__canvas *canvas, elem__effect *effect, int width,
                                            int height) {
    elem__owner *owner = &effect->owner;
    canvas->el = effect->el;
    canvas->columns = width / ELEM_GPU_OVERLAY_TILE;
    canvas->rows = height / ELEM_GPU_OVERLAY_TILE;
    elem__texture_desc desc =
        elem__texture_defaults("overlay", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16, width, height, 1);
    desc.levels = -1;
    ELEM__TRY(elem__texture_make(owner, &canvas->texture, desc));
    for (int level = 0; level < canvas->texture.desc.levels; level++)
        owner->gpu->gl.ClearTexImage(canvas->texture.name, level, ELEM__GL_RGBA,
                                     ELEM__GL_UNSIGNED_SHORT, NULL);
    size_t tiles = (size_t)canvas->columns * (size_t)canvas->rows;
    canvas->tiles = (elem__canvas_tile *)elem__alloc(owner, tiles, sizeof *canvas->tiles);
    if (canvas->tiles)
        canvas->changed = (uint32_t *)elem__alloc(owner, tiles, sizeof *canvas->changed);
    if (!canvas->changed)
        return ELEM_ERROR_MEMORY;
    ELEM__TRY(elem__undo_init(&canvas->undo, owner, tiles));
    return elem__batch_init(canvas, owner);
}

static int32_t elem__canvas_cross(const int16_t a[2], int32_t x, int32_t y) {
    return a[0] * y - a[1] * x;
}

ELEM__PRIVATE int32_t elem__record_area(const elem__record *record) {
    return elem__canvas_cross(record->across, record->up[0], record->up[1]);
}

/* Narrows a range to the record's bounding box. Returns 0 if nothing is left. */
static int elem__canvas_narrow(elem__canvas_range *range, const elem__record *record) {
    for (int i = 0; i < 2; i++) {
        int32_t reach = abs(record->across[i]) + abs(record->up[i]);
        int32_t low = (record->center[i] - reach) / ELEM__CANVAS_TILE_STEPS;
        int32_t high = (record->center[i] + reach) / ELEM__CANVAS_TILE_STEPS;
        range->low[i] = low > range->low[i] ? low : range->low[i];
        range->high[i] = high < range->high[i] ? high : range->high[i];
        if (record->center[i] + reach < 0 || range->low[i] > range->high[i])
            return 0;
    }
    return 1;
}

/* Whether a tile of that box meets the mark itself, which for a slanted line few do. */
static int elem__canvas_meets(const elem__record *record, int32_t area, int column, int row) {
    const int32_t half = ELEM__CANVAS_TILE_STEPS / 2;
    int32_t x = (2 * column + 1) * half - record->center[0];
    int32_t y = (2 * row + 1) * half - record->center[1];
    const int16_t *a = record->across, *b = record->up;
    return abs(elem__canvas_cross(a, x, y)) < area + (abs(a[0]) + abs(a[1])) * half &&
           abs(elem__canvas_cross(b, x, y)) < area + (abs(b[0]) + abs(b[1])) * half;
}

static void elem__canvas_cover(elem__canvas *canvas, const elem__record *records, size_t index,
                               elem__canvas_range range, elem__canvas_job job) {
    const elem__record *record = records + index;
    int32_t area = elem__record_area(record);
    int stamp = -1;
    for (int row = range.low[1]; row <= range.high[1] && area > 0; row++)
        for (int column = range.low[0]; column <= range.high[0]; column++) {
            uint32_t tile = (uint32_t)(row * canvas->columns + column);
            int listed = canvas->tiles[tile].changed;
            if ((job == ELEM__CANVAS_RESTAMP && !listed) ||
                !elem__canvas_meets(record, area, column, row))
                continue;
            canvas->tiles[tile].changed = 1;
            if (!listed)
                canvas->changed[canvas->changed_count++] = tile;
            if (job == ELEM__CANVAS_SAVE)
                elem__undo_save(canvas, tile, index);
            if (job != ELEM__CANVAS_LIST)
                elem__batch_stamp(canvas, tile, record, &stamp);
        }
}

static int elem__canvas_starts_tick(const elem__record *records, size_t index) {
    return index == 0 || records[index].tick != records[index - 1].tick;
}

static void elem__canvas_each(elem__canvas *canvas, const elem__record *records, size_t from,
                              size_t to, elem__canvas_range within, elem__canvas_job job) {
    for (size_t i = from; i < to; i++) {
        elem__canvas_range range = within;
        if (job == ELEM__CANVAS_SAVE && elem__canvas_starts_tick(records, i))
            canvas->undo.round++;
        if (elem__canvas_narrow(&range, records + i))
            elem__canvas_cover(canvas, records, i, range, job);
    }
}

static elem__canvas_range elem__canvas_whole(const elem__canvas *canvas) {
    elem__canvas_range range;
    range.low[0] = range.low[1] = 0;
    range.high[0] = canvas->columns - 1;
    range.high[1] = canvas->rows - 1;
    return range;
}

/* Tiles are saved only between ticks, so all of a tick goes or none. */
ELEM__PRIVATE void elem__canvas_retract(elem__canvas *canvas, const elem__record *records,
                                        size_t count) {
    if (count >= canvas->stamped)
        return;
    while (!elem__canvas_starts_tick(records, count))
        count--;
    elem__canvas_each(canvas, records, count, canvas->stamped, elem__canvas_whole(canvas),
                      ELEM__CANVAS_LIST);
    canvas->stamped = count;
}

static elem__canvas_range elem__canvas_wipe_listed(elem__canvas *canvas) {
    elem__canvas_range bounds;
    bounds.low[0] = canvas->columns;
    bounds.low[1] = canvas->rows;
    bounds.high[0] = bounds.high[1] = 0;
    for (size_t i = 0; i < canvas->changed_count; i++) {
        int tile = (int)canvas->changed[i];
        const int at[2] = {tile % canvas->columns, tile / canvas->columns};
        for (int k = 0; k < 2; k++) {
            bounds.low[k] = at[k] < bounds.low[k] ? at[k] : bounds.low[k];
            bounds.high[k] = at[k] > bounds.high[k] ? at[k] : bounds.high[k];
        }
        elem__batch_link(canvas, canvas->changed[i], ELEM_GPU_OVERLAY_WIPE, 0);
    }
    return bounds;
}

/* Beyond the undo ring's reach, the tiles of retracted marks are wiped and get their older marks
 * again. It goes back some ticks farther than it must, so that the next steps back are in reach. */
static void elem__canvas_rebuild(elem__canvas *canvas, const elem__record *records) {
    size_t start = canvas->stamped;
    start -= start < ELEM__CANVAS_HEAD_START ? start : (size_t)ELEM__CANVAS_HEAD_START;
    while (start < canvas->stamped && !elem__canvas_starts_tick(records, start))
        start++;
    elem__canvas_retract(canvas, records, start);
    elem__canvas_each(canvas, records, 0, start, elem__canvas_wipe_listed(canvas),
                      ELEM__CANVAS_RESTAMP);
    elem__undo_forget(&canvas->undo, start);
    canvas->undo.round++;
}

/* Of a great many records only the last save their tiles, as the ring would not keep the rest. */
static void elem__canvas_advance(elem__canvas *canvas, const elem__record *records, size_t count) {
    elem__canvas_range whole = elem__canvas_whole(canvas);
    size_t first = canvas->stamped;
    if (count - first > canvas->undo.capacity) {
        first = count - canvas->undo.capacity;
        elem__canvas_each(canvas, records, canvas->stamped, first, whole, ELEM__CANVAS_STAMP);
        elem__batch_submit(canvas);
        elem__undo_forget(&canvas->undo, first);
        canvas->undo.round++;
    }
    elem__canvas_each(canvas, records, first, count, whole, ELEM__CANVAS_SAVE);
    elem__batch_submit(canvas);
    canvas->stamped = count;
}

ELEM__PRIVATE void elem__canvas_show(elem__canvas *canvas, const elem__record *records,
                                     size_t count) {
    elem__canvas_retract(canvas, records, count);
    int beyond_reach = canvas->stamped < canvas->undo.reach;
    if (canvas->changed_count == 0 && canvas->stamped == count && !beyond_reach)
        return;
    elem__pass_push(canvas->el->gpu, "overlay stamp");
    if (beyond_reach)
        elem__canvas_rebuild(canvas, records);
    else if (canvas->changed_count > 0)
        elem__undo_back_to(canvas, canvas->stamped);
    elem__canvas_advance(canvas, records, count);
    while (canvas->changed_count > 0) {
        size_t part = (canvas->changed_count - 1) % ELEM_GPU_OVERLAY_LINKS + 1;
        const uint32_t *tiles = canvas->changed + (canvas->changed_count -= part);
        elem__batch_reduce(canvas, tiles, (int)part);
        for (size_t i = 0; i < part; i++)
            canvas->tiles[tiles[i]].changed = 0;
    }
    elem__pass_pop(canvas->el->gpu);
}
