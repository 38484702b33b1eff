#pragma once
#include "world/sweep.h"

/* Flagstones in running bond, lit by the shared light, and the scorch that fire leaves on them or
 * on the host's own floor. The pattern is fixed to the world, so patches join without a seam. Draw
 * it after the opaque scene: it wins over a floor at its own height.
 *
 *   elem_paving *paving = elem_paving_create(el, NULL);
 *   elem_patch yard = elem_patch_at(el, center);
 *   yard.sweep = elem_sweep_at(el, center);            a flame that swings to and fro
 *   elem_paving_update(paving, &yard, 1);
 *   elem_stroke blast = elem_stroke_at(el, position);  and one that burns once, now
 *   elem_paving_add_stroke(paving, &blast);
 *   elem_paving_draw(paving, &view);
 */
typedef struct elem_paving elem_paving;

#define ELEM_MAX_PATCHES 65536
#define ELEM_MAX_STROKES 1024

typedef struct elem_paving_desc {
    /* Low is matte, with flat joints and no grain or cracks; high has finer textures. */
    elem_quality quality; /* default medium */
    /* At 1, rows are 1.7 m deep and slabs 2.1 to 2.6 m wide. */
    float scale; /* of the whole pattern, 0.1..10; default 1 */
} elem_paving_desc;

/* A rectangle, level unless it is given a normal. Patches in one plane should not overlap. */
typedef struct elem_patch {
    float center[3]; /* units; default 0 */
    float size[2];   /* west to east and north to south, in units, above 0; default 48 */
    int scorch_only; /* nonzero lays the scorch, with no stones, on the ground that the depth
                        buffer holds within `relief` of the patch; default 0 */
    float tint[3];   /* times the stones' colour, 0..1.5; default 1 */
    float heat_tau;  /* heat falls as exp(-age / tau), where a slab's tau is 0.75 to 1.45 times this
                        and its mortar's 1.9 times that; 0.01..1e6 s; default 5 */
    float soot_tau;  /* soot settles to half with this time constant, 0.01..1e6 s; default 22 */
    float glow;      /* times the emission, 0..1000; default 1 */
    /* The strength of a lamp over the sweep's glow, which lights and dries what is around it. */
    float light;      /* 0..100; 1 matches the glow; default 0: none */
    elem_sweep sweep; /* default: not enabled */
    /* The patch and its pattern turn about its centre, and then tip. Patches with the same yaw and
     * normal share one pattern. */
    float yaw;       /* from south toward east, -1e6..1e6; default 0 */
    float normal[3]; /* any length; default 0: straight up */
    float relief;    /* with scorch_only, how far the ground may lie above or below the patch, in
                        units, 0 or more; default 0: a quarter of its longer side */
} elem_patch;

/* A flame that passes once. It burns every patch within half its width of its path. */
typedef struct elem_stroke {
    float from[3], to[3]; /* units; the same point makes a round mark; default 0 */
    float width;          /* units, above 0; default 1 */
    float duration;       /* the flame's time from end to end, 0..1e6 s; default 0: all at once */
    double when;          /* the clock as it starts, within +-1e12 s; default 0 */
} elem_stroke;

/* The defaults in the host's axes and units. The patch's sweep stands at its centre and needs only
 * `enabled`. The stroke is a round mark that starts at the present time of the clock. */
ELEM_API elem_patch elem_patch_at(const elem_context *el, const float position[3]);
ELEM_API elem_stroke elem_stroke_at(const elem_context *el, const float position[3]);

/* The same at 0 and at time 0, for a world in metres with Y up. */
ELEM_API elem_patch elem_patch_defaults(void);
ELEM_API elem_stroke elem_stroke_defaults(void);

ELEM_API elem_paving *elem_paving_create(elem_context *el, const elem_paving_desc *desc);

/* Copies the patches, in place of the earlier ones. A new paving has none. */
ELEM_API elem_result elem_paving_update(elem_paving *paving, const elem_patch *patches,
                                        size_t count);

/* Copies the strokes, in place of the earlier ones. Soot stays as long as its stroke does. */
ELEM_API elem_result elem_paving_set_strokes(elem_paving *paving, const elem_stroke *strokes,
                                             size_t count);

/* Adds one. With ELEM_MAX_STROKES there already, it replaces the one that came first. A stroke
 * fades over the last 128 of these calls before that. */
ELEM_API elem_result elem_paving_add_stroke(elem_paving *paving, const elem_stroke *stroke);

ELEM_API elem_result elem_paving_draw(elem_paving *paving, const elem_view *view);
ELEM_API void elem_paving_destroy(elem_paving *paving);
