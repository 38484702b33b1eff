#pragma once
#include "world/effect.h"

/* A volume that shuts out the sky, in the whole world's metres. */
typedef struct elem__shelter {
    elem__vec center, half;
    double cosine, sine; /* of the yaw */
    double softness, strength;
    int ellipsoid;
} elem__shelter;

/* Gives the current view the sheltering volumes that loom largest in it. */
ELEM__PRIVATE void elem__shelters_publish(elem_context *el);

/* 0..1: elem_open_air of world/indoors.glsl, on the CPU. Call it within a public call. */
ELEM__PRIVATE double elem__open_air(elem_context *el, elem__vec p);

/* 0..1: the share of the main light that casters and sheltering volumes leave; not the clouds. */
ELEM__PRIVATE double elem__open_sun(elem_context *el, elem__vec p);
