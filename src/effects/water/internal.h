#pragma once
#include "effects/water/water.h"
#include "frame/pass.h"
#include "world/land.h"
#include "world/water.h"
#include "effects/water/flow.h"
#include "effects/water/look.h"

/* A cell as the CPU last heard of it, in metres and seconds. */
typedef struct elem__water_cell {
    float bed, depth, east, south;
} elem__water_cell;

typedef struct elem__water_tile {
    double time; /* on the water's clock, of what the CPU has */
    int asked;   /* for how many more reads it comes first */
} elem__water_tile;

/* The CPU's copy, of which the tiles that are asked about are kept freshest. */
typedef struct elem__water_copy {
    elem__water_cell *cells;
    elem__water_tile *tiles;
    int tile_count[2], next_tile[2], in_use;
    int32_t corners[ELEM_GPU_FLOW_ASKED][4]; /* of the tiles that are on their way */
    int coming;
    double coming_time, complete_time;
    elem__buffer answers;
    elem__readback readback;
    elem__program gather;
} elem__water_copy;

/* Water that flows. It keeps its own note of the land's layout, so that it can still be read when
 * the terrain is gone. */
typedef struct elem__water_grid {
    unsigned land_id, land_version;
    int size[2]; /* 0 for still water */
    double cell[2];
    elem__vec corner;
    double time; /* seconds stepped, and a little for each other change */

    elem__texture state[2]; /* see effects/water/flow.h; between steps the first is the newer */
    elem__texture surface;
    elem__texture currents[2]; /* the first is the newer */
    elem__buffer clock, slots, sources;
    int source_count;
    double strongest_source; /* m/s */
    elem__program substep, settle, wear;
    elem__water_copy copy;
} elem__water_grid;

typedef struct elem__water_ring {
    elem__vec position;
    double size, birth;
} elem__water_ring;

typedef struct elem__water_look {
    elem__program shade, make_waves, shrink_waves, make_tops;
    elem__texture waves;
    struct elem_gpu_waves waves_made;
    elem__buffer tops;
    struct elem_gpu_flow_tier tiers[ELEM_GPU_FLOW_TIERS];
    int tier_count, tops_fresh;
    elem__water_ring rings[ELEM_MAX_WATER_RINGS];
    int next_ring;
} elem__water_look;

struct elem_water {
    elem__effect effect;
    elem__water_hook hook;
    elem_water_params params; /* as given, with the axes of then */
    elem__axes axes;
    elem__water_grid grid;
    elem__water_look look;
};

/* ---- water.c */

ELEM__PRIVATE double elem__water_height_in(const elem_water *water, float height); /* of params */

/* Whether there is still water, or a sea, at a place off the grid. */
ELEM__PRIVATE int elem__water_still_at(const elem_water *water, elem__vec p);

ELEM__PRIVATE elem_result elem__water_check_position(elem_water *water, const float *position);

/* ---- flow.c */

/* The depth in metres below which water is not drawn. */
ELEM__PRIVATE double elem__water_film(const elem__water_grid *grid);

ELEM__PRIVATE elem_result elem__water_grid_init(elem_water *water);

/* Fail, with the cause, for still water; the second also if the terrain is gone. */
ELEM__PRIVATE elem_result elem__water_check_grid(elem_water *water);
ELEM__PRIVATE elem_result elem__water_check_land(elem_water *water);

/* Makes the surface from a state that no step has left. */
ELEM__PRIVATE void elem__water_settle(elem_water *water);

/* The same if the terrain has changed. Fails if it is gone. */
ELEM__PRIVATE elem_result elem__water_follow_land(elem_water *water);

/* ---- state.c */

/* Raises all that is below a level of the whole world to it. */
ELEM__PRIVATE elem_result elem__water_flood(elem_water *water, double level);

/* ---- query.c */

ELEM__PRIVATE elem_result elem__water_copy_init(elem_water *water);

/* Says that every cell of the copy has just been written. */
ELEM__PRIVATE void elem__water_copy_is_exact(elem_water *water);
ELEM__PRIVATE elem_result elem__water_copy_poll(elem_water *water);
ELEM__PRIVATE double elem__water_level_at(elem__effect *effect, elem__vec p);

/* ---- draw.c */

ELEM__PRIVATE elem_result elem__water_look_init(elem_water *water);
