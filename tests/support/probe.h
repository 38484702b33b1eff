/* What the tests of casters and of indoors share: the loop over boxes, and the light on a plane. */
#pragma once
#include "support/fog_stage.h"

enum { PROBE_SUN, PROBE_LAMPS, PROBE_SKY, PROBE_SIDE = 64 };

typedef struct probe {
    vec3 corner, across, up; /* its normal is across x up */
} probe;

/* A square of level ground. */
probe probe_floor(float x, float z, float half_width);

/* elem_sun, elem_lamps and the open share of the sky, in the channels named above. */
image probe_read(const probe *plane, const elem_view *view);
void probe_point(const probe *plane, int x, int y, double point[3]);

/* Runs the whole loop, and returns the number of passes. */
int probe_cast(elem_casters *casters, stage boxes, const elem_view *view);
