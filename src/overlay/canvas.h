#pragma once
#include "core/program.h"
#include "overlay/record.h"

/* The work of one dispatch. A work group takes a tile and follows its chain of stamps in order. */
typedef struct elem__canvas_batch {
    struct elem_gpu_overlay_stamp stamps[ELEM_GPU_OVERLAY_STAMPS];
    uint32_t tiles[ELEM_GPU_OVERLAY_LINKS][2]; /* its number, and its first link */
    uint32_t links[ELEM_GPU_OVERLAY_LINKS];    /* stamp + next link * STAMPS; link 0 ends a chain */
    uint32_t stamp_count, tile_count, link_count;
} elem__canvas_batch;

typedef struct elem__canvas_tile {
    uint16_t last_link; /* of its chain in the batch, or 0 */
    uint16_t changed;   /* it is in the list of those */
} elem__canvas_tile;

/* The texture, and what it takes to make it show the start of a log. All its memory is allocated at
 * creation, so nothing that follows can fail. */
typedef struct elem__canvas {
    elem_context *el;
    elem__texture texture;
    elem__program stamp, reduce;
    elem__buffer stamps_buffer, tiles_buffer, links_buffer;
    int columns, rows; /* of tiles */
    elem__canvas_tile *tiles;
    size_t stamped; /* it shows this many records, in every tile that is not listed as changed */
    uint32_t *changed;
    size_t changed_count;
    elem__canvas_batch batch;
} elem__canvas;

ELEM__PRIVATE elem_result elem__canvas_init(elem__canvas *canvas, elem__owner *owner, int width,
                                            int height);

/* Call this before any record from `count` on is changed or dropped. It touches no GL. */
ELEM__PRIVATE void elem__canvas_retract(elem__canvas *canvas, const elem__record *records,
                                        size_t count);

/* Makes the texture and its mipmaps show exactly these records. */
ELEM__PRIVATE void elem__canvas_show(elem__canvas *canvas, const elem__record *records,
                                     size_t count);
