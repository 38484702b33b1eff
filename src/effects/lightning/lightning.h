#pragma once
#include "frame/api.h"

/* Branching bolts that light clouds, fog and scene together. Strikes are a function of the seed and
 * the clock, so they replay, and the host can ask for past and future ones to time its thunder.
 *
 *   elem_lightning *lightning = elem_lightning_create(el, NULL);
 *   elem_lightning_draw(lightning, &view);      after the fog, or by elem_draw
 *   elem_strike strikes[4];
 *   size_t count = elem_lightning_strikes(lightning, last_time, time, strikes, 4);
 */
typedef struct elem_lightning elem_lightning;

typedef struct elem_lightning_desc {
    uint32_t seed; /* default 0 */
} elem_lightning_desc;

/* The look changes continuously with each of these: as the rate grows, strikes fade in. */
typedef struct elem_lightning_params {
    float rate;           /* mean strikes a minute, 0..30; default 10 */
    float center[3];      /* of the storm, in units; elem_set_ground sets its height; default 0 */
    float least_distance; /* of a strike from the centre, in metres, 0..1e5; default 600 */
    float most_distance;  /* the same, least_distance..1e5; default 3000 */
    float base_height;    /* metres up to the clouds, 0..20000; default 0: as clouds or weather */
    float ground_share;   /* of strikes that come down out of the cloud, 0..1; default 0.6 */
    float flashes;        /* the most in one strike, and so in any second, 1..8; default 3. More
                             than 3 can harm people with photosensitive epilepsy. */
    float brightness;     /* times the bolt and its light, 0..100; default 1 */
    float color[3];       /* 0..1; default (0.72, 0.74, 1) */
} elem_lightning_params;

typedef struct elem_strike {
    double time;       /* of its first flash, on the library's clock */
    float position[3]; /* where it meets the ground, or its place in the cloud, in units */
    float strength;    /* above 0, up to 1 */
    int grounded;      /* nonzero if it comes down */
} elem_strike;

/* The longest span of one query, in seconds. */
#define ELEM_MAX_STRIKE_SPAN 86400

ELEM_API elem_lightning_params elem_lightning_defaults(void);
ELEM_API elem_lightning *elem_lightning_create(elem_context *el, const elem_lightning_desc *desc);
ELEM_API elem_lightning *elem_get_lightning(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_lightning_update(elem_lightning *lightning,
                                           const elem_lightning_params *params);

/* The defaults for NULL. */
ELEM_API elem_lightning_params elem_lightning_get_params(const elem_lightning *lightning);

/* Writes the strikes with from <= time < to, the earliest first, and returns how many: at most
 * `capacity`, and 0 on failure or if `to` is not after `from`. */
ELEM_API size_t elem_lightning_strikes(elem_lightning *lightning, double from, double to,
                                       elem_strike *strikes, size_t capacity);

ELEM_API elem_result elem_lightning_draw(elem_lightning *lightning, const elem_view *view);
ELEM_API void elem_lightning_destroy(elem_lightning *lightning);
