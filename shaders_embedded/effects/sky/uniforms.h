#pragma once
#include "world/uniforms/air.h"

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
#define ELEM_GPU_SKY_ROUNDS 3 /* in all but thick air */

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
#define ELEM_GPU_SKY_UNIT_GALAXY 1 /* a draw has no use for the scattering */

/* Lengths are in km. A spectrum has four wavelengths. */
struct elem_gpu_atmosphere {
    elem_gpu_vec4 gas; /* these four are coefficients where each is densest */
    elem_gpu_vec4 aerosol_scattering;
    elem_gpu_vec4 aerosol_extinction;
    elem_gpu_vec4 ozone;
    elem_gpu_vec4 ground; /* albedo */
    float radius;
    float top; /* the air's height */
    float aerosol_g;
    float lowest_sun;  /* its coordinate */
    float gas_falloff; /* 1 / scale height */
    float aerosol_falloff;
    float ozone_peak;    /* its height */
    float ozone_falloff; /* 1 / half width */
    float knee;          /* a height's coordinate is log2(1 + height / knee) * per_octave */
    float per_octave;
    float per_sun_span;    /* 1 / the span of the suns' coordinate */
    float per_top_horizon; /* 1 / the distance from the air's top to its horizon */
};

struct elem_gpu_sky_body {
    elem_gpu_vec3 direction;
    float across;       /* the length of its x and z */
    elem_gpu_vec3 tint; /* times sunlight, with the exposure */
    float unused_1;
    elem_gpu_vec2 bearing; /* the unit direction of its x and z */
    elem_gpu_vec2 unused_2;
};

/* An elevation is often given as the tangent of its half, which is nearly even in angle and takes
 * no inverse sine. The view table depends on what comes before `sky_color`. */
struct elem_gpu_sky {
    ELEM_GPU_STRUCT elem_gpu_atmosphere air;
    ELEM_GPU_STRUCT elem_gpu_sky_body bodies[2];
    elem_gpu_mat4 to_rgb; /* from a spectrum of sunlight, in lux */
    float height;         /* of the eye */
    float horizon;        /* a half tangent */
    float per_span_above; /* 1 / the view table's span above the horizon */
    float per_span_below;
    elem_gpu_vec3 glow; /* of the night */
    int body_count;

    elem_gpu_vec3 sky_color; /* these three are the gradient */
    int is_atmosphere;
    elem_gpu_vec3 horizon_color;
    int scatter_round;
    elem_gpu_vec3 ground_color;
    int zero;             /* see elem_rolled */
    elem_gpu_vec3 sun;    /* this, the moon and `user` are for a user's GLSL */
    float round_left_out; /* the share of this round of scattering that does not count */
    elem_gpu_vec3 moon;
    float unused_2;
    elem_gpu_vec4 user[4];
};

struct elem_gpu_air_fill {
    ELEM_GPU_STRUCT elem_gpu_sky sky;
    ELEM_GPU_STRUCT elem_gpu_air air;
};

struct elem_gpu_sky_disc {
    elem_gpu_vec3 direction;
    float least_cosine;  /* within which it is drawn */
    elem_gpu_vec3 color; /* above the air */
    float radius;
};

/* Of these matrices only the first three rows and columns are used. */
struct elem_gpu_sky_draw {
    ELEM_GPU_STRUCT elem_gpu_sky sky;
    ELEM_GPU_STRUCT elem_gpu_sky_disc sun;
    ELEM_GPU_STRUCT elem_gpu_sky_disc moon;
    elem_gpu_mat4 to_direction; /* from (ndc, 1) */
    elem_gpu_mat4 from_stars;   /* turns their axes at J2000 into the world's */
    elem_gpu_mat4 star_ndc;     /* a star times this is homogeneous NDC */
    elem_gpu_vec3 moon_north;
    float moon_phase; /* its light, 1 when full */
    elem_gpu_vec2 ndc_per_pixel;
    float cubemap_gain;
    float star_gain;
    float pixel_angle;
    float air_share; /* 0..1: how far the atmosphere dims the discs */
    float horizon;   /* its sine */
    float star_fade; /* stars are half as bright this far above the horizon */
    elem_gpu_vec2 unused;
    float galaxy_gain;
    int reads_table; /* 1 for the view table, 0 for the cubemap */
};
