#pragma once
#include "frame/api.h"
#include "effects/fire/hearth.h"
#include "world/sweep.h"

/* Flames, jets of flame and blasts, with their sparks, smoke and light. All are functions of the
 * clock. Any number takes the same few passes. Draw them after the fog.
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
#define ELEM_MAX_BLASTS 1024

/* The default `birth` and `end`, on the clock. */
#define ELEM_LONG_AGO (-1e30f)
#define ELEM_NEVER 1e30f

typedef struct elem_fire_desc {
    elem_quality quality; /* low has coarser flames and fewer puffs of smoke; default medium */
} elem_fire_desc;

/* Where a flame has been. elem_flame_move keeps it; all zero is no record. */
typedef struct elem_trail {
    double time;          /* on the clock, of the last move */
    int count;            /* 0..12 */
    float ages[12];       /* seconds before `time`, rising */
    float offsets[12][3]; /* from the flame's position, in units */
} elem_trail;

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

    /* These two say where it has been, so that it streams back and leaves its smoke behind. They
     * do not move it: set `position` each frame. */
    float velocity[3];     /* units a second; default 0 */
    float acceleration[3]; /* units a second squared, such as gravity; default 0 */
    float roundness;       /* 0 stands on its base, 1 is a ball about `position`; default 0. Speed
                              rounds any flame, wholly from 9 m/s. */
    float smoke_color[3];  /* albedo, 0..1; default (0.22, 0.21, 0.21). Smouldering pales it. */
    double birth;          /* when it is lit, on the clock; default ELEM_LONG_AGO */
    double end;       /* when it goes out; default ELEM_NEVER. Leave it where it was then, until
                         elem_flame_is_gone. If both are 0 it always burns. */
    elem_trail trail; /* if it has a record, that takes the place of `acceleration` */
} elem_flame;

/* With no direction, a dragon's breath: from the sweep's mouth down to the ground, and along it to
 * reach_far. With one, a flamethrower or a rocket's exhaust: straight from sweep.mouth, as wide as
 * sweep.flame_width, with no swing and no ground. */
typedef struct elem_jet {
    elem_sweep sweep; /* the same that scorches the paving; default elem_sweep_defaults() */
    float burn;       /* 0..1: how far along its way the flame gets, 0 for none; default 1 */
    float color[3];   /* these four as for elem_flame, with the same defaults */
    float sparks;
    float smoke;
    elem_cast_light light;
    uint32_t seed; /* default 0 */

    float direction[3];   /* any length; default 0: it follows the sweep */
    float length;         /* with a direction, its reach in units; default 6 */
    float stop_point[3];  /* it stops at the plane through this point, and splashes; units */
    float stop_normal[3]; /* of that plane, any length; default 0: no plane */
    float velocity[3];    /* of the mouth. This and the rest are as for elem_flame. */
    float smoke_color[3]; /* default (0.09, 0.085, 0.085) */
    double birth, end;
} elem_jet;

/* A flash, a ball of fire that rolls up into smoke, sparks, and a ring of dust. The defaults are a
 * barrel's; see elem_blast_preset for others. */
typedef struct elem_blast {
    float position[3];  /* units; default 0 */
    float radius;       /* that the ball swells to, in units, above 0; default 2 */
    double birth;       /* on the clock; default ELEM_LONG_AGO, which stands for when it is added */
    float direction[3]; /* out of the ground or wall, or along a gun; default 0: straight up */
    float focus;        /* 0 bursts all around, 1 shoots along `direction`; default 0 */
    float swell_time;   /* seconds to reach most of its size, 0.001..100; default 0.16 */
    float burn_time;    /* until the flames are out, 0..100; 0 for none; default 1.1 */
    float smoke_time;   /* that a billow of smoke lasts, 0.001..600; default 6 */
    float pour_time;    /* over which the billows come out, 0..600; default 0: all at once */
    float color[3];     /* as for elem_flame, with the same default */
    float sparks;       /* 0..8, with 96 for each; default 1 */
    float smoke;        /* its thickness, 0..8; default 1 */
    float smoke_color[3]; /* albedo, 0..1; default (0.1, 0.095, 0.09) */
    float dust;           /* the thickness of the ring, 0..8; default 1. Give 0 in mid-air. */
    float dust_color[3];  /* albedo, 0..1; default (0.42, 0.35, 0.27) */
    elem_cast_light light;
    uint32_t seed; /* default 0. Its birth varies a blast too. */
} elem_blast;

/* The defaults in the host's axes and units. A jet's mouth is 2 m above `position`. */
ELEM_API elem_flame elem_flame_at(const elem_context *el, const float position[3]);
ELEM_API elem_jet elem_jet_at(const elem_context *el, const float position[3]);
ELEM_API elem_blast elem_blast_at(const elem_context *el, const float position[3]);

/* The same at 0, for a world in metres with Y up. */
ELEM_API elem_flame elem_flame_defaults(void);
ELEM_API elem_jet elem_jet_defaults(void);
ELEM_API elem_blast elem_blast_defaults(void);

/* For a flame on any path: sets its position, its velocity and its trail. Call it once a frame,
 * after elem_set_time. To jump with no streak, set trail.count to 0 first. */
ELEM_API elem_result elem_flame_move(elem_context *el, elem_flame *flame, const float position[3]);

/* Nonzero once it has ended and the last of its smoke has cleared. */
ELEM_API int elem_flame_is_gone(const elem_context *el, const elem_flame *flame);

ELEM_API elem_fire *elem_fire_create(elem_context *el, const elem_fire_desc *desc);

/* Each copies its array, in place of the earlier one. */
ELEM_API elem_result elem_fire_update(elem_fire *fire, const elem_flame *flames, size_t count);
ELEM_API elem_result elem_fire_update_jets(elem_fire *fire, const elem_jet *jets, size_t count);

/* Keeps a copy, which plays whenever the clock passes its birth. Past ELEM_MAX_BLASTS, it takes the
 * place of the one that is over soonest. */
ELEM_API elem_result elem_fire_add_blast(elem_fire *fire, const elem_blast *blast);

/* Drops the blasts that are born after `seconds`. -1e30 drops all. */
ELEM_API elem_result elem_fire_rewind_blasts(elem_fire *fire, double seconds);

/* With no depth buffer and no view.depth_texture, it draws over everything. */
ELEM_API elem_result elem_fire_draw(elem_fire *fire, const elem_view *view);
ELEM_API void elem_fire_destroy(elem_fire *fire);
