/* The tiles as they were before recent ticks, so that going back costs what those ticks did. */
#include "effects/marks/internal.h"

/* A slot is 2 KiB. Every capacity is a power of two, and fills whole rows of the texture. */
ELEM__PRIVATE elem_result elem__undo_init(elem__undo *undo, elem__owner *owner, size_t tiles) {
    const int columns = (int)ELEM_GPU_OVERLAY_SLOT_COLUMNS;
    undo->capacity = (uint32_t)fmax(elem__clamp(16 * (double)tiles, 256, 4096), (double)tiles / 8);
    undo->slots = (elem__undo_slot *)elem__alloc(owner, undo->capacity, sizeof *undo->slots);
    if (!undo->slots)
        return ELEM_ERROR_MEMORY;
    return elem__texture_make(
        owner, &undo->texture,
        elem__texture_defaults("overlay undo", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16,
                               columns * ELEM_GPU_OVERLAY_TILE,
                               (int)undo->capacity / columns * ELEM_GPU_OVERLAY_TILE, 1));
}

static uint32_t elem__undo_nth(const elem__undo *undo, uint32_t nth) {
    return (undo->oldest + nth) % undo->capacity;
}

ELEM__PRIVATE void elem__undo_forget(elem__undo *undo, size_t reach) {
    undo->count = 0;
    undo->reach = reach;
}

ELEM__PRIVATE void elem__undo_save(elem__canvas *canvas, uint32_t tile, size_t record) {
    elem__undo *undo = &canvas->undo;
    if (canvas->tiles[tile].round == undo->round)
        return;
    canvas->tiles[tile].round = undo->round;
    if (undo->count == undo->capacity) {
        undo->reach = (size_t)undo->slots[undo->oldest].record + 1;
        undo->oldest = elem__undo_nth(undo, 1);
        undo->count--;
    }
    if (canvas->batch.save_count == undo->capacity) /* or two work groups would write one slot */
        elem__batch_submit(canvas);
    uint32_t slot = elem__undo_nth(undo, undo->count++);
    undo->slots[slot].tile = tile;
    undo->slots[slot].record = (uint32_t)record;
    elem__batch_link(canvas, tile, ELEM_GPU_OVERLAY_SAVE, slot);
    canvas->batch.save_count++;
}

ELEM__PRIVATE void elem__undo_back_to(elem__canvas *canvas, size_t record) {
    elem__undo *undo = &canvas->undo;
    uint32_t end = undo->count;
    while (undo->count > 0 && undo->slots[elem__undo_nth(undo, undo->count - 1)].record >= record)
        undo->count--;
    undo->round++;
    for (uint32_t nth = undo->count; nth < end; nth++) { /* a tile's earliest is the one to take */
        uint32_t slot = elem__undo_nth(undo, nth), tile = undo->slots[slot].tile;
        if (canvas->tiles[tile].round != undo->round)
            elem__batch_link(canvas, tile, ELEM_GPU_OVERLAY_RESTORE, slot);
        canvas->tiles[tile].round = undo->round;
    }
    undo->round++;
    elem__batch_submit(canvas); /* before these slots are used again */
}
