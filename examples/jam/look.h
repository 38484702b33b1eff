/* What the player sees: scenery and actors in flat colours, the effects, and the HUD. */
#pragma once
#include "jam/effects.h"

void look_open(void);

/* Into a cleared framebuffer of that size. */
void look_draw(const game *g, effects *fx, int width, int height, int shows_title);
