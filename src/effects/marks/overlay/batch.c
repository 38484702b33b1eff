/* The canvas's dispatches: chains of steps for its tiles, and their mipmaps. */
#include "effects/marks/internal.h"

enum { ELEM__BATCH_RGBA16UI = 0x8D76 };

static void elem__batch_reset(elem__batch *batch) {
    batch->link_count = 1;
    batch->stamp_count = batch->chain_count = batch->save_count = 0;
}

ELEM__PRIVATE elem_result elem__batch_init(elem__canvas *canvas, elem__owner *owner) {
    elem__batch *batch = &canvas->batch;
    elem__batch_reset(batch);
    ELEM__TRY(elem__buffer_reserve(owner, &canvas->stamps_buffer, sizeof batch->stamps, 0,
                                   "overlay stamps"));
    ELEM__TRY(elem__buffer_reserve(owner, &canvas->tiles_buffer, sizeof batch->chains, 0,
                                   "overlay tiles"));
    ELEM__TRY(elem__buffer_reserve(owner, &canvas->links_buffer, sizeof batch->links, 0,
                                   "overlay links"));
    ELEM__TRY(elem__compute_make(owner, &canvas->stamp, "effects/marks/overlay/stamp.comp", NULL));
    return elem__compute_make(owner, &canvas->reduce, "effects/marks/overlay/reduce.comp", NULL);
}

/* As integers, since GL leaves the rounding of a stored float to the driver. */
static void elem__batch_bind(const elem__canvas *canvas, unsigned unit, elem__texture texture,
                             int level) {
    texture.desc.format = ELEM__BATCH_RGBA16UI;
    elem__bind_image(canvas->el->gpu, unit, &texture, level);
}

static void elem__batch_send(const elem__canvas *canvas, unsigned binding,
                             const elem__buffer *buffer, const void *data, size_t bytes) {
    if (bytes > 0)
        elem__buffer_write(canvas->el->gpu, buffer, 0, data, bytes);
    elem__bind_storage(canvas->el->gpu, binding, buffer);
}

ELEM__PRIVATE void elem__batch_submit(elem__canvas *canvas) {
    elem__batch *batch = &canvas->batch;
    if (batch->chain_count == 0)
        return;
    elem__use(canvas->el, &canvas->stamp);
    elem__batch_send(canvas, 0, &canvas->tiles_buffer, batch->chains,
                     batch->chain_count * sizeof *batch->chains);
    elem__batch_send(canvas, 1, &canvas->links_buffer, batch->links,
                     batch->link_count * sizeof *batch->links);
    elem__batch_send(canvas, 2, &canvas->stamps_buffer, batch->stamps,
                     batch->stamp_count * sizeof *batch->stamps);
    elem__batch_bind(canvas, 0, canvas->texture, 0);
    elem__batch_bind(canvas, 1, canvas->undo.texture, 0);
    elem__dispatch(canvas->el->gpu, (int)batch->chain_count, 1, 1);
    for (uint32_t i = 0; i < batch->chain_count; i++)
        canvas->tiles[batch->chains[i].tile].last_link = 0;
    elem__batch_reset(batch);
}

ELEM__PRIVATE void elem__batch_link(elem__canvas *canvas, uint32_t tile, uint32_t action,
                                    uint32_t operand) {
    elem__batch *batch = &canvas->batch;
    if (batch->link_count == ELEM_GPU_OVERLAY_LINKS)
        elem__batch_submit(canvas);
    uint32_t link = batch->link_count++, last = canvas->tiles[tile].last_link;
    batch->links[link] = action * ELEM_GPU_OVERLAY_ACTION + operand * ELEM_GPU_OVERLAY_OPERAND;
    canvas->tiles[tile].last_link = (uint16_t)link;
    if (last) {
        batch->links[last] += link;
    } else {
        batch->chains[batch->chain_count].tile = tile;
        batch->chains[batch->chain_count++].first_link = link;
    }
}

/* The antialiased edge's width, as a share of the way from the centre to the side along `other`.
 * The square root is rounded down, which a double's does exactly for numbers this small. */
static int32_t elem__batch_edge(const int16_t other[2], int32_t area) {
    int64_t length = (int64_t)sqrt(other[0] * other[0] + other[1] * other[1] + 0.5);
    int64_t edge = length * ELEM_GPU_OVERLAY_EDGE * ELEM_GPU_OVERLAY_ONE / area;
    return (int32_t)elem__clamp((double)edge, 1, 2 * ELEM_GPU_OVERLAY_ONE);
}

static void elem__batch_pack(struct elem_gpu_overlay_stamp *stamp, const elem__record *record) {
    stamp->area = elem__record_area(record);
    stamp->area_shift = 0;
    while (stamp->area >> stamp->area_shift >= 2 * ELEM_GPU_OVERLAY_ONE)
        stamp->area_shift++;
    stamp->area_reciprocal = (1 << 30) / (stamp->area >> stamp->area_shift);
    for (int i = 0; i < 2; i++) {
        stamp->center[i] = record->center[i];
        stamp->across[i] = record->across[i];
        stamp->up[i] = record->up[i];
        stamp->edge[i] = elem__batch_edge(i ? record->across : record->up, stamp->area);
    }
    for (int i = 0; i < 3; i++)
        stamp->color[i] = record->color[i];
    stamp->softness = record->softness * ELEM_GPU_OVERLAY_ONE / 255;
    stamp->opacity = record->opacity * 257u;
    stamp->shape = record->shape;
    stamp->seed = record->seed;
    stamp->erases = record->erases;
}

ELEM__PRIVATE void elem__batch_stamp(elem__canvas *canvas, uint32_t tile,
                                     const elem__record *record, int *stamp) {
    elem__batch *batch = &canvas->batch;
    if (batch->link_count == ELEM_GPU_OVERLAY_LINKS ||
        batch->stamp_count == ELEM_GPU_OVERLAY_STAMPS)
        elem__batch_submit(canvas);
    if (*stamp < 0 || batch->stamp_count == 0) { /* a dispatch may have taken it */
        *stamp = (int)batch->stamp_count++;
        elem__batch_pack(batch->stamps + *stamp, record);
    }
    elem__batch_link(canvas, tile, ELEM_GPU_OVERLAY_STAMP, (uint32_t)*stamp);
}

/* A thread takes a texel. */
ELEM__PRIVATE void elem__batch_reduce(elem__canvas *canvas, const uint32_t *tiles, int count) {
    const int group = ELEM_GPU_OVERLAY_TILE * ELEM_GPU_OVERLAY_TILE;
    struct elem_gpu_overlay_reduce work;
    work.tile_count = count;
    work.columns = canvas->columns;
    elem__use(canvas->el, &canvas->reduce);
    elem__batch_send(canvas, 0, &canvas->tiles_buffer, tiles, (size_t)count * sizeof *tiles);
    for (work.level = 1; work.level < canvas->texture.desc.levels; work.level++) {
        work.side = (ELEM_GPU_OVERLAY_TILE - 1) / (1 << work.level) + 1;
        elem__uniforms(canvas->el->gpu, &work, sizeof work);
        elem__batch_bind(canvas, 0, canvas->texture, work.level - 1);
        elem__batch_bind(canvas, 1, canvas->texture, work.level);
        elem__dispatch(canvas->el->gpu, elem__groups(count * work.side * work.side, group), 1, 1);
    }
}
