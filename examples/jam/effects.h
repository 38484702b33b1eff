/* All that the game asks of elements.h. */
#pragma once
#include "elements.h"
#include "jam/rules.h"

/* Shapes in these colours shine in the dark. */
enum { EYES = 0xb6ff4a, PANE = 0xffc060, SIGHT = 0x9fe0ff };

typedef struct effects {
    elem_context *el;
    elem_outdoors *outdoors;
    elem_fire *fire;
    elem_beds *beds;
    elem_decals *scorches;
    elem_bed coals;
    elem_flame bonfire, torch, trolls[TROLLS];
    int booms_shown;
} effects;

void effects_open(effects *fx);

/* After each game_step. */
void effects_follow(effects *fx, const game *g);

/* After draw_world, which it calls again for the shadows. */
void effects_draw(effects *fx, const game *g, const float *view, const float *projection,
                  void (*draw_world)(const float *view, const float *projection));
