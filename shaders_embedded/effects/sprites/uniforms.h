#pragma once

/* How the sky's pixels are told from the sprites'. */
#define ELEM_GPU_SPRITES_NO_SKY 0
#define ELEM_GPU_SPRITES_BY_ALPHA 1
#define ELEM_GPU_SPRITES_BY_KEY 2

struct elem_gpu_sprites {
    elem_gpu_vec4 depth; /* the plane's NDC z is dot(xyz, (x, y, 1)) */
    elem_gpu_vec3 key_color;
    int sky;
};
