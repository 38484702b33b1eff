#pragma once

/* The water's surface. All zero when there is none. */
struct elem_gpu_water {
    /* The channel WATER is the grid of water that flows. Red is its level in metres above `datum`,
     * which in a dry cell is below green, the bed. */
    elem_gpu_vec2 uv_per_meter; /* 0 with no grid */
    elem_gpu_vec2 uv_at_eye;
    /* Off the grid there is still water within `radius` of `center`. All are in relative space. */
    elem_gpu_vec2 center;
    float radius;
    float level;
    elem_gpu_vec2 unused;
    float datum;
    int present;
};
