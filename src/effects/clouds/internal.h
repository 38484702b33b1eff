#pragma once
#include "effects/clouds/clouds.h"
#include "frame/pass.h"
#include "world/clouds.h"
#include "effects/clouds/uniforms.h"

enum { ELEM__CLOUDS_PLAN_SIZE = 256 };

typedef struct elem__clouds_quality {
    int pixels_per_ray, steps, dome_size, shadow_size;
} elem__clouds_quality;

/* The layer from above: at each place, the depth in metres inside the nearest heap's outline. There
 * is cloud where that passes a threshold, which falls as the cover grows. */
typedef struct elem__clouds_plan {
    elem__texture texture;
    unsigned char levels[ELEM__CLOUDS_PLAN_SIZE * ELEM__CLOUDS_PLAN_SIZE]; /* the same, coarsely */
    float thresholds[ELEM_GPU_CLOUDS_COVERS + 1];
} elem__clouds_plan;

struct elem_clouds {
    elem__effect effect;
    elem_clouds_params params;
    elem__axes axes; /* in which those came */
    elem__clouds_quality quality;
    elem__clouds_plan plan;
    elem__weather_map map;
    unsigned char palette[256][4], uploaded_palette[256][4]; /* by the plan's level */
    unsigned char *map_colors;                               /* room for an upload */
    elem__texture billows, picture, dome, shadow;
    elem__program march_program, shadow_program;
};

/* What the layer does to the light, as a mean over the whole map. */
typedef struct elem__clouds_gloom {
    double cover;
    double deck;    /* 0..1: how far the heaps have merged */
    double direct;  /* the share of the main light that stays in the shared light */
    double diffuse; /* the share of all light that comes through a closed deck */
} elem__clouds_gloom;

ELEM__PRIVATE elem_result elem__clouds_plan_make(elem_clouds *clouds, uint32_t seed);
ELEM__PRIVATE double elem__clouds_threshold(const elem__clouds_plan *plan, double cover);

/* An update only recolours the map's palette. The texture follows when a view reads it. */
ELEM__PRIVATE void elem__clouds_map_color(elem_clouds *clouds);
ELEM__PRIVATE void elem__clouds_map_upload(elem_clouds *clouds);

ELEM__PRIVATE elem__clouds_gloom elem__clouds_gloom_now(const elem_clouds *clouds);
ELEM__PRIVATE elem__vec elem__clouds_deck_color(const elem__light *light, double diffuse);
ELEM__PRIVATE void elem__clouds_tell(const elem__effect *effect, elem__cloud_layer *layers);
ELEM__PRIVATE void elem__clouds_light(elem__effect *effect, elem__light *light);

ELEM__PRIVATE elem_result elem__clouds_passes_init(elem_clouds *clouds);
ELEM__PRIVATE elem_result elem__clouds_prepare(elem__effect *effect, unsigned wanted);
ELEM__PRIVATE elem_result elem__clouds_draw(elem__effect *effect);
