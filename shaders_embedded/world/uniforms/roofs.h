#pragma once

/* In `present`: the map shows casters, and its lowest value means that there is none. */
#define ELEM_GPU_ROOFS_DRAWN 2

/* The topmost surface, seen from above. All zero when there is no map. A texel of the channel ROOFS
 * holds its height, the lowest height nearby, how far inside the edge between those it lies, and
 * a guess at how open to the sky the ground beneath is. */
struct elem_gpu_roofs {
    elem_gpu_vec2 uv_per_meter;
    elem_gpu_vec2 uv_at_eye;
    float range;       /* metres from a value of 0 to one of 1 */
    float bottom;      /* the relative height of a value of 0 */
    float texel_width; /* metres */
    int present;
};

/* For world/roofs.comp. A source texel times `scale`, plus `offset`, is a value of 0..1. */
struct elem_gpu_roofs_source {
    float scale, offset;
    float least_edge; /* the least difference of values that is an edge */
    int rows_northward;
    elem_gpu_vec2 stride; /* between the taps of the soft edge, in texels */
    elem_gpu_vec2 texels_per_meter;
    float range; /* metres from a value of 0 to one of 1 */
    int taps;    /* of the soft edge, to each side */
    int drops_wires;
    int unused;
};
