/* The courtyard: a host with its own geometry, shader and shadow map, and every effect in it. */
#pragma once
#include "common/app.h"
#include "common/scene.h"
#include "common/sun_shadow.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { YARD_BRAZIERS = 4 };

typedef struct yard {
    elem_context *el;
    elem_quality quality;
    elem_sky *sky;
    elem_fog *fog;
    elem_paving *paving;
    elem_beds *beds;
    elem_fire *fire;
    elem_decals *decals;
    elem_clouds *clouds; /* these four come with the first weather */
    elem_precipitation *precipitation;
    elem_ground *ground;
    elem_lightning *lightning;

    /* The look, which yard_update hands to the effects. */
    elem_sky_params air;
    elem_fog_params mist;
    elem_fog_volume bank;
    elem_patch patch;
    elem_jet jet;
    elem_bed coals[YARD_BRAZIERS];
    elem_flame flames[YARD_BRAZIERS];
    elem_decal wet;

    struct scene scene;
    sun_shadow shadow;
    mesh bowl, horn, carpet;
    vec3 ball;
    float head_yaw;
} yard;

extern vec3 yard_eye, yard_at;
#define YARD_STOPS (-0.4f) /* a little dark, for the fires */
#define YARD_DUSK 18.2

void yard_open(yard *y, elem_quality quality);
void yard_close(yard *y);
void yard_update(yard *y, double time);
void yard_set_hour(yard *y, double hour);
void yard_set_weather(yard *y, const elem_weather *weather);

/* The host's own passes. Follow them with elem_draw. */
void yard_draw(yard *y, const elem_view *view);

/* Its geometry, in yard_shapes.c. */
void yard_shapes_open(yard *y);
void yard_shapes_draw(const yard *y);

#ifdef __cplusplus
}
#endif
