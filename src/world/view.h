#pragma once
#include "base/api.h"

typedef enum elem_output {
    ELEM_OUTPUT_AUTO = 0, /* linear for a float target, finished for a fixed-point one */
    ELEM_OUTPUT_LINEAR,   /* radiance, for the host to tone-map */
    ELEM_OUTPUT_FINISHED  /* tone-mapped, sRGB-encoded and dithered */
} elem_output;

/* What the colours in a target for finished output stand for. */
typedef enum elem_scene_colors {
    ELEM_SCENE_AUTO = 0, /* finished if elem_bind has fed a program that calls elem_finish since
                            the clock last moved; else plain */
    ELEM_SCENE_PLAIN,    /* sRGB, in which white is 1 */
    ELEM_SCENE_FINISHED  /* they came through the tone curve, so white is 4 */
} elem_scene_colors;

typedef enum elem_normal_encoding {
    ELEM_NORMALS_SIGNED = 0, /* rgb is the normal */
    ELEM_NORMALS_UNSIGNED,   /* rgb is normal / 2 + 0.5 */
    ELEM_NORMALS_OCTAHEDRAL  /* rg is its octahedral map, with +Z in the middle, / 2 + 0.5 */
} elem_normal_encoding;

/* One camera. Make it with elem_view_make, then change what differs. */
typedef struct elem_view {
    float view[16];         /* world to eye, column-major */
    float projection[16];   /* eye to clip: any perspective or orthographic matrix */
    float clip_plane[4];    /* keeps world points with dot(xyz, p) + w >= 0; default 0: none */
    elem_output output;     /* default ELEM_OUTPUT_AUTO */
    unsigned depth_texture; /* the scene's depth, 2D or multisampled, pixel for pixel with the
                               target; default 0: copy it from the bound framebuffer */
    int reversed_depth;     /* nonzero if an orthographic projection gives near things the
                               greater z (a perspective one shows it by itself); default 0 */
    elem_scene_colors scene_colors; /* default ELEM_SCENE_AUTO */

    /* The scene's normals: a 2D or multisampled texture, pixel for pixel with the target. Its own
     * parameters are neither used nor changed. */
    unsigned normal_texture;              /* default 0: normals come from depth */
    elem_normal_encoding normal_encoding; /* default ELEM_NORMALS_SIGNED */
    int normals_in_eye_space;             /* nonzero if they are; default 0: in the host's world */

    float
        velocity[3]; /* of the camera, in units a second; rain and snow streak with it; default 0 */

    int shows_sprites; /* set by elem_sprites_view; default 0 */
} elem_view;

/* Copies 16 floats from each. A bad matrix is reported by the call that uses the view. */
ELEM_API elem_view elem_view_make(const float *view, const float *projection);

/* The tone curve of finished output, a channel at a time: linear radiance to linear 0..1. It is
 * the identity up to 0.6 and reaches 1 at 4. */
ELEM_API float elem_tonemap(float radiance);
