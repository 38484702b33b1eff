#pragma once
#include "effects/clouds/clouds.h"
#include "frame/pass.h"
#include "world/clouds.h"
#include "effects/clouds/uniforms.h"

/* The weather map holds the plan twice each way, and the towers' once. */
enum { ELEM__CLOUDS_PLAN_SIZE = 256, ELEM__CLOUDS_MAP_SIZE = 2 * ELEM__CLOUDS_PLAN_SIZE };

typedef struct elem__clouds_quality {
    int pixels_per_ray, steps, dome_size, shadow_size;
    float first_gap, gap_in_rays, haste, sheet_width; /* see struct elem_gpu_clouds */
} elem__clouds_quality;

/* A layer from above: at each place, the depth in metres inside the nearest heap's outline. There
 * is cloud where that passes a threshold, which falls as the cover grows. */
typedef struct elem__clouds_plan {
    elem__texture texture, tower_texture;
    float heaps[ELEM__CLOUDS_PLAN_SIZE * ELEM__CLOUDS_PLAN_SIZE];
    float towers[ELEM__CLOUDS_PLAN_SIZE * ELEM__CLOUDS_PLAN_SIZE][2]; /* and their anvils */
    float thresholds[ELEM_GPU_CLOUDS_COVERS + 1];
} elem__clouds_plan;

/* The weather map, as the plan's level at each texel and a colour for each level. */
typedef struct elem__clouds_map {
    elem__weather_map shared;
    unsigned char levels[ELEM__CLOUDS_MAP_SIZE * ELEM__CLOUDS_MAP_SIZE];
    unsigned char palette[256][4], uploaded_palette[256][4];
    unsigned char colors[ELEM__CLOUDS_MAP_SIZE * ELEM__CLOUDS_MAP_SIZE][2]; /* room for an upload */
    int sunk, uploaded_sunk; /* how far the towers are, in levels */
} elem__clouds_map;

struct elem_clouds {
    elem__effect effect;
    elem_clouds_params params;
    elem__axes axes; /* in which those came */
    elem__clouds_quality quality;
    elem__clouds_plan plan;
    elem__clouds_map map;
    elem__texture billows, noise, picture, dome, shadow;
    const elem__buffer *bounds; /* the working buffer */
    elem__program bounds_program, march_program, shadow_program, bakers[2];
};

/* The layers that hold any cloud, from the lowest up, with their shapes but not yet their light. */
typedef struct elem__clouds_stack {
    struct elem_gpu_cloud_layer layers[ELEM_GPU_CLOUDS_LAYERS];
    int count;
    double ground; /* in the whole world */
} elem__clouds_stack;

ELEM__PRIVATE elem_result elem__clouds_plan_make(elem_clouds *clouds, uint32_t seed);
ELEM__PRIVATE double elem__clouds_threshold(const elem__clouds_plan *plan, double cover);

/* An update only recolours the map. The texture follows when a view reads it. */
ELEM__PRIVATE void elem__clouds_map_color(elem_clouds *clouds);
ELEM__PRIVATE void elem__clouds_map_upload(elem_clouds *clouds);

ELEM__PRIVATE elem__clouds_stack elem__clouds_stack_now(const elem_clouds *clouds);
ELEM__PRIVATE double
elem__clouds_top(const struct elem_gpu_cloud_layer *layer);                /* without towers */
ELEM__PRIVATE double elem__clouds_weakness(double towering, double cover); /* as in towers_at */

/* The shapes' uniforms, for relative space around any point of the whole world. */
ELEM__PRIVATE void elem__clouds_shapes(const elem_clouds *clouds, const elem__clouds_stack *stack,
                                       elem__vec eye, struct elem_gpu_clouds *gpu);

/* Turns the clear air's light at light->y into that among these layers. */
ELEM__PRIVATE void elem__clouds_shade(const elem__clouds_stack *stack, elem__light *light);
ELEM__PRIVATE void elem__clouds_light(elem__effect *effect, elem__light *light);
ELEM__PRIVATE void elem__clouds_light_levels(elem__effect *effect);

ELEM__PRIVATE double elem__clouds_transmittance(const elem__effect *effect, elem__vec from,
                                                elem__vec to);
ELEM__PRIVATE double elem__clouds_shadow_at(const elem__effect *effect, elem__vec p);

ELEM__PRIVATE elem_result elem__clouds_maps_make(elem_clouds *clouds,
                                                 const elem__clouds_quality *quality);
ELEM__PRIVATE elem_result elem__clouds_passes_init(elem_clouds *clouds);
ELEM__PRIVATE elem_result elem__clouds_prepare(elem__effect *effect, unsigned wanted);
ELEM__PRIVATE elem_result elem__clouds_draw(elem__effect *effect);
