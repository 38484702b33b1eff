#pragma once
#include "frame/api.h"
#include "effects/fire/hearth.h"

/* Beds of coals: heaps of lumps that glow from their hollows and cracks, flare in the wind, die one
 * by one under ash, and end as charcoal. They are opaque, write depth and cast light. Any number is
 * one draw.
 *
 *   elem_beds *beds = elem_beds_create(el, NULL);
 *   elem_bed bed = elem_bed_at(el, position);
 *   ...each frame:
 *   bed.heat = elem_heat_step(bed.heat, lit, seconds_since_last_frame);
 *   elem_beds_update(beds, &bed, 1);
 *   elem_beds_draw(beds, &view);
 */
typedef struct elem_beds elem_beds;

#define ELEM_MAX_BEDS 262144

typedef struct elem_beds_desc {
    int reserved;         /* 0 */
    elem_quality quality; /* low has coarser lumps and shorter rays; default medium */
} elem_beds_desc;

typedef struct elem_bed {
    float position[3];     /* the centre, on the ground, in units; default 0 */
    float diameter;        /* units, above 0; default 0.7. The coals fill about 0.8 of it. */
    float heat;            /* 0..1: the hottest coal is at 850 + 450 * heat kelvin; default 1 */
    float normal[3];       /* of the ground, any length; default 0: straight up */
    float strength;        /* times the glow, 0..100; default 1 */
    elem_cast_light light; /* default: no box, and strength 1; elem_fire_step sets it */
    uint32_t seed;         /* picks the lumps and the flicker; default 0 */
    float color[3];        /* the glow's hue, linear, 0..1e6, at any brightness: a flame's colour
                              suits it; default 0: a black body's */
} elem_bed;

/* The default bed at a position, in the host's axes and units. */
ELEM_API elem_bed elem_bed_at(const elem_context *el, const float position[3]);
ELEM_API elem_bed elem_bed_defaults(void); /* the same at 0, for a world in metres */

ELEM_API elem_beds *elem_beds_create(elem_context *el, const elem_beds_desc *desc);

/* Copies the beds, in place of the earlier ones. Only those that changed are uploaded. */
ELEM_API elem_result elem_beds_update(elem_beds *beds, const elem_bed *items, size_t count);
ELEM_API elem_result elem_beds_draw(elem_beds *beds, const elem_view *view);
ELEM_API void elem_beds_destroy(elem_beds *beds);

/* The heat after `seconds` more: it nears 1 with a time constant of 4 s while lit, and 0 with one
 * of 60 s once put out, whatever the frame rate. Always 0..1: bad input counts as 0. */
ELEM_API float elem_heat_step(float heat, int lit, float seconds);

/* The GL name of the coals' colours: a 2D RGBA32F texture in output units. Texel centres run from
 * 0 to 1, in 32 columns from dullest to hottest, and in 24 rows of heat. 0 on failure. */
ELEM_API unsigned elem_beds_color_table(const elem_beds *beds);
