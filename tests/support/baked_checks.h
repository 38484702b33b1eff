/* What must hold of any baked mark, for the tests on made-up meshes and on real models. */
#pragma once
#include "support/support.h"

#include <cglm/struct.h>

elem_bake_params baked_params(float lift); /* with the tests' allocator and log */
elem_decal baked_random_box(vec3 center, float most_half_extent);
vec3s baked_cross(const elem_baked_vertex triangle[3]); /* of its edges */
double baked_area(const elem_baked *mark);
double baked_distance_outside(const elem_decal *decal, vec3 point); /* negative inside */

/* Bakes a mesh with aligned floats and 32-bit indices. Every vertex must lie in the box but for the
 * lift, and on its source triangle, within `tolerance`. Model space must give the same mark, and
 * the index the same bytes. Returns the count of vertices. */
size_t baked_check(const elem_mesh *source, const elem_decal *decal, float lift, double tolerance);
