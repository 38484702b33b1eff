#pragma once
#include "base/base.h"

typedef struct elem__vec {
    double x, y, z;
} elem__vec;

ELEM__INNER elem__vec elem__v(double x, double y, double z);
ELEM__INNER elem__vec elem__load(const float v[3]);
ELEM__INNER void elem__store(float out[3], elem__vec v);
ELEM__INNER void elem__store4(float out[4], elem__vec v, double w);
ELEM__INNER void elem__set4(float out[4], double x, double y, double z, double w);
ELEM__INNER elem__vec elem__add(elem__vec a, elem__vec b);
ELEM__INNER elem__vec elem__sub(elem__vec a, elem__vec b);
ELEM__INNER elem__vec elem__scale(elem__vec v, double factor);
ELEM__INNER elem__vec elem__lerp(elem__vec a, elem__vec b, double t);
ELEM__INNER elem__vec elem__cross(elem__vec a, elem__vec b);
ELEM__PRIVATE elem__vec elem__least(elem__vec a, elem__vec b); /* along each axis */
ELEM__PRIVATE elem__vec elem__most(elem__vec a, elem__vec b);
ELEM__INNER double elem__dot(elem__vec a, elem__vec b);
ELEM__INNER double elem__length(elem__vec v);
ELEM__PRIVATE elem__vec elem__normalize(elem__vec v); /* zero stays zero */

ELEM__INNER double elem__clamp(double x, double low, double high);
ELEM__INNER double elem__mix(double a, double b, double t);
ELEM__PRIVATE double elem__smoothstep(double low, double high, double x);
ELEM__INNER double elem__luminance(elem__vec rgb);

/* x brought into 0..period. Shaders get times and far positions only through this. */
ELEM__PRIVATE double elem__wrap(double x, double period);

/* Reads the bits, so that it holds in a host built with -ffast-math. */
ELEM__INNER int elem__finite(double x);

/* The same values as elem_hash and elem_unit in base/hash.glsl. */
ELEM__INNER uint32_t elem__hash(uint32_t x);
ELEM__INNER double elem__unit(uint32_t hash);

/* 4 x 4, column-major. `out` must not be an input. Inversion returns 0 for a singular matrix. */
ELEM__PRIVATE void elem__matrix_load(double out[16], const float m[16]);
ELEM__PRIVATE void elem__matrix_store(float out[16], const double m[16]);
ELEM__PRIVATE void elem__matrix_multiply(double out[16], const double a[16], const double b[16]);
ELEM__PRIVATE int elem__matrix_invert(double out[16], const double m[16]);
ELEM__PRIVATE elem__vec elem__matrix_row(const double m[16], int row); /* its first three */
