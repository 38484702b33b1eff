#pragma once

#define ELEM_GPU_REFLECTION_LEVELS 5

/* The ambient table is a square of normals: an unfolded octahedron, with up in the middle and down
 * at the corners, and this many steps along each of its edges. It is taller than wide, which puts
 * more normals near the poles, where a glow on the horizon comes into sight. An entry is the square
 * root of the light, which blends better where that falls steeply. */
#define ELEM_GPU_AMBIENT_STEPS 12
#define ELEM_GPU_AMBIENT_STRETCH 2.0
#define ELEM_GPU_AMBIENT_SIDE (2 * ELEM_GPU_AMBIENT_STEPS + 1)

/* Light from all around, beyond two ambient colours. All zero when there is none. */
struct elem_gpu_sky_channel {
    elem_gpu_vec3 up;   /* the two colours that the ambient table stands for */
    float ambient_gain; /* from the sky's own units to output units */
    elem_gpu_vec3 down;
    float reflection_gain; /* the same; each is 0 until what it scales has been made */
};
