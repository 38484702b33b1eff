/* What the host draws around each preset fire: a candle, a torch, a bowl, stones and logs. */
#pragma once
#include "common/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fire_props {
    mesh stone, log, bowl;
} fire_props;

void fire_props_open(fire_props *props);
void fire_props_close(fire_props *props);

/* For a fire whose preset was given `position`. Stands reach down to y = 0. */
void fire_props_draw(const fire_props *props, const scene *s, elem_fire_kind kind, vec3 position);

/* Boulders and trunks around a campfire at the origin, and a spout for a jet's mouth. */
void fire_props_draw_clearing(const fire_props *props, const scene *s);
void fire_props_draw_spout(const fire_props *props, const scene *s, vec3 mouth, vec3 axis);

#ifdef __cplusplus
}
#endif
