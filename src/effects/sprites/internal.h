#pragma once
#include "effects/sprites/sprites.h"
#include "frame/pass.h"
#include "effects/sprites/uniforms.h"

struct elem_sprites {
    elem__effect effect;
    elem_sprites_params params;
    elem__program programs[2]; /* for one sample a pixel, and for several */
};
