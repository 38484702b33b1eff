/* What the tests of fog and shadows share: a scene of boxes, and the fog measured in its pixels. */
#pragma once
#include "support/support.h"

typedef struct stage_box {
    vec3 center, half;
} stage_box;

typedef struct stage {
    const stage_box *boxes;
    int count;
} stage;
#define STAGE(...) \
    ((stage){(stage_box[]){__VA_ARGS__}, sizeof((stage_box[]){__VA_ARGS__}) / sizeof(stage_box)})

/* The distance to the first box along a unit direction, or infinity. */
double stage_hit(stage boxes, const double origin[3], const double direction[3]);
void stage_draw(stage boxes, const elem_view *view, float grey);

/* Draws the boxes into each cascade of a shadow, by its conventions, and sets it. */
void stage_cast(stage boxes, const elem_shadow *shadow);
GLuint stage_depth_texture(GLenum format, int size, int layers); /* no layers: 2D */

/* The boxes and the background in one grey, under every effect. Black shows the scattered light. */
image stage_render(stage boxes, const framebuffer *target, const elem_view *view, float grey);
image stage_transmittance(stage boxes, const framebuffer *target, const elem_view *view);

/* A fog with few columns but the default slices, and haze that is the same everywhere. */
elem_fog *stage_fog(int columns, int rows);
elem_fog_params stage_even_fog(float visibility);
void stage_light(vec3 direction, float sun, float ambient);

/* Moves the near and far planes of a view from view_look. */
void stage_depth_range(elem_view *view, float nearest, float farthest);
