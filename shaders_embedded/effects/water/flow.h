#pragma once

/* The state is RGBA32F: a cell's depth, the velocities through its east and south faces, and what
 * rounding has left out of the depth. Cell (0, 0) is texel (1, 1), so that the faces on the west
 * and north edges have a place too. */
#define ELEM_GPU_FLOW_WIDE 32 /* the threads of a substep's group, */
#define ELEM_GPU_FLOW_HIGH 16
#define ELEM_GPU_FLOW_RIM 2    /* of which so many on each side only serve the others */
#define ELEM_GPU_FLOW_GROUP 16 /* a side, in the other passes */
#define ELEM_GPU_FLOW_COURANT 0.75
#define ELEM_GPU_FLOW_GRAVITY 9.81
#define ELEM_GPU_FLOW_FIRST_SLOT 2
#define ELEM_GPU_FLOW_ASKED 128 /* tiles in one read */
#define ELEM_GPU_FLOW_TIERS 5   /* of the pyramid of highest levels; each is 4 times as coarse */

/* In metres and seconds; heights are above the land's datum. */
struct elem_gpu_flow {
    elem_gpu_ivec2 size;
    elem_gpu_vec2 per_cell;
    float gain; /* of depth, everywhere */
    float melt;
    float melt_height;
    float friction; /* g n^2 */
    float sea;      /* below every bed if there is none */
    float top_speed;
    float least_rate;
    int open_edges;
    int source_count;
    int slot;      /* of the clock, for this substep */
    float seconds; /* of the whole step */
    float wear;
    elem_gpu_vec2 unused;
    float film; /* thinner water is not drawn */
    float per_diagonal;
};

/* A substep takes its length from one slot, fills the next and clears the third. */
struct elem_gpu_flow_clock {
    elem_gpu_uint groups[3]; /* of the next substep; none once the step is done */
    elem_gpu_uint taken;     /* substeps so far; if odd, the second texture is the newer */
    float left[3];           /* seconds */
    elem_gpu_uint rate[3];   /* the bits of the most cells that anything crosses in a second */
    elem_gpu_uint unused[2];
};

struct elem_gpu_flow_source {
    elem_gpu_ivec4 box; /* its first and last cells */
    elem_gpu_vec3 unused;
    float gain;
};

struct elem_gpu_flow_tier {
    elem_gpu_ivec2 size;
    elem_gpu_ivec2 finer_size;
    elem_gpu_ivec2 unused;
    int start;       /* in the buffer */
    int finer_start; /* -1 for the surface itself */
};
