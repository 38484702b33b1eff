/* Reads the sky's cubemap back, and scores it against a table of radiances. */
#pragma once
#include "common/headless.h"
#include "elements.h"

#include <stdio.h>

typedef struct cubemap {
    int size;
    float *rgb; /* six faces, in GL's order */
} cubemap;

/* One level of a cubemap texture, times `scale`. Free its `rgb`. */
cubemap cubemap_read(GLuint texture, int level, float scale);

/* The unit direction through a texel's centre, counted over all faces. Returns its solid angle. */
double cubemap_direction(int size, int texel, double direction[3]);

/* Bilinear within a face. The direction has any length above 0. */
void cubemap_sample(cubemap map, const double direction[3], double rgb[3]);

typedef struct sky_score {
    char scene[32];
    int rows;
    double luminance; /* the root mean square of Y / Y_reference - 1 */
    double color;     /* the mean distance in CIE u'v' */
} sky_score;

/* Scores a CSV file in the columns of tests/data/sky.md: each scene, and last "all". Returns how
 * many scores it wrote, or 0, with the cause on stderr. */
int sky_table_score(elem_sky *sky, const char *path, sky_score *scores, int capacity);
