#pragma once

#define ELEM_GPU_LAMPS 256

/* The view is cut into columns, rows and depth slices. Each has a bit for every lamp that touches
 * it, so the lamps that may reach a point are the AND of three masks. */
#define ELEM_GPU_LAMP_TILES 16
#define ELEM_GPU_LAMP_SLICES 32
#define ELEM_GPU_LAMP_SLICES_PER_OCTAVE 3.0 /* of 1 + depth in metres */

struct elem_gpu_lamp {
    elem_gpu_vec3 position;
    float per_range_squared;
    elem_gpu_vec3 color;
    float radius_squared; /* of the source */
    /* The cone's factor is clamp(dot(cone_axis, away from the lamp) + cone_offset)^2. */
    elem_gpu_vec3 cone_axis;
    float cone_offset;
    elem_gpu_vec3 box_center;
    float box_yaw;
    elem_gpu_vec3 box_half; /* 0 for no box */
    float warmth;           /* the radius within which it dries the ground */
};

/* Drivers keep a record for each member of each struct in an array, which takes longer than
 * compiling a small shader. So lamps are stored as plain rows. */
#define ELEM_GPU_LAMP_ROWS 5

struct elem_gpu_lamps {
    int count;
    int words;  /* of 32 bits, that a mask has in use */
    int shaped; /* 1 if any has a cone or a box */
    int unused;
    elem_gpu_uvec4 masks[(2 * ELEM_GPU_LAMP_TILES + ELEM_GPU_LAMP_SLICES) * 2];
    elem_gpu_vec4 rows[ELEM_GPU_LAMPS * ELEM_GPU_LAMP_ROWS];
};
