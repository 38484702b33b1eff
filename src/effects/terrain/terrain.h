#pragma once
#include "frame/api.h"

/* Land: a grid of heights, the host's or generated, that can be eroded, edited, asked about and
 * drawn. It is the ground for fog, clouds, rain, lightning and water, and shades all that the main
 * light lights. A context has at most one.
 *
 *   elem_terrain *terrain = elem_terrain_create(el, NULL);      4 km of mountains
 *   elem_terrain_erode(terrain, NULL);
 *   eye[1] = elem_terrain_height(terrain, eye) + 1.7f;
 *   elem_terrain_draw(terrain, &view);                          before the sky; or elem_draw
 */
typedef struct elem_terrain elem_terrain;

#define ELEM_MAX_TERRAIN_SIZE 4096
#define ELEM_MAX_EROSION_STEPS 10000

typedef enum elem_terrain_shape {
    ELEM_TERRAIN_MOUNTAINS = 0,
    ELEM_TERRAIN_HILLS,
    ELEM_TERRAIN_ISLAND, /* its coast is at height 0 */
    ELEM_TERRAIN_DUNES
} elem_terrain_shape;

/* Give one of `heights`, `samples` and `texture`, which are copied, or none for generated land. A
 * row runs west to east, and rows north to south. Each height stands at its cell's centre. */
typedef struct elem_terrain_desc {
    const float *heights; /* in units above the origin */
    int width, height;    /* in cells, 2..ELEM_MAX_TERRAIN_SIZE; default 512, or the texture's */
    float origin[3];      /* the north-west corner, at the height that counts as 0, in units */
    float extent[2];      /* eastward and southward, in units; default, if generated, 8 m a cell */
    const uint16_t *samples;
    unsigned texture; /* 2D, fixed-point or float; its red is read */
    float scale;      /* units for each step of `samples`, or for 1 in `texture`; default 1 */
    elem_terrain_shape shape;
    uint32_t seed;
    float relief; /* of generated land, in units; default: what suits the shape and the extent */
    int no_draw;  /* nonzero if the host draws the land itself */
    elem_quality quality;
} elem_terrain_desc;

/* Colours are albedos, 0..1. */
typedef struct elem_terrain_params {
    float grass;      /* 0 barren to 1 lush; default 0.8 */
    float dryness;    /* of the grass: 0 in spring to 1 for straw; default 0.2 */
    float grass_line; /* grass ends about this many metres above the valley floor; default 800 */
    float sand_line;  /* sand lies up to this many metres above the origin; default -1e9 */
    float grass_color[3]; /* default (0.065, 0.115, 0.025) */
    float straw_color[3]; /* default (0.24, 0.19, 0.075) */
    float soil_color[3];  /* default (0.15, 0.105, 0.065) */
    float rock_color[3];  /* default (0.15, 0.145, 0.135) */
    float sand_color[3];  /* default (0.5, 0.37, 0.21) */
} elem_terrain_params;

ELEM_API elem_terrain_params elem_terrain_defaults(void);
ELEM_API elem_terrain *elem_terrain_create(elem_context *el, const elem_terrain_desc *desc);
ELEM_API elem_terrain *elem_get_terrain(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_terrain_update(elem_terrain *terrain, const elem_terrain_params *params);
ELEM_API elem_terrain_params elem_terrain_get_params(const elem_terrain *terrain);

/* Its width, height, origin and extent as they are now; the rest is zero. */
ELEM_API elem_terrain_desc elem_terrain_get_desc(const elem_terrain *terrain);
ELEM_API elem_result elem_terrain_draw(elem_terrain *terrain, const elem_view *view);
ELEM_API void elem_terrain_destroy(elem_terrain *terrain);

/* All width * height heights, as in the desc. It waits for the GPU if that has changed them. */
ELEM_API elem_result elem_terrain_read(elem_terrain *terrain, float *heights);

/* Replaces a rectangle of cells with width * height heights. */
ELEM_API elem_result elem_terrain_write(elem_terrain *terrain, int column, int row, int width,
                                        int height, const float *heights);

/* Round edits that fade out toward `radius`. Flattening brings the inner half of it to the height
 * of `center`; the other two ignore that height. All lengths are in units. */
ELEM_API elem_result elem_terrain_raise(elem_terrain *terrain, const float center[3], float radius,
                                        float height);
ELEM_API elem_result elem_terrain_dig(elem_terrain *terrain, const float center[3], float radius,
                                      float depth);
ELEM_API elem_result elem_terrain_flatten(elem_terrain *terrain, const float center[3],
                                          float radius);

/* These three make no GL call. They see the host's edits at once, and what water or a slice of
 * erosion does some frames later. The height is the coordinate along the up axis; beyond the
 * terrain, it and the normal are those of the nearest edge. */
ELEM_API float elem_terrain_height(const elem_terrain *terrain, const float position[3]);
ELEM_API elem_result elem_terrain_normal(const elem_terrain *terrain, const float position[3],
                                         float normal[3]);

typedef struct elem_terrain_hit {
    float position[3], normal[3];
    float distance; /* in units; 0 for a ray that starts under the ground */
} elem_terrain_hit;

/* Returns 1 if the ray meets the land within `reach` units, and then fills `hit` unless NULL. */
ELEM_API int elem_terrain_ray(const elem_terrain *terrain, const float from[3],
                              const float direction[3], float reach, elem_terrain_hit *hit);

typedef struct elem_erosion {
    float hydraulic;      /* how hard rivers cut, 0..10; 0 also leaves hollows alone; default 1 */
    float deposition;     /* how readily they drop their load in fans, 0..2; default 0.3 */
    float thermal;        /* how fast steep slopes slide, 0..1; default 1 */
    float talus_deg;      /* the steepest slope of loose ground, 5..85; default 35 */
    float rock_talus_deg; /* and of bare rock, talus_deg..89; default 45 */
    float uplift;         /* of all but the edge, in metres a step, 0..100; default 0 */
    int steps;            /* on each grid, 1..ELEM_MAX_EROSION_STEPS; default 80 */
    int grids;            /* at most this many, each twice as fine as the last; 1..12; default 12 */
    uint32_t seed;
} elem_erosion;

ELEM_API elem_erosion elem_erosion_defaults(void);

/* Erodes the land, and waits for the result. NULL is the defaults. */
ELEM_API elem_result elem_terrain_erode(elem_terrain *terrain, const elem_erosion *erosion);

/* The same over many frames, with the same result. A slice does the work of `steps` steps on the
 * whole grid and never waits. `progress`, which may be NULL, reaches 1 when all is done. */
ELEM_API elem_result elem_terrain_erode_begin(elem_terrain *terrain, const elem_erosion *erosion);
ELEM_API elem_result elem_terrain_erode_slice(elem_terrain *terrain, int steps, float *progress);
