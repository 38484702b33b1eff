#pragma once
#include "world/api.h"

/* A flame that swings from side to side, as a dragon's breath does. Give one sweep to a patch of
 * paving and to a jet, and flame and scorch stay in step. At time t its axis points along
 *   heading + amplitude * sin(2 pi t / period),
 * an angle from south toward east (from +Z toward +X in the default world).
 *
 *   elem_sweep sweep = elem_sweep_at(el, dragons_feet);
 *   if (elem_sweep_flame(el, &sweep, player_position) > 0.5f)
 *       health -= 40 * step;
 */
typedef struct elem_sweep {
    float mouth[3];    /* where the flame starts, in units; default (0, 2, 0) */
    float drop;        /* from the mouth down to the ground, in units, 0 or more; default 2 */
    float heading;     /* the middle of the swing, -1e6..1e6; default 0 */
    float amplitude;   /* of the swing to each side, 0..pi; default 0.72 */
    float period;      /* of a swing there and back, 0.01..1e6 s; default 14 */
    float flame_width; /* the front's full angle at reach_near, 0.001..pi; default 0.2. It is half
                          as wide again at reach_far. */
    float reach_near;  /* the ground burns from this far from the mouth, measured level, */
    float reach_far;   /*   to this, which is greater; in units, 0 or more; default 3 and 19 */
    int enabled;       /* 0: there is no flame, and no other field is read; default 1 */
    int use_sync_time; /* nonzero: t is sync_time; default 0: t is the library's clock */
    double sync_time;  /* seconds, within +-1e12; default 0 */
} elem_sweep;

/* The default sweep in the host's axes and units, with its mouth 2 m above `position`. */
ELEM_API elem_sweep elem_sweep_at(const elem_context *el, const float position[3]);
ELEM_API elem_sweep elem_sweep_defaults(void); /* the same at 0, for metres with Y up */

/* Writes the level unit vector along which the flame points now. */
ELEM_API elem_result elem_sweep_axis(elem_context *el, const elem_sweep *sweep, float direction[3]);

/* Seconds since the flame's axis last crossed a point, whose height is ignored. It is -1 where the
 * flame never comes, and on failure. */
ELEM_API float elem_sweep_age(elem_context *el, const elem_sweep *sweep, const float point[3]);

/* How deep in the flame a point is now, whatever its height: 1 on the axis, 0.5 at the front's
 * edge, and 0 at twice that angle, out of reach and on failure. */
ELEM_API float elem_sweep_flame(elem_context *el, const elem_sweep *sweep, const float point[3]);
