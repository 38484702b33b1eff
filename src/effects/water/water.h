#pragma once
#include "frame/api.h"

/* Lakes, seas, rivers and floods. With no terrain it is still water at a level, which meets the
 * scene wherever the depth buffer says:
 *
 *   elem_water_params lake = elem_water_defaults();
 *   lake.level = 2;
 *   elem_water_update(elem_water_create(el, NULL), &lake);
 *
 * Made after a terrain, it lies on that terrain's grid, starts dry, and flows:
 *
 *   elem_water_set_sources(water, &spring, 1);
 *   elem_water_step(water, seconds_since_last_frame);      each frame
 */
typedef struct elem_water elem_water;

#define ELEM_MAX_WATER_SOURCES 64
#define ELEM_MAX_WATER_RINGS 32 /* at one time; a further drop replaces the oldest */
/* One elem_water_step may need at most this many substeps times cells. A grid counts as at least
 * 65,536 cells. */
#define ELEM_MAX_WATER_WORK 4294967296.0

typedef struct elem_water_desc {
    int still;            /* nonzero for still water at `level` even though there is a terrain */
    elem_quality quality; /* low mirrors only the sky, lights and far scenery; default medium */
} elem_water_desc;

typedef struct elem_water_params {
    float level;     /* of still water and of the sea, in units; default 0 */
    float center[3]; /* of still water that has a radius; its height is not read */
    float radius;    /* in units; default 0: still water reaches the horizon */

    float color[3];    /* the albedo of deep water, 0..1; default (0.006, 0.028, 0.034) */
    float clarity;     /* how far one sees through what floats in it, in units; default 9 m */
    float waves;       /* times the steepness that the wind gives, 0..4; default 1 */
    float wave_length; /* the longest that the wind can raise, in units; default 6 m */
    float foam;        /* times the foam of shores, rapids and crests, 0..4; default 1 */
    float ice;         /* 0 open, from the shallows outward, to 1 on all slow water; default 0 */
    float rain;        /* in mm/h, 0..1e5: rings the surface, and falls on the grid; default 0 */

    /* The rest is for water that flows. */
    float manning;      /* the bed's roughness in s/m^(1/3), 0..1; default 0.03 */
    float evaporation;  /* in mm/h, 0..1e5; default 0 */
    float infiltration; /* into the ground, likewise */
    float melt;         /* in mm/h, 0..1e5, on ground above melt_height; default 0 */
    float melt_height;  /* in units; default 0 */
    int open_edges;     /* nonzero lets water run off the grid; default 0: walls */
    int sea;            /* nonzero surrounds the grid with a sea at `level`. Turning it on fills
                           all below that; later levels come in as a tide. Default 0 */
    float wear;         /* how fast a current moves its bed, 0..100; 1 suits sand; default 0 */
    float top_speed;    /* of currents and of waves, in units a second; default 25 m/s */
} elem_water_params;

/* A spring or a drain. */
typedef struct elem_water_source {
    float position[3]; /* on the grid; its height is not read */
    float radius;      /* half the side of the square that it covers, in units; 0 for one cell */
    float flow;        /* in cubic units a second; a negative one drains what is there */
} elem_water_source;

typedef struct elem_water_sample {
    int wet;          /* nonzero if there is water here */
    float level;      /* the height of its surface, without waves, in units */
    float depth;      /* in units; off the grid, down to the world's ground */
    float current[3]; /* in units a second */
    float age;        /* seconds stepped since this was so */
} elem_water_sample;

ELEM_API elem_water_params elem_water_defaults(void); /* in metres */
ELEM_API elem_water *elem_water_create(elem_context *el, const elem_water_desc *desc);
ELEM_API elem_water *elem_get_water(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_water_update(elem_water *water, const elem_water_params *params);
ELEM_API elem_water_params elem_water_get_params(const elem_water *water);

/* Rings spread from here, from now on the clock. `size` is about that of what fell, in units. */
ELEM_API elem_result elem_water_drop(elem_water *water, const float position[3], float size);

/* The water above or below a position. It never waits for the GPU, so flowing water's answer is a
 * few frames old. */
ELEM_API elem_result elem_water_at(elem_water *water, const float position[3],
                                   elem_water_sample *sample);

ELEM_API elem_result elem_water_draw(elem_water *water, const elem_view *view);
ELEM_API void elem_water_destroy(elem_water *water);

/* ---- Water that flows. Arrays have one entry a cell, laid out as the terrain's heights. */

/* Replaces the springs and drains. */
ELEM_API elem_result elem_water_set_sources(elem_water *water, const elem_water_source *sources,
                                            size_t count);

/* Lets it flow. A step longer than elem_water_longest_step is refused, and changes nothing. */
ELEM_API elem_result elem_water_step(elem_water *water, float seconds);
ELEM_API float elem_water_longest_step(const elem_water *water);

/* Sets every depth, in units, with the water at rest. */
ELEM_API elem_result elem_water_set_depths(elem_water *water, const float *depths);

/* The same for a lake: the depths of water at one level over the whole grid. */
ELEM_API elem_result elem_water_fill(elem_water *water, float level);

/* These wait for the GPU. A current is two floats, eastward and southward, in units a second. */
ELEM_API elem_result elem_water_read(elem_water *water, float *depths);
ELEM_API elem_result elem_water_read_currents(elem_water *water, float *currents);

/* The whole state, from which a run goes on exactly as it would have. Parameters, sources and the
 * terrain's heights are not in it. Saving waits for the GPU. */
ELEM_API size_t elem_water_state_size(const elem_water *water);
ELEM_API elem_result elem_water_save(elem_water *water, void *bytes, size_t size);
ELEM_API elem_result elem_water_load(elem_water *water, const void *bytes, size_t size);
