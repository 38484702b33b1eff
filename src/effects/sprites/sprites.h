#pragma once
#include "frame/api.h"

/* Puts a 2D game in the world. Its sprites need write no depth: they are taken to lie on one plane.
 *
 *   elem_sprites_params params = elem_sprites_defaults();
 *   params.ground = 400;
 *   elem_sprites *sprites = elem_sprites_create(el, &params);
 *   ...each frame: clear with an alpha of 0, draw the sprites, and then
 *   elem_view view = elem_sprites_view(sprites, left, top, width, height);
 *   elem_draw(el, &view);
 *
 * Pixels are those of the game's world, with x to the right and y down. The target needs a depth
 * buffer, which is overwritten. */
typedef struct elem_sprites elem_sprites;

typedef enum elem_sprites_layout {
    ELEM_SPRITES_SIDE_ON = 0, /* they stand before the sky, and x runs east */
    ELEM_SPRITES_TOP_DOWN     /* they lie on the ground, and y runs south; flames and rain still
                                 rise and fall along the screen */
} elem_sprites_layout;

typedef struct elem_sprites_params {
    elem_sprites_layout layout; /* default ELEM_SPRITES_SIDE_ON */
    float pixels_per_meter;     /* 1e-3..1e6; default 32 */

    /* Side-on only. The sky shows where the target's alpha is under 0.25, or else if `keyed` is
     * nonzero where it holds `key_color`. */
    float ground;       /* the y of the ground, where the horizon is; default 0 */
    int keyed;          /* default 0 */
    float key_color[3]; /* as stored, 0..1; default (1, 0, 1) */
} elem_sprites_params;

ELEM_API elem_sprites_params elem_sprites_defaults(void);

/* NULL gives the defaults. */
ELEM_API elem_sprites *elem_sprites_create(elem_context *el, const elem_sprites_params *params);
ELEM_API elem_result elem_sprites_update(elem_sprites *sprites, const elem_sprites_params *params);

/* The view that fills the viewport with this rectangle of pixels. A bad one is logged, and gives a
 * view that every call refuses. */
ELEM_API elem_view elem_sprites_view(const elem_sprites *sprites, float left, float top,
                                     float width, float height);

/* Where to put a fire or a lamp for it to show at a pixel, in the context's axes and units. */
ELEM_API elem_result elem_sprites_position(const elem_sprites *sprites, float x, float y,
                                           float position[3]);

/* Writes the sprites' depth. If you draw effects one by one, draw this first. */
ELEM_API elem_result elem_sprites_draw(elem_sprites *sprites, const elem_view *view);
ELEM_API void elem_sprites_destroy(elem_sprites *sprites);
