#pragma once
#include "effects/fire/beds.h"
#include "effects/fire/fire.h"
#include "effects/marks/decals.h"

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
    ELEM_FIRE_TORCH,    /* 35 cm tall, on a head 10 cm wide; 24 */
    ELEM_FIRE_BRAZIER,  /* 60 cm tall, on a bed 55 cm wide; 1.5 */
    ELEM_FIRE_CAMPFIRE, /* 80 cm tall, on a bed 70 cm wide; 1 */
    ELEM_FIRE_BONFIRE,  /* 3.2 m tall, on a bed 2.4 m wide; 1 */
    ELEM_FIRE_FIREBALL  /* a ball 50 cm wide, to throw; it needs no bed; 6 */
} elem_fire_kind;

/* Fills a bed and a flame, either of which may be NULL, in the host's units and with a seed made
 * from the position. Given both, the flame casts the light and the bed none. The flame's
 * light.strength is as listed above, so multiply it to brighten or dim the fire. */
ELEM_API elem_result elem_fire_preset(elem_context *el, elem_fire_kind kind,
                                      const float position[3], elem_bed *bed, elem_flame *flame);

/* Lights or douses a fire over `seconds` (0..1e9): the bed's heat moves as in elem_heat_step, the
 * flames rise or sink within a second or two, and as they go the bed takes over their light. A bed
 * with no colour takes that of a flame whose colour is not the default. */
ELEM_API elem_result elem_fire_step(elem_context *el, elem_bed *bed, elem_flame *flame, int lit,
                                    float seconds);

/* Blasts.
 *
 *   elem_blast blast = elem_blast_preset(el, ELEM_BLAST_GRENADE, position);
 *   elem_fire_add_blast(fire, &blast);
 *   elem_blast_scorch(el, decals, &blast);
 */
typedef enum elem_blast_kind {
    ELEM_BLAST_MUZZLE_FLASH, /* 40 cm long, for 70 ms; set `direction` along the barrel */
    ELEM_BLAST_IMPACT,  /* a bullet's sparks and dust; set `direction` to the surface's normal */
    ELEM_BLAST_GRENADE, /* a short flash of radius 1.6 m, much dust, and fragments */
    ELEM_BLAST_FUEL,    /* a rolling ball of radius 3.5 m, and black smoke */
    ELEM_BLAST_SMOKE_GRENADE /* no fire: a white screen about 8 m wide, for 20 s */
} elem_blast_kind;

/* In the host's axes and units, born when it is added. A bad kind is logged, and gives the default.
 */
ELEM_API elem_blast elem_blast_preset(elem_context *el, elem_blast_kind kind,
                                      const float position[3]);

/* Adds the blast's scorch mark to the decals' ring. It shows from the blast's birth. */
ELEM_API elem_result elem_blast_scorch(elem_context *el, elem_decals *decals,
                                       const elem_blast *blast);
