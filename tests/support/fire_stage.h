/* What the tests of moving flames and of blasts share: a side view in metres, and moments of it. */
#pragma once
#include "support/support.h"

/* Orthographic, looking north at a square about (0, y). */
elem_view fire_view(float side, float y);

/* Still air, and a light that shows smoke at its albedo; or none, which shows only what glows. */
void fire_weather(float wind, float light);

image fire_at(elem_fire *fire, const framebuffer *target, const elem_view *view, double time);

/* Of the red in a square picture of that view: its sum, its centre, and the box that holds all
 * above `least`, in metres. */
typedef struct fire_spread {
    double total, x, y, left, right, bottom, top;
} fire_spread;

fire_spread fire_measure(image picture, float side, float y, double least);
