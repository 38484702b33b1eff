#pragma once
#include "core/space.h"
#include "overlay/overlay.h"
#include "overlay/layout.h"

/* What the texture covers: a box of the whole world, or the unit square of UVs. */
typedef struct elem__overlay_region {
    int width, height, uv_space;
    elem__vec center;
    elem__vec half[3]; /* from the centre to a face: across, up and along */
} elem__overlay_region;

ELEM__PRIVATE elem_result elem__overlay_region_make(elem__overlay_region *region, elem__env *env,
                                                    const elem__axes *axes,
                                                    const elem_overlay_desc *desc);

/* Its dot product with an offset from the centre runs from -1 to 1 along that axis. */
ELEM__PRIVATE elem__vec elem__overlay_gradient(const elem__overlay_region *region, int axis);

/* The bounds on a record's numbers, which keep the stamper's products within 32 bits. */
enum { ELEM__RECORD_MOST_CENTER = 1 << 24, ELEM__RECORD_MOST_AXIS = (1 << 14) - 1 };

/* A mark as the log holds it, with lengths in ELEM_GPU_OVERLAY_STEPS to a texel. It has no padding.
 * From here on all arithmetic is in integers. */
typedef struct elem__record {
    uint32_t tick;
    int32_t center[2];
    int16_t across[2], up[2]; /* from the centre to two sides */
    uint16_t color[3], seed;
    uint8_t opacity, softness, shape, erases;
} elem__record;

/* Checks marks[index] and quantises it, all but the tick. */
ELEM__PRIVATE elem_result elem__record_make(elem__record *record, elem__env *env,
                                            const elem__axes *axes,
                                            const elem__overlay_region *region,
                                            const elem_overlay_mark *marks, size_t index);
