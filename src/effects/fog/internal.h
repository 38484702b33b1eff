#pragma once
#include "frame/pass.h"
#include "effects/fog/fog.h"
#include "effects/fog/uniforms.h"

/* In the whole world's metres. */
typedef struct elem__fog_volume {
    elem__vec center, half;
    double cosine, sine, softness, density, clear, shelter;
    int ellipsoid;
} elem__fog_volume;

struct elem_fog {
    elem__effect effect;
    elem_fog_desc desc; /* with no zero left */
    elem_fog_params params;
    double ground; /* these two in the whole world */
    elem__vec center;
    double haze, shafts; /* extinction, 1/m */

    elem__fog_volume *volumes;
    struct elem_gpu_fog_volume *gpu_volumes;
    size_t volume_count, volume_capacity;
    uint32_t masks[ELEM_MAX_FOG_VOLUMES / 32 * ELEM_GPU_FOG_MASKS];
    elem__buffer volume_buffer, mask_buffer;

    elem__texture noise, density, grid;
    elem__texture
        lying; /* as large as the grid from the first volume on; see effects/fog/volumes.glsl */
    elem__vec density_low; /* its first corner in the whole world */
    elem__program density_program, light_program, lamps_program, integrate_program;
};

/* The law's numbers for an eye at this place, now: all that the CPU and the GPU both evaluate. */
ELEM__PRIVATE void elem__fog_law(const elem_fog *fog, elem__vec eye, struct elem_gpu_fog *law);
ELEM__PRIVATE elem__vec elem__fog_density_low(const elem_fog *fog, elem__vec eye);
ELEM__PRIVATE elem_result elem__fog_lying_make(elem_fog *fog, const int size[3]);

/* Sorts the volumes into the view's clusters, which needs ELEM__NEED_LAMPS met. Returns how many
 * 32-bit words a mask has. */
ELEM__PRIVATE int elem__fog_volumes_sort(elem_fog *fog);

ELEM__PRIVATE elem_result elem__fog_prepare(elem__effect *effect, unsigned wanted);
ELEM__PRIVATE elem_result elem__fog_draw(elem__effect *effect);
