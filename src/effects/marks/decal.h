#pragma once
#include "frame/api.h"

typedef enum elem_decal_shape {
    ELEM_DECAL_ELLIPSE = 0, /* 1 - smoothstep(1 - softness, 1, radius) */
    ELEM_DECAL_RECTANGLE,   /* the same along each side */
    ELEM_DECAL_ATLAS,       /* that rectangle, showing atlas_rect of the host's atlas */
    ELEM_DECAL_BULLET_HOLE, /* the rest are built in, and vary with the seed */
    ELEM_DECAL_SCORCH,
    ELEM_DECAL_CRACK,
    ELEM_DECAL_SPLAT,
    ELEM_DECAL_PUDDLE,
    ELEM_DECAL_SPRAY,    /* a disc of grains */
    ELEM_DECAL_TREAD,    /* a tyre's track, which joins end to end along `up` */
    ELEM_DECAL_FOOTPRINT /* a boot's, toes toward `up`; best 0.4 times as wide as long */
} elem_decal_shape;

typedef enum elem_decal_blend {
    ELEM_DECAL_MULTIPLY = 0, /* white marks nothing, black is a hole, and it cannot brighten */
    ELEM_DECAL_PAINT,        /* covers the surface with `color`, lit by the shared light */
    ELEM_DECAL_GLOW,         /* multiplies, and adds embers that cool */
    ELEM_DECAL_WET           /* multiplies, and adds reflections of the shared light */
} elem_decal_blend;

#define ELEM_MAX_DECAL_ANCHORS 1023

/* As a birth: the decal's age is 0 at any time. */
#define ELEM_DECAL_AGELESS (-1e30)

/* A projector box, and the mark that it leaves on the surfaces inside it. */
typedef struct elem_decal {
    float center[3];        /* units; default 0 */
    float half_extents[3];  /* across, up and along, in units, above 0; default 0.5, 0.5 and
                               0.25 metres */
    float forward[3];       /* toward the surface; any length above 0; default down */
    float up[3];            /* the top of the mark; not parallel to forward; default north */
    float color[3];         /* linear, 0..1; it tints an atlas; default 0 */
    float softness;         /* the share of the radius over which the edge fades, 0..1; the
                               built-in shapes have their own edges; default 0.25 */
    float facing_cos;       /* marks only where -dot(normal, forward) >= this, -1..1; default 0.1 */
    float facing_fade;      /* fades in over this much above facing_cos, 0..2; default 0.25 */
    float depth_fade;       /* the share of the half depth over which it fades, 0..1; default 0 */
    float fade_distance;    /* fades from 3/4 of this far from the eye to nothing at it, in
                               units; default 0: never */
    float opacity;          /* 0..1; default 1 */
    elem_decal_shape shape; /* default ELEM_DECAL_ELLIPSE */
    elem_decal_blend blend; /* default ELEM_DECAL_MULTIPLY */
    uint32_t seed;          /* any; default 0 */
    float atlas_rect[4];    /* u, v of the mark's bottom left, then of its top right, 0..1;
                               default 0, 0, 1, 1 */
    float roughness;        /* of paint and of water, 0..1; default 0.6 */
    float bump;             /* times the slopes of its shape or normal map, 0..10; default 1 */
    float emission[3];      /* of fresh embers, in output units, 0..1e4; default 6, 1.8, 0.25 */
    float cooling;          /* embers' heat is exp(-age / cooling), in seconds, 0..1e9, with 0 for
                               no cooling; default 4 */
    float lifetime;         /* the age at which it is gone, in seconds, 0..1e9; default 0: never */
    float fade_time;        /* it fades over this long before that, 0..1e9; default 1 */
    int anchor;             /* 1..ELEM_MAX_DECAL_ANCHORS: the box is in that anchor's model
                               space (elem_decals_set_anchor); default 0: in the world */
    int reserved;           /* 0 */
    double birth;           /* on the clock, within +-1e12; it is not drawn before then; default
                               ELEM_DECAL_AGELESS */
} elem_decal;

/* A black spot a metre across on level ground at `position`, in the context's axes and units. */
ELEM_API elem_decal elem_decal_at(const elem_context *el, const float position[3]);

/* The same at 0 in a world of metres with +Y up and -Z north, for code that has no context. */
ELEM_API elem_decal elem_decal_defaults(void);

/* A bullet hole `size` units across, turned and seeded by its position. `normal` points out of the
 * surface. Bad input is reported by the call that takes the decal. */
ELEM_API elem_decal elem_decal_from_hit(const float point[3], const float normal[3], float size);

/* Sets the shape, with the blend, colour and roughness that suit it: a puddle is wet, a splat is
 * glossy red paint, a scorch glows and an atlas is white paint. The rest multiply by black. */
ELEM_API void elem_decal_style(elem_decal *decal, elem_decal_shape shape);
