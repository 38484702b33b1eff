#pragma once
#include "gl/pass.h"

/* A texture of the host's as it is now. All but the name are of its base level. */
typedef struct elem__host_texture {
    unsigned name;
    unsigned target; /* GL_TEXTURE_2D, _2D_ARRAY or _2D_MULTISAMPLE; else 0, and so is the rest */
    int level;
    int width, height, layers, samples; /* no layers: not an array */
    int depth_bits;
    unsigned color_type; /* of red: GL_FLOAT, GL_INT and so on; 0 for depth or for no image */
    int srgb;            /* GL decodes it */
    int mipmapped;       /* a colour texture that a mipmap filter can read */
} elem__host_texture;

/* Any name may be asked about: this raises no GL error and takes none. */
ELEM__PRIVATE elem__host_texture elem__host_texture_read(elem__device *gpu, unsigned name);

/* The same for one that a shader reads as colours, or a zeroed one for 0. It fails, naming `field`,
 * unless that is 2D, or multisampled where that is allowed, with a fixed-point or float format. */
ELEM__PRIVATE elem_result elem__host_colors_read(elem__host_texture *texture, elem__device *gpu,
                                                 const char *field, unsigned name,
                                                 int allows_samples);
