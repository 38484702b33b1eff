#pragma once
#include "effects/terrain/terrain.h"
#include "frame/pass.h"
#include "world/land.h"

#include "effects/terrain/uniforms.h"

#define ELEM__TERRAIN_HIGHEST 1e6 /* metres from the origin; past it a number means "no data" */

/* An erosion under way. Its textures last only as long as it does. */
typedef struct elem__eroding {
    int running;
    elem_erosion params;
    int top, level; /* of the pyramid: the coarsest, and the one in work; 0 is the terrain's own */
    int step;       /* on that grid */
    int checked;    /* the resting step after which `rest` was last asked for */
    double floor, done, work; /* the last two in steps on the whole grid */
    elem__texture state[2];   /* the first is current */
    elem__texture original, applied;
    elem__buffer rest;
    elem__readback readback;
    elem__program refine, erode, apply;
} elem__eroding;

struct elem_terrain {
    elem__effect effect;
    elem__land land;
    elem_terrain_params params;
    int drawn;
    double beach; /* the sand line that its shape brings, in metres above the datum */
    elem__eroding eroding;
    elem__program brush;

    elem__texture wear, cover, openness, light; /* see apply.comp, maps.comp and shadow.comp */
    elem__program maps, shadow;
    struct elem_gpu_terrain_shadow lit; /* what `light` was made with */
    unsigned lit_version;

    elem__texture patterns;
    elem__program bake, surfaces[2]; /* the second is for bare land: see variant.glsl */
    int baked;
    elem_gpu_vec4 *squares;
    size_t square_count, square_capacity;
    elem__buffer square_buffer;
};

/* Sizes and places the land, and gives it its first heights. */
ELEM__PRIVATE elem_result elem__terrain_load(elem_terrain *terrain, const elem_terrain_desc *desc);

/* Checks the host's heights, which are `width` to a row. */
ELEM__PRIVATE elem_result elem__terrain_check_heights(elem_context *el, const char *name,
                                                      const float *heights, int width, int height);

ELEM__PRIVATE elem_result elem__terrain_check_point(elem__env *env, const char *name,
                                                    const float *point);

/* A texture with a texel for each cell. */
ELEM__PRIVATE elem__texture_desc elem__terrain_grid(const elem_terrain *terrain, const char *label,
                                                    unsigned format);
ELEM__PRIVATE void elem__terrain_dispatch(elem_terrain *terrain, const void *uniforms, size_t bytes,
                                          const int count[2]);

ELEM__PRIVATE elem_result elem__terrain_maps_init(elem_terrain *terrain);
ELEM__PRIVATE elem_result elem__terrain_maps_tune(elem_terrain *terrain);
ELEM__PRIVATE elem_result elem__terrain_prepare(elem__effect *effect, unsigned wanted);
ELEM__PRIVATE elem_result elem__terrain_surface_init(elem_terrain *terrain);
ELEM__PRIVATE elem_result elem__terrain_surface_tune(elem_terrain *terrain);
ELEM__PRIVATE elem_result elem__terrain_surface_draw(elem__effect *effect);

ELEM__PRIVATE elem_result elem__erosion_preload(elem__effect *effect);
