#pragma once
#include "frame/api.h"

/* What it is like at a point, for gameplay. It is found on the CPU, from the effects that the
 * context has, as of their latest updates.
 *
 *   elem_conditions here;
 *   elem_conditions_at(el, player, &here);
 *   soaked += here.rain * seconds;
 */
typedef struct elem_conditions {
    float temperature;  /* of the air outdoors, in Celsius; with no weather, 15 at the ground */
    float wind[3];      /* with its gusts, and less indoors, in units a second */
    float rain, snow;   /* that reach the point, in mm/h of water */
    float shelter;      /* 0 in the open to 1 under a roof */
    float sun;          /* the share of the sun's beam that clouds, land and casters leave, 0..1;
                           0 once it has set */
    float cloud_shadow; /* 0 clear of clouds and fog to 1 in their full shadow */
    float snow_depth;   /* in units, as for elem_ground_cover_at */
    float water_depth;  /* from the water's surface there to its bed, in units; 0 on dry land */
} elem_conditions;

/* The first answer about roofs or casters waits for the GPU, and later ones do not. Casters and
 * flowing water answer as they were a few frames ago. */
ELEM_API elem_result elem_conditions_at(elem_context *el, const float position[3],
                                        elem_conditions *conditions);
