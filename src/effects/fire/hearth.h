#pragma once
#include "frame/api.h"

/* The flickering light that a bed of coals, a flame or a jet adds to the lamps (elem_get_lamps).
 * Its colour and range follow from the fire. It fades by day.
 *
 * elem_fire_preset makes small fires cast more than their natural light: a candle's strength is 12,
 * a torch's 24 and a brazier's 1.5. To brighten a preset, multiply its strength. */
typedef struct elem_cast_light {
    float strength;            /* times the natural light, 0..100; 0 casts none; default 1 */
    float box_center[3];       /* the light stays inside this box; units; default 0 */
    float box_half_extents[3]; /* along the host's axes, in units; default 0: no box */
    float box_yaw;             /* turns the box from south toward east, -1e6..1e6; default 0 */
} elem_cast_light;
