#pragma once
#include "effects/fire/beds.h"
#include "effects/fire/fire.h"

/* Whole fires: a bed, a flame and one light from one position.
 *
 *   elem_bed bed;
 *   elem_flame flame;
 *   elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, position, &bed, &flame);
 *   ...each frame:
 *   elem_fire_step(el, &bed, &flame, lit, seconds_since_last_frame);
 *   elem_beds_update(beds, &bed, 1);
 *   elem_fire_update(fire, &flame, 1);
 */
typedef enum elem_fire_kind {
    ELEM_FIRE_CANDLE,   /* 4.5 cm tall, on a glowing wick; light.strength 12 */
    ELEM_FIRE_TORCH,    /* 35 cm tall, on a head 10 cm wide; 4 */
    ELEM_FIRE_BRAZIER,  /* 60 cm tall, on a bed 55 cm wide; 1.5 */
    ELEM_FIRE_CAMPFIRE, /* 80 cm tall, on a bed 70 cm wide; 1 */
    ELEM_FIRE_BONFIRE   /* 3.2 m tall, on a bed 2.4 m wide; 1 */
} elem_fire_kind;

/* Fills a bed and a flame, either of which may be NULL, in the host's units and with a seed made
 * from the position. Given both, the flame casts the light and the bed none. The flame's
 * light.strength is as listed above, so multiply it to brighten or dim the fire. */
ELEM_API elem_result elem_fire_preset(elem_context *el, elem_fire_kind kind,
                                      const float position[3], elem_bed *bed, elem_flame *flame);

/* Lights or douses a fire over `seconds` (0..1e9): the bed's heat moves as in elem_heat_step, the
 * flames rise or sink within a second or two, and as they go the bed takes over their light. */
ELEM_API elem_result elem_fire_step(elem_context *el, elem_bed *bed, elem_flame *flame, int lit,
                                    float seconds);
