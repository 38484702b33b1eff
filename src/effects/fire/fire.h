#pragma once
#include "frame/api.h"
#include "effects/fire/hearth.h"
#include "world/sweep.h"

/* Flames with their sparks, smoke and light, and jets of flame that follow a sweep. All are
 * functions of the clock. Any number is three draws at most. Draw them after the fog.
 *
 *   elem_fire *fire = elem_fire_create(el, NULL);
 *   elem_flame flame = elem_flame_at(el, position);      (or see elem_fire_preset)
 *   elem_fire_update(fire, &flame, 1);
 *   ...each frame:
 *   elem_fire_draw(fire, &view);
 */
typedef struct elem_fire elem_fire;

#define ELEM_MAX_FLAMES 262144
#define ELEM_MAX_JETS 256

typedef struct elem_fire_desc {
    elem_quality quality; /* low has coarser flames and half the smoke's puffs; default medium */
} elem_fire_desc;

typedef struct elem_flame {
    float position[3]; /* the middle of its base, in units; default 0 */
    float diameter;    /* of its base, in units, above 0; default 0.5. It sets the pace, which
                          changes in steps: to make a fire grow, change `burn`. */
    float height;      /* that the tongues reach at full burn, in units, above 0; default 0.8 */
    float burn;        /* 0..1: the size of the flames, 0 for none; default 1 */
    float heat;        /* of the fuel, 0..1; default 1. Smoke and sparks follow it, and where it
                          is above `burn` the fire smoulders, with thick white smoke. */
    float turbulence;  /* 0 for a candle's still flame to 1 for ragged tongues; default 1 */
    float lean;        /* the share of the wind that reaches it, 0..1; default 1 */
    float color[3];    /* of the flames' middle in output units, 0..100; default (3, 0.85, 0.09).
                          Hotter parts are paler and brighter, cooler ones deeper. */
    float sparks;      /* 0..8, with about 48 in the air for each; default 1 */
    float smoke;       /* its thickness, 0..8; default 1 */
    elem_cast_light light; /* default: no box, and strength 1; see elem_cast_light for presets */
    uint32_t seed;         /* fires with different seeds move differently; default 0 */
} elem_flame;

/* A dragon's breath: from the sweep's mouth down to the ground, and along it to reach_far. */
typedef struct elem_jet {
    elem_sweep sweep; /* the same that scorches the paving; default elem_sweep_defaults() */
    float burn;       /* 0..1: how far along its way the flame gets, 0 for none; default 1 */
    float color[3];   /* these four as for elem_flame, with the same defaults */
    float sparks;
    float smoke;
    elem_cast_light light;
    uint32_t seed; /* default 0 */
} elem_jet;

/* The defaults in the host's axes and units. A jet's mouth is 2 m above `position`. */
ELEM_API elem_flame elem_flame_at(const elem_context *el, const float position[3]);
ELEM_API elem_jet elem_jet_at(const elem_context *el, const float position[3]);

/* The same at 0, for a world in metres with Y up. */
ELEM_API elem_flame elem_flame_defaults(void);
ELEM_API elem_jet elem_jet_defaults(void);

ELEM_API elem_fire *elem_fire_create(elem_context *el, const elem_fire_desc *desc);

/* Each copies its array, in place of the earlier one. Only what changed is uploaded. */
ELEM_API elem_result elem_fire_update(elem_fire *fire, const elem_flame *flames, size_t count);
ELEM_API elem_result elem_fire_update_jets(elem_fire *fire, const elem_jet *jets, size_t count);

/* With no depth buffer and no view.depth_texture, it draws over everything. */
ELEM_API elem_result elem_fire_draw(elem_fire *fire, const elem_view *view);
ELEM_API void elem_fire_destroy(elem_fire *fire);
