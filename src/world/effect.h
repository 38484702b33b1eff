#pragma once
#include "world/context.h"

/* Effects draw in this order, and within a stage by age. */
typedef enum elem__stage {
    ELEM__STAGE_HOST_DEPTH, /* only in a view that shows sprites, which have none of their own */
    /* Opaque things, straight into the host's target. */
    ELEM__STAGE_LAND,
    ELEM__STAGE_PAVING,
    ELEM__STAGE_SOLIDS, /* which take no marks */
    ELEM__STAGE_SKY,
    /* From here on, into the composite's picture. First what lies on surfaces. */
    ELEM__STAGE_RELIGHT, /* takes the host's colours as albedo */
    ELEM__STAGE_FIRELIGHT,
    ELEM__STAGE_SCORCH,
    ELEM__STAGE_STAINS,
    ELEM__STAGE_MARKS,
    ELEM__STAGE_SURFACES_DONE,
    /* Air, clouds and fog call elem__veil_add, and are applied together. */
    ELEM__STAGE_VEIL,
    ELEM__STAGE_VEILED, /* for a look at the picture so far */
    /* Transparent things, which veil themselves. */
    ELEM__STAGE_WATER,
    ELEM__STAGE_FAR,
    ELEM__STAGE_FLAMES,
    ELEM__STAGE_NEAR,
    ELEM__STAGE_HEAT,    /* bends all of that */
    ELEM__STAGE_BLENDED, /* for another */
    ELEM__STAGE_LENS,
    ELEM__STAGES
} elem__stage;

/* Effects work on the shared light in the order in which it comes down to the ground. */
typedef enum elem__light_step {
    ELEM__LIGHT_SKY,
    ELEM__LIGHT_CLOUDS,
    ELEM__LIGHT_FOG,
    ELEM__LIGHT_FLASH,
    ELEM__LIGHT_STEPS
} elem__light_step;

#define ELEM__ON_GROUND (-1e30) /* a height that is under every effect's own ground */
#define ELEM__LOWEST_LEVEL 0.1  /* metres up: a floor lies under it, and skips the search */
#define ELEM__HIGH_EYE 20e3     /* metres: the main light serves every height up to this */

/* The shared light while effects work on it, in cd/m2 as a white matte surface shows it. The core
 * then multiplies the colours by the exposure. */
typedef struct elem__light {
    double y;       /* where it is wanted, in the whole world: a hook applies what lies above */
    double ceiling; /* the eye's y, if that is very high: the main light must serve it too */
    elem__vec direction, color, up, down; /* see elem_light */
    elem__vec aloft;                      /* the main light 2 km above the ground, before clouds */
    elem__vec clear_up;                   /* `up` before clouds */
    elem__vec flash;    /* added to `up`, and in part to `down`; in output units */
    elem__vec flash_at; /* where it comes from, in the whole world */
    double exposure;    /* output units per cd/m2 */
    double glow;        /* times what fire and bolts show: 1 unless that is photometric */
    double daylight;    /* 0 at night to 1 by day */
    double flatness;    /* 0..1: how far up and down replace the sky's ambient table */
    double fogged;      /* 0..1: the share of the sky that fog hides; `flatness` includes it */
    double horizon;     /* the sine of its elevation, under a sky that has a planet; else 0 */
    int from_sky;
} elem__light;

typedef struct elem__effect_class {
    const char *name, *prepare_pass, *draw_pass;
    int single; /* a context holds at most one */
} elem__effect_class;

enum { ELEM__MANY, ELEM__SINGLE };
#define ELEM__CLASS(name, count) \
    { name, name " prepare", name " draw", ELEM__##count }

/* The first member of every effect's struct. Its init sets the hooks that it has. */
typedef struct elem__effect elem__effect;
struct elem__shelter;
struct elem__effect {
    elem__owner owner;
    elem_context *el;
    const elem__effect_class *type;
    elem__effect *next;
    int enabled;
    unsigned drawn_serial;
    elem_quality quality; /* elem_set_quality changes it, and then calls `tune` */

    unsigned provides; /* ELEM__NEED_ bits */
    /* Makes what is `wanted` of those for el->camera, and publishes it in its part of el->frame,
     * which starts each view zeroed, and by elem__publish. It must not read el->target. */
    elem_result (*prepare)(elem__effect *effect, unsigned wanted);
    elem_result (*draw[ELEM__STAGES])(elem__effect *effect);
    void (*light[ELEM__LIGHT_STEPS])(elem__effect *effect, elem__light *light);
    void (*light_levels)(elem__effect *effect); /* calls elem__light_level */
    void (*lamps)(elem__effect *effect);        /* calls elem__lamp_offer */
    /* For world/indoors.h. The first gives a sheltering volume, and returns 0 past the last. */
    int (*shelter)(const elem__effect *effect, size_t index, struct elem__shelter *shelter);
    double (*openness)(elem__effect *effect, elem__vec p, int to_sun);
    /* Makes anew the textures and programs that depend on `quality`. If it fails, the effect must
     * still draw. */
    elem_result (*tune)(elem__effect *effect);
    /* Starts on the programs that it otherwise makes at their first use, and waits for none. */
    elem_result (*preload)(elem__effect *effect);
    /* Fills textures, once, before the next `prepare` or `draw`; so a _create waits for no shader.
     */
    void (*bake)(elem__effect *effect);
    void (*destroy)(elem__effect *effect); /* for what its owner does not hold */
};

/* A whole _create: allocates `size` zeroed bytes and runs `init`. NULL, with nothing left, if that
 * fails. */
ELEM__PRIVATE void *elem__effect_create(elem_context *el, const char *call,
                                        const elem__effect_class *type, size_t size,
                                        elem_result (*init)(elem__effect *, const void *desc),
                                        const void *desc);

/* For an init: checks the quality of a desc, and gives the effect that or else the context's. */
ELEM__PRIVATE elem_result elem__effect_quality(elem__effect *effect, elem_quality of_desc);

/* Runs its `bake` if that is due. It stays due if its program is broken. */
ELEM__PRIVATE void elem__effect_bake(elem__effect *effect);

/* A whole _destroy. The effect may be NULL. */
ELEM__PRIVATE void elem__effect_destroy(void *effect);

/* The oldest effect of a class, enabled or not. NULL if there is none, or no context. */
ELEM__PRIVATE void *elem__effect_find(const elem_context *el, const elem__effect_class *type);

/* The light on the ground in output units, with the host's exposure and its own light applied.
 * During a view, all of these have that view's exposure. */
ELEM__PRIVATE const elem__light *elem__shared_light(elem_context *el);

/* The current view's, without ELEM__LIGHT_FOG: what lights the fog itself. */
ELEM__PRIVATE const elem__light *elem__open_light(elem_context *el);

/* The light at a point in the whole world, and at a height before any clouds or fog. */
ELEM__PRIVATE elem__light elem__light_at(elem_context *el, elem__vec p);
ELEM__PRIVATE elem__light elem__clear_light_at(elem_context *el, double y);

/* Names a height in the whole world at which shaders get the light exactly. They interpolate
 * between such levels. The sky has up to 15, the clouds 9 and the fog 14. */
ELEM__PRIVATE void elem__light_level(elem_context *el, double y);

ELEM__PRIVATE double elem__flicker(double time, double hertz, uint32_t seed); /* -1..1, mean 0 */

/* In the whole world's metres. Zero what does not apply. */
typedef struct elem__lamp {
    elem__vec position, color, direction, box_center, box_half;
    double range, radius, inner_angle, outer_angle, box_yaw;
    double warmth;  /* the radius within which it dries the ground */
    double flicker; /* its colour is times 1 + flicker * elem__flicker(time, hertz, seed) */
    double hertz;
    uint32_t seed;
    int fire; /* fades by day */
} elem__lamp;

ELEM__PRIVATE void elem__lamp_offer(elem_context *el, const elem__lamp *lamp);

/* With ELEM__NEED_LAMPS met: the view's lamps, the strongest first. Past the last, NULL and 0. */
ELEM__PRIVATE const elem__lamp *elem__lamp_ranked(const elem_context *el, int rank, double *score);
