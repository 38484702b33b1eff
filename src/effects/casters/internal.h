#pragma once
#include "effects/casters/casters.h"
#include "frame/pass.h"
#include "gl/readback.h"
#include "world/roofs.h"
#include "effects/casters/uniforms.h"

/* The depth textures. Each is a row of square or oblong tiles, or several rows. */
enum { ELEM__SUN_ATLAS, ELEM__ROOF_ATLAS, ELEM__SIDE_ATLAS, ELEM__LAMP_ATLAS, ELEM__ATLASES };

/* The maps, in the order in which they are drawn. */
enum {
    ELEM__ROOF_MAP = ELEM_MAX_CASCADES,
    ELEM__SIDE_MAPS,
    ELEM__LAMP_MAPS = ELEM__SIDE_MAPS + ELEM_GPU_CASTER_SIDES,
    ELEM__CASTER_MAPS = ELEM__LAMP_MAPS + 6 * ELEM_MAX_SHADOWED_LAMPS
};

/* A map's camera, in the whole world. All zero for a map that is not in use. */
typedef struct elem__caster_box {
    elem__vec center, axes[3]; /* right, up and back */
    double half[3];            /* of a box; a lamp's face has 0, and its near and far distances */
} elem__caster_box;

typedef struct elem__caster_map {
    elem__caster_box box;
    int due;        /* what its tile holds is of no use */
    unsigned epoch; /* of the geometry that it shows */
    double time;    /* when it was drawn */
} elem__caster_map;

typedef struct elem__caster_atlas {
    elem__texture texture;
    unsigned framebuffer;
} elem__caster_atlas;

/* What the CPU knows of the maps; see effects/casters/copy.comp. */
typedef struct elem__caster_copy {
    elem__caster_box suns[2];
    elem__vec corner;
    int has_grid;
    unsigned version;
    double time;
} elem__caster_copy;

/* All that is kept for one camera. */
typedef struct elem__caster_set {
    elem__caster_atlas atlases[ELEM__ATLASES];
    elem__caster_map maps[ELEM__CASTER_MAPS];
    double lamp_strengths[ELEM_MAX_SHADOWED_LAMPS];
    elem_view view;
    elem__vec eye, focus;
    double time;
    int reversed;       /* stored depth falls with distance */
    unsigned used;      /* the number of its last loop */
    unsigned version;   /* counts the loops that drew anything */
    elem__roofs roofs;  /* made from the roof map, */
    elem__texture grid; /* and from that and the side maps */
    elem__vec corner;   /* of the grid: west, low and north */
    int has_roofs, has_grid, roofs_due, grid_due;

    elem__readback readback;
    elem__caster_copy copy, coming;
    uint32_t *copied; /* NULL until the CPU first asks */
} elem__caster_set;

/* A loop under way. */
typedef struct elem__caster_loop {
    elem__caster_set *set; /* NULL between loops */
    const elem_view *pass; /* tells it from a nested one */
    int next, drawing;     /* maps; the second is with the host, or -1 */
    int zero_to_one, flipped, rewound;
    int restarted, cut;
    unsigned framebuffer;
    elem__state held; /* a guard of its own, which lasts from call to call */
} elem__caster_loop;

struct elem_casters {
    elem__effect effect;
    elem_casters_desc desc;
    int cascades, tiles[ELEM__ATLASES][2]; /* a tile's texels */
    unsigned samplers[2];                  /* for plain and for reversed depth */
    elem__program see, spread, copy;
    elem__texture spare_grid;
    elem__buffer copy_buffer;
    elem__caster_set sets[ELEM_MAX_CASTER_VIEWS];
    elem__caster_loop loop;
    unsigned epoch, loops; /* the first counts the loops before which geometry may have moved */
    int still, tuned;
};

/* Makes all that depends on the quality. After a failure there are no maps until a loop tries
 * again. */
ELEM__PRIVATE elem_result elem__casters_tune(elem__effect *effect);

/* A map's atlas, and its tile as x, y, width and height. */
ELEM__PRIVATE int elem__caster_tile(const elem_casters *casters, int map, int tile[4]);

/* Places a set's maps for el->camera, and marks those that must be drawn. */
ELEM__PRIVATE void elem__casters_place(elem_casters *casters, elem__caster_set *set, int reversed);

/* Rows that take a point, given from `origin`, to a box's cube: -1..1, with z growing as depth. */
ELEM__PRIVATE void elem__caster_rows(const elem__caster_box *box, elem__vec origin, int reversed,
                                     elem_gpu_vec4 rows[3]);
ELEM__PRIVATE int elem__caster_ready(const elem__caster_map *map);

/* The set whose camera is nearest, or NULL before the first loop. */
ELEM__PRIVATE elem__caster_set *elem__casters_nearest(elem_casters *casters, elem__vec eye);

ELEM__PRIVATE void elem__casters_close(elem_casters *casters, int abandoned);
ELEM__PRIVATE elem_result elem__casters_prepare(elem__effect *effect, unsigned wanted);

/* Makes the roofs and the grid anew, if their maps have changed. */
ELEM__PRIVATE elem_result elem__casters_digest(elem_casters *casters, elem__caster_set *set);

ELEM__PRIVATE void elem__casters_copy(elem_casters *casters, elem__caster_set *set);
ELEM__PRIVATE double elem__casters_openness(elem__effect *effect, elem__vec p, int to_sun);
