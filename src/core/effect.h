#pragma once
#include "core/program.h"

/* Effects draw, and change the light, in this order. */
typedef enum elem__stage {
    ELEM__STAGE_RELIGHT,
    ELEM__STAGE_GROUND,
    ELEM__STAGE_STAINS,
    ELEM__STAGE_MARKS,
    ELEM__STAGE_SOLIDS,
    ELEM__STAGE_BACKGROUND,
    ELEM__STAGE_CANOPY,
    ELEM__STAGE_AIR,
    ELEM__STAGE_MEDIUM,
    ELEM__STAGE_FAR_TRANSPARENT,
    ELEM__STAGE_TRANSPARENT,
    ELEM__STAGE_NEAR_TRANSPARENT
} elem__stage;

/* What one effect can prepare for others to read in GLSL. Each is made only when needed, once a
 * view. */
enum {
    ELEM__NEED_LAMPS = 1,          /* common/lamps.glsl */
    ELEM__NEED_HARMONICS = 2,      /* elem_sky_ambient in common/environment.glsl */
    ELEM__NEED_REFLECTION = 4,     /* elem_sky_reflection there */
    ELEM__NEED_SHADOW = 8,         /* common/shadow.glsl */
    ELEM__NEED_CANOPY = 16,        /* elem_canopy in common/canopy.glsl */
    ELEM__NEED_CANOPY_SHADOW = 32, /* elem_canopy_shadow there */
    ELEM__NEED_GROUND = 64,        /* common/ground.glsl */
    ELEM__NEED_MEDIUM = 128,       /* common/medium.glsl */
    ELEM__NEED_AIR = 256,          /* with the medium: common/air.glsl */
    ELEM__NEED_SURFACE = 63,       /* common/surface.glsl */
    ELEM__NEED_VEIL = ELEM__NEED_MEDIUM | ELEM__NEED_AIR
};

/* The shared light while effects work on it, in cd/m2 as a white matte surface shows it. The core
 * then multiplies the colours by the exposure. */
typedef struct elem__light {
    elem__vec direction, color, up, down; /* see elem_light */
    elem__vec aloft;                      /* the main light 2 km above the ground, before clouds */
    elem__vec clear_up;                   /* `up` before clouds */
    elem__vec flash;    /* added to `up`, and in part to `down`; in output units */
    elem__vec flash_at; /* where it comes from, in the whole world */
    double exposure;    /* output units per cd/m2 */
    double daylight;    /* 0 at night to 1 by day */
    double flatness;    /* 0..1: how far up and down replace the environment's harmonics */
    int from_sky;
} elem__light;

typedef struct elem__effect elem__effect;

/* Any hook may be NULL. */
typedef struct elem__effect_class {
    const char *name, *prepare_pass, *draw_pass; /* such as "sky", "sky prepare", "sky draw" */
    elem__stage stage;
    int single;        /* a context holds at most one */
    unsigned provides; /* ELEM__NEED_ bits */
    /* Makes what is `wanted` of those for el->camera, and publishes it in its part of el->frame and
     * in el->shared_textures, which start each view zeroed. It must not read el->target. */
    elem_result (*prepare)(elem__effect *effect, unsigned wanted);
    elem_result (*draw)(elem__effect *effect);
    void (*light)(elem__effect *effect, elem__light *light);
    void (*lamps)(elem__effect *effect);   /* calls elem__lamp_offer */
    void (*destroy)(elem__effect *effect); /* for what its owner does not hold */
} elem__effect_class;

/* The first member of every effect's struct. */
struct elem__effect {
    elem__owner owner;
    const elem__effect_class *type;
    elem__effect *next;
    int enabled;
    unsigned drawn_serial;
};

/* Every public call that touches GL or can fail lies between these two, which nest. elem__leave
 * restores the host's state and returns its argument. */
ELEM__PRIVATE void elem__enter(elem_context *el, const char *call);
ELEM__PRIVATE elem_result elem__leave(elem_context *el, elem_result result);

/* A whole _create: allocates `size` zeroed bytes and runs `init`. NULL, with nothing left, if that
 * fails. */
ELEM__PRIVATE void *elem__effect_create(elem_context *el, const char *call,
                                        const elem__effect_class *type, size_t size,
                                        elem_result (*init)(elem__effect *, const void *desc),
                                        const void *desc);

/* A whole _destroy and a whole _draw. The effect may be NULL. */
ELEM__PRIVATE void elem__effect_destroy(void *effect);
ELEM__PRIVATE elem_result elem__effect_draw(void *effect, const char *call, const elem_view *view);

/* An update that changed anything calls this, so that the light and the view are prepared anew. */
ELEM__PRIVATE void elem__changed(elem_context *el);

/* Makes `view` the current one, el->camera. */
ELEM__PRIVATE elem_result elem__view_begin(elem_context *el, const elem_view *view);

/* Has the providers prepare these for the current view. It changes the program and the bindings. */
ELEM__PRIVATE elem_result elem__need(elem_context *el, unsigned needs);

/* The light in output units, with the host's exposure and its own light applied. */
ELEM__PRIVATE const elem__light *elem__shared_light(elem_context *el);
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
