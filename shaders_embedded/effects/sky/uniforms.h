#pragma once

/* The transmittance table: directions from the horizon to the zenith, by heights. */
#define ELEM_GPU_SKY_SLANTS 128
#define ELEM_GPU_SKY_LEVELS 64

/* The table of multiple scattering: a half sphere of directions, for each height and each elevation
 * of the sun. One more ring holds the sky's light on the ground. */
#define ELEM_GPU_SKY_AZIMUTHS 8
#define ELEM_GPU_SKY_RINGS 16
#define ELEM_GPU_SKY_LOW_RINGS 6 /* those below the horizon */
#define ELEM_GPU_SKY_HEIGHTS 12
#define ELEM_GPU_SKY_SUNS 26
#define ELEM_GPU_SKY_ROUNDS 3

/* Suns are even in d / sqrt(|d| + WIDTH), where d is their half tangent less DUSK. */
#define ELEM_GPU_SKY_DUSK (-0.03)
#define ELEM_GPU_SKY_DUSK_WIDTH 0.05

/* The view table: azimuths from a body, by elevations. */
#define ELEM_GPU_SKY_COLUMNS 48
#define ELEM_GPU_SKY_ROWS 104
#define ELEM_GPU_SKY_LOW_ROWS 24
#define ELEM_GPU_SKY_GROUP_RAYS 8

#define ELEM_GPU_SKY_MIRROR 128       /* the size of the reflection */
#define ELEM_GPU_SKY_SMALL 64         /* the size of the box-filtered cubemap */
#define ELEM_GPU_SKY_PENUMBRA 0.00465 /* half the width of the planet's shadow's edge */
#define ELEM_GPU_SKY_GLARE 12.0       /* how far a disc's glare reaches, in radii */
#define ELEM_GPU_SKY_HORIZON_GLOW 1.8 /* the night's glow there, over its mean */

#define ELEM_GPU_SKY_UNIT_TRANSMITTANCE 0
#define ELEM_GPU_SKY_UNIT_SCATTER 1
#define ELEM_GPU_SKY_UNIT_SOURCE 2
#define ELEM_GPU_SKY_UNIT_CUBEMAP 3

/* Lengths are in km. A spectrum has four wavelengths. */
struct elem_gpu_atmosphere {
    elem_gpu_vec4 gas; /* these four are coefficients where each is densest */
    elem_gpu_vec4 aerosol_scattering;
    elem_gpu_vec4 aerosol_extinction;
    elem_gpu_vec4 ozone;
    elem_gpu_vec4 ground; /* albedo */
    elem_gpu_vec4 planet; /* x: radius; y: the air's height; z: the aerosol's g; w: the lowest
                             sun's coordinate */
    elem_gpu_vec4
        layers;         /* 1 / scale height of gas and aerosol; ozone's peak, and 1 / half width */
    elem_gpu_vec4 grid; /* a height's coordinate is log2(1 + height / x) * y; z: 1 / the
                           span of the suns' coordinate; w: 1 / the distance from the air's top to
                           its horizon */
};

struct elem_gpu_sky_body {
    elem_gpu_vec4 direction;
    elem_gpu_vec4 bearing; /* xy: the unit direction of its x and z; z: their length */
    elem_gpu_vec4 tint;    /* times sunlight, with the exposure */
};

/* An elevation is often given as the tangent of its half, which is nearly even in angle and takes
 * no inverse sine. The view table depends on what comes before `gradient`. */
struct elem_gpu_sky {
    ELEM_GPU_STRUCT elem_gpu_atmosphere air;
    ELEM_GPU_STRUCT elem_gpu_sky_body bodies[2];
    elem_gpu_mat4 to_rgb; /* from a spectrum of sunlight, in lux */
    elem_gpu_vec4
        eye; /* x: height; y: the horizon; z, w: 1 / the table's span above and below it */
    elem_gpu_vec4 glow;
    elem_gpu_ivec4 job; /* x: bodies; y: 1 for the atmosphere; z: the round of scattering; w: 0 */
    elem_gpu_vec4 gradient[3];
    elem_gpu_vec4 sun, moon, user[4]; /* for a user's GLSL */
};

struct elem_gpu_sky_disc {
    elem_gpu_vec4 direction; /* w: the cosine within which it is drawn */
    elem_gpu_vec4 color;     /* above the air; w: radius */
};

struct elem_gpu_sky_draw {
    ELEM_GPU_STRUCT elem_gpu_sky sky;
    ELEM_GPU_STRUCT elem_gpu_sky_disc sun;
    ELEM_GPU_STRUCT elem_gpu_sky_disc moon;
    elem_gpu_vec4 moon_north;     /* w: its light, 1 when full */
    elem_gpu_vec4 rays[3];        /* a direction is ndc.x * [0] + ndc.y * [1] + [2] */
    elem_gpu_vec4 star_rays[3];   /* the same among the stars */
    elem_gpu_vec4 star_pixels[3]; /* back to homogeneous pixels from the middle; w: pixels an ndc */
    elem_gpu_vec4 look;    /* x: the cubemap's gain; y: the stars'; z: a pixel's angle; w: 0..1, how
                              far the atmosphere dims the discs */
    elem_gpu_vec4 horizon; /* x: its sine; y: stars are half as bright this far above it */
};
