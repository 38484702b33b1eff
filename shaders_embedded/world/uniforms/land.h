#pragma once

/* The terrain. All zero when there is none. */
struct elem_gpu_land {
    /* The channel LAND holds heights in metres above `datum`, one at each cell's centre. */
    elem_gpu_vec2 uv_per_meter;
    elem_gpu_vec2 uv_at_eye;
    elem_gpu_vec2 size; /* in cells */
    float datum;        /* in relative space */
    int present;
    /* The channel LAND_LIGHT is sheared along the main light; see effects/terrain/shadow.comp. Its
     * coordinates are these two times (x, z, 1). */
    elem_gpu_vec3 light_u;
    float light_bottom; /* the relative height of a value of 0 */
    elem_gpu_vec3 light_v;
    float light_range; /* metres from a value of 0 to one of 1; 0 while there is no such map */
};
