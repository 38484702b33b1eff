#pragma once

/* These three are part of the log's format. */
#define ELEM_GPU_OVERLAY_STEPS 8   /* to a texel */
#define ELEM_GPU_OVERLAY_EDGE 12   /* steps across an antialiased edge */
#define ELEM_GPU_OVERLAY_ONE 16384 /* 1 in the shapes' fixed point */

#define ELEM_GPU_OVERLAY_TILE 16 /* texels a side */

/* What one dispatch takes at most. A splat's loop times this many stamps stays below the 65,535
 * iterations after which llvmpipe ends a shader's loops. */
#define ELEM_GPU_OVERLAY_STAMPS 1024
#define ELEM_GPU_OVERLAY_LINKS 4096
#define ELEM_GPU_OVERLAY_WIPE 0 /* in place of a stamp: empty the tile */

struct elem_gpu_overlay_stamp {
    elem_gpu_ivec4 center; /* in steps; z, w: a shift and a reciprocal that divide by the area */
    elem_gpu_ivec4 axes;   /* across and up, in steps */
    elem_gpu_ivec4 edge;   /* its width across and up; z: softness; w: the axes' cross product */
    elem_gpu_uvec4 color;  /* 0..65535; w: opacity */
    elem_gpu_uvec4 style;  /* shape, seed, 1 to erase */
};

struct elem_gpu_overlay_reduce {
    elem_gpu_ivec4 work; /* tiles, their columns in the texture, level, a tile's side there */
};

struct elem_gpu_overlay_draw {
    elem_gpu_vec4 center;
    elem_gpu_vec4 half_axes[3]; /* across, up and along */
    elem_gpu_vec4 gradients[3]; /* each of those over its squared length */
    elem_gpu_vec4 forward;      /* unit; w: texels a metre */
    elem_gpu_vec4 look;         /* opacity, roughness, facing_cos, 1 / facing_fade */
};
