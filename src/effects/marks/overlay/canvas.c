/* Sorts marks into tiles and has the GPU stamp them. Only the tiles that a mark reaches are read or
 * written, in every mipmap level. */
#include "effects/marks/internal.h"
#include "frame/pass.h"

enum {
    ELEM__CANVAS_RGBA16UI = 0x8D76,
    ELEM__CANVAS_TILE_STEPS = ELEM_GPU_OVERLAY_TILE * ELEM_GPU_OVERLAY_STEPS,
    ELEM__CANVAS_GROUP = ELEM_GPU_OVERLAY_TILE * ELEM_GPU_OVERLAY_TILE
};

/* Columns, then rows, of tiles; both ends count. */
typedef struct elem__canvas_range {
    int low[2], high[2];
} elem__canvas_range;

typedef enum elem__canvas_job {
    ELEM__CANVAS_LIST,    /* list the record's tiles as changed */
    ELEM__CANVAS_RESTORE, /* stamp it into those that are listed */
    ELEM__CANVAS_STAMP    /* list them and stamp it */
} elem__canvas_job;

static void elem__canvas_batch_reset(elem__canvas_batch *batch) {
    batch->stamp_count = ELEM_GPU_OVERLAY_WIPE + 1;
    batch->link_count = 1;
    batch->tile_count = 0;
}

ELEM__PRIVATE elem_result elem__canvas_init(elem__canvas *canvas, elem__effect *effect, int width,
                                            int height) {
    elem__canvas_batch *batch = &canvas->batch;
    elem__owner *owner = &effect->owner;
    canvas->el = effect->el;
    canvas->columns = width / ELEM_GPU_OVERLAY_TILE;
    canvas->rows = height / ELEM_GPU_OVERLAY_TILE;
    elem__canvas_batch_reset(batch);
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
    ELEM__TRY(elem__buffer_reserve(owner, &canvas->stamps_buffer, sizeof batch->stamps, 0,
                                   "overlay stamps"));
    ELEM__TRY(elem__buffer_reserve(owner, &canvas->tiles_buffer, sizeof batch->tiles, 0,
                                   "overlay tiles"));
    ELEM__TRY(elem__buffer_reserve(owner, &canvas->links_buffer, sizeof batch->links, 0,
                                   "overlay links"));
    ELEM__TRY(elem__compute_make(owner, &canvas->stamp, "effects/marks/overlay/stamp.comp", NULL));
    return elem__compute_make(owner, &canvas->reduce, "effects/marks/overlay/reduce.comp", NULL);
}

/* As integers, since GL leaves the rounding of a stored float to the driver. */
static void elem__canvas_bind_level(const elem__canvas *canvas, unsigned unit, int level) {
    elem__texture integers = canvas->texture;
    integers.desc.format = ELEM__CANVAS_RGBA16UI;
    elem__bind_image(canvas->el->gpu, unit, &integers, level);
}

static void elem__canvas_send(const elem__canvas *canvas, unsigned binding,
                              const elem__buffer *buffer, const void *data, size_t bytes) {
    elem__buffer_write(canvas->el->gpu, buffer, 0, data, bytes);
    elem__bind_storage(canvas->el->gpu, binding, buffer);
}

static void elem__canvas_submit(elem__canvas *canvas) {
    elem__canvas_batch *batch = &canvas->batch;
    if (batch->tile_count == 0)
        return;
    elem__use(canvas->el, &canvas->stamp);
    elem__canvas_send(canvas, 0, &canvas->tiles_buffer, batch->tiles,
                      batch->tile_count * sizeof *batch->tiles);
    elem__canvas_send(canvas, 1, &canvas->links_buffer, batch->links,
                      batch->link_count * sizeof *batch->links);
    elem__canvas_send(canvas, 2, &canvas->stamps_buffer, batch->stamps,
                      batch->stamp_count * sizeof *batch->stamps);
    elem__canvas_bind_level(canvas, 0, 0);
    elem__dispatch(canvas->el->gpu, (int)batch->tile_count, 1, 1);
    for (uint32_t i = 0; i < batch->tile_count; i++)
        canvas->tiles[batch->tiles[i][0]].last_link = 0;
    elem__canvas_batch_reset(batch);
}

/* The batch must have room for a link. */
static void elem__canvas_link(elem__canvas *canvas, uint32_t tile, uint32_t stamp) {
    elem__canvas_batch *batch = &canvas->batch;
    uint32_t link = batch->link_count++, last = canvas->tiles[tile].last_link;
    batch->links[link] = stamp;
    canvas->tiles[tile].last_link = (uint16_t)link;
    if (last) {
        batch->links[last] += link * ELEM_GPU_OVERLAY_STAMPS;
    } else {
        batch->tiles[batch->tile_count][0] = tile;
        batch->tiles[batch->tile_count++][1] = link;
    }
}

static int32_t elem__canvas_cross(const int16_t a[2], int32_t x, int32_t y) {
    return a[0] * y - a[1] * x;
}

/* The antialiased edge's width, as a share of the way from the centre to the side along `other`.
 * The square root is rounded down, which a double's does exactly for numbers this small. */
static int32_t elem__canvas_edge(const int16_t other[2], int32_t area) {
    int64_t length = (int64_t)sqrt(other[0] * other[0] + other[1] * other[1] + 0.5);
    int64_t edge = length * ELEM_GPU_OVERLAY_EDGE * ELEM_GPU_OVERLAY_ONE / area;
    return (int32_t)elem__clamp((double)edge, 1, 2 * ELEM_GPU_OVERLAY_ONE);
}

static uint32_t elem__canvas_push(elem__canvas_batch *batch, const elem__record *record,
                                  int32_t area) {
    int32_t shift = 0;
    while (area >> shift >= 2 * ELEM_GPU_OVERLAY_ONE)
        shift++;
    const struct elem_gpu_overlay_stamp stamp = {
        {record->center[0], record->center[1], shift, (1 << 30) / (area >> shift)},
        {record->across[0], record->across[1], record->up[0], record->up[1]},
        {elem__canvas_edge(record->up, area), elem__canvas_edge(record->across, area),
         record->softness * ELEM_GPU_OVERLAY_ONE / 255, area},
        {record->color[0], record->color[1], record->color[2], record->opacity * 257u},
        {record->shape, record->seed, record->erases, 0}};
    batch->stamps[batch->stamp_count] = stamp;
    return batch->stamp_count++;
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

static void elem__canvas_cover(elem__canvas *canvas, const elem__record *record,
                               elem__canvas_range range, elem__canvas_job job) {
    elem__canvas_batch *batch = &canvas->batch;
    int32_t area = elem__canvas_cross(record->across, record->up[0], record->up[1]);
    uint32_t stamp = ELEM_GPU_OVERLAY_WIPE; /* until the batch holds this record's */
    for (int row = range.low[1]; row <= range.high[1] && area > 0; row++)
        for (int column = range.low[0]; column <= range.high[0]; column++) {
            uint32_t tile = (uint32_t)(row * canvas->columns + column);
            int listed = canvas->tiles[tile].changed;
            if ((job == ELEM__CANVAS_RESTORE && !listed) ||
                !elem__canvas_meets(record, area, column, row))
                continue;
            canvas->tiles[tile].changed = 1;
            if (!listed)
                canvas->changed[canvas->changed_count++] = tile;
            if (job == ELEM__CANVAS_LIST)
                continue;
            if (batch->link_count == ELEM_GPU_OVERLAY_LINKS ||
                batch->stamp_count == ELEM_GPU_OVERLAY_STAMPS) {
                elem__canvas_submit(canvas);
                stamp = ELEM_GPU_OVERLAY_WIPE;
            }
            if (stamp == ELEM_GPU_OVERLAY_WIPE)
                stamp = elem__canvas_push(batch, record, area);
            elem__canvas_link(canvas, tile, stamp);
        }
}

static void elem__canvas_each(elem__canvas *canvas, const elem__record *records, size_t from,
                              size_t to, elem__canvas_range within, elem__canvas_job job) {
    for (size_t i = from; i < to; i++) {
        elem__canvas_range range = within;
        if (elem__canvas_narrow(&range, records + i))
            elem__canvas_cover(canvas, records + i, range, job);
    }
}

static elem__canvas_range elem__canvas_whole(const elem__canvas *canvas) {
    elem__canvas_range range = {{0, 0}, {canvas->columns - 1, canvas->rows - 1}};
    return range;
}

ELEM__PRIVATE void elem__canvas_retract(elem__canvas *canvas, const elem__record *records,
                                        size_t count) {
    if (count >= canvas->stamped)
        return;
    elem__canvas_each(canvas, records, count, canvas->stamped, elem__canvas_whole(canvas),
                      ELEM__CANVAS_LIST);
    canvas->stamped = count;
}

/* A blend cannot be undone, so the tiles of retracted marks are wiped and get their older marks
 * again. */
static void elem__canvas_restore(elem__canvas *canvas, const elem__record *records) {
    elem__canvas_range bounds = {{canvas->columns, canvas->rows}, {0, 0}};
    for (size_t i = 0; i < canvas->changed_count; i++) {
        int tile = (int)canvas->changed[i];
        const int at[2] = {tile % canvas->columns, tile / canvas->columns};
        for (int k = 0; k < 2; k++) {
            bounds.low[k] = at[k] < bounds.low[k] ? at[k] : bounds.low[k];
            bounds.high[k] = at[k] > bounds.high[k] ? at[k] : bounds.high[k];
        }
        if (canvas->batch.link_count == ELEM_GPU_OVERLAY_LINKS)
            elem__canvas_submit(canvas);
        elem__canvas_link(canvas, canvas->changed[i], ELEM_GPU_OVERLAY_WIPE);
    }
    elem__canvas_each(canvas, records, 0, canvas->stamped, bounds, ELEM__CANVAS_RESTORE);
}

/* Redoes what lies above these tiles in each mipmap level, a thread to a texel. */
static void elem__canvas_reduce(elem__canvas *canvas, const uint32_t *tiles, int count) {
    elem__use(canvas->el, &canvas->reduce);
    elem__canvas_send(canvas, 0, &canvas->tiles_buffer, tiles, (size_t)count * sizeof *tiles);
    for (int level = 1; level < canvas->texture.desc.levels; level++) {
        int side = (ELEM_GPU_OVERLAY_TILE - 1) / (1 << level) + 1;
        struct elem_gpu_overlay_reduce uniforms = {{count, canvas->columns, level, side}};
        elem__uniforms(canvas->el->gpu, &uniforms, sizeof uniforms);
        elem__canvas_bind_level(canvas, 0, level - 1);
        elem__canvas_bind_level(canvas, 1, level);
        elem__dispatch(canvas->el->gpu, elem__groups(count * side * side, ELEM__CANVAS_GROUP), 1,
                       1);
    }
}

ELEM__PRIVATE void elem__canvas_show(elem__canvas *canvas, const elem__record *records,
                                     size_t count) {
    elem__canvas_retract(canvas, records, count);
    if (canvas->changed_count == 0 && canvas->stamped == count)
        return;
    elem__pass_push(canvas->el->gpu, "overlay stamp");
    if (canvas->changed_count > 0)
        elem__canvas_restore(canvas, records);
    elem__canvas_each(canvas, records, canvas->stamped, count, elem__canvas_whole(canvas),
                      ELEM__CANVAS_STAMP);
    elem__canvas_submit(canvas);
    canvas->stamped = count;
    while (canvas->changed_count > 0) {
        size_t part = (canvas->changed_count - 1) % ELEM_GPU_OVERLAY_LINKS + 1;
        const uint32_t *tiles = canvas->changed + (canvas->changed_count -= part);
        elem__canvas_reduce(canvas, tiles, (int)part);
        for (size_t i = 0; i < part; i++)
            canvas->tiles[tiles[i]].changed = 0;
    }
    elem__pass_pop(canvas->el->gpu);
}
