#pragma once
#include "frame/pass.h"
#include "effects/fog/fog.h"
#include "effects/fog/uniforms.h"

/* In the whole world's metres. */
typedef struct elem__fog_volume {
    elem__vec center, half, albedo;
    double cosine, sine, softness, density, clear, shelter, wisps;
    int ellipsoid;
} elem__fog_volume;

struct elem_fog {
    elem__effect effect;
    elem_fog_desc desc; /* with no zero left, but in `grid` */
    int size[3];        /* of the grid */
    elem_fog_params params;
    elem__axes axes;     /* in which the parameters came */
    double haze, shafts; /* extinction, 1/m */

    elem__fog_volume *volumes;
    size_t volume_count, volume_capacity;
    struct elem_gpu_fog_volume *uploaded; /* what volume_buffer holds */
    size_t uploaded_count, uploaded_capacity;
    uint32_t masks[ELEM_MAX_FOG_VOLUMES / 32 * ELEM_GPU_FOG_MASKS];
    elem__buffer volume_buffer, mask_buffer;

    elem__texture noise, density, grid, glow;
    struct elem_gpu_fog_glow glow_input; /* that it was made from */
    /* As large as the grid from the first volume on; see effects/fog/volumes.glsl. */
    elem__texture lying;
    elem__vec density_low; /* the density's first corner in the whole world */
    elem__program noise_program, density_program, glow_program, light_program, lamps_program,
        integrate_program;
};

/* law.c: the density. The ground is in the whole world, and the cloud base in metres above it. */
ELEM__PRIVATE double elem__fog_ground(const elem_fog *fog);
ELEM__PRIVATE double elem__fog_cloud_base(const elem_fog *fog);
ELEM__PRIVATE elem__vec elem__fog_density_low(const elem_fog *fog, elem__vec eye);

/* The law's numbers for an eye at this place, now: all that the CPU and the GPU both evaluate. */
ELEM__PRIVATE void elem__fog_law(const elem_fog *fog, elem__vec eye, struct elem_gpu_fog *law);

/* light.c: the share of extinction that shades within a volume or a shower; the shafts' part in the
 * layer's optical depth; and the main light's path for a metre of height. */
ELEM__PRIVATE double elem__fog_shading(const elem_fog *fog);
ELEM__PRIVATE double elem__fog_even_shafts(const elem_fog *fog);
ELEM__PRIVATE double elem__fog_light_path(const elem__light *light);

/* The main light, in the colour in which fog scatters it. */
ELEM__PRIVATE elem__vec elem__fog_beam(const elem__light *light);

/* The input of the table of diffuse light, and the law's numbers for reading it. */
ELEM__PRIVATE void elem__fog_glow_plan(const elem_fog *fog, struct elem_gpu_fog_glow *glow,
                                       struct elem_gpu_fog *law);
ELEM__PRIVATE void elem__fog_light(elem__effect *effect, elem__light *light);
ELEM__PRIVATE void elem__fog_light_levels(elem__effect *effect);

/* volumes.c. Sorting them into the view's clusters needs ELEM__NEED_LAMPS met, and returns how many
 * 32-bit words a mask has. */
ELEM__PRIVATE elem_result elem__fog_lying_make(elem_fog *fog, const int size[3]);
ELEM__PRIVATE void elem__fog_volumes_upload(elem_fog *fog);
ELEM__PRIVATE int elem__fog_volumes_sort(elem_fog *fog);

/* view.c */
ELEM__PRIVATE elem_result elem__fog_prepare(elem__effect *effect, unsigned wanted);
ELEM__PRIVATE elem_result elem__fog_draw(elem__effect *effect);
