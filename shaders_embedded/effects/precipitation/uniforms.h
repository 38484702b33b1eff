#pragma once

/* Particles fill boxes that repeat through the air, and a camera sees one copy of each. Three
 * nested ones lie before a perspective eye. A view that starts far from its eye, or is
 * orthographic, gets fitted boxes instead: two neighbouring widths by two heights, off a ladder. */
#define ELEM_GPU_FALL_NESTED 3
#define ELEM_GPU_FALL_BOXES (ELEM_GPU_FALL_NESTED + 4)
#define ELEM_GPU_FALL_FACE 0.05 /* the share of a box's side over which a face fades */
#define ELEM_GPU_FALL_TURNS 256 /* sway and splashes repeat after this many of their turns */
#define ELEM_GPU_FALL_GROUP 256
#define ELEM_GPU_FALL_PIVOT 60.0 /* metres above the ground at which a shaft is under its cloud */
#define ELEM_GPU_FALL_BOW_SECTORS 128
#define ELEM_GPU_FALL_BOW_RINGS 4

#define ELEM_GPU_FALL_RAIN 0
#define ELEM_GPU_FALL_FLAKES 1
#define ELEM_GPU_FALL_SPLASHES 2
#define ELEM_GPU_FALL_WISPS 3

struct elem_gpu_fall_box {
    elem_gpu_vec3 shift; /* of its points from its middle, in sides */
    float width;         /* metres */
    elem_gpu_vec3 middle;
    float height;
};

/* The slab of air that the fitted boxes show. */
struct elem_gpu_fall_fit {
    elem_gpu_vec3 per_meter; /* dot(p, per_meter) + at_eye is 0 where it starts and 1 at its end */
    float at_eye;
    float share;  /* of the particles that are in fitted boxes */
    float wider;  /* the share of those in the wider ones, */
    float taller; /* and in the taller ones */
    float zoom;   /* times their size */
};

/* One kind of particle. Those of a kind fall at one of two neighbouring rungs of a fixed ladder of
 * speeds. A change of rate moves particles between rungs while they are faded out. */
struct elem_gpu_fall {
    int kind, first_sprite, lower_rung;
    elem_gpu_uint seed;
    float count;
    float upper_share;              /* of the particles, on the upper rung */
    float lower_speed, upper_speed; /* m/s */
    float streak_seconds;
    float turns;
    float sway, radius; /* metres */
    elem_gpu_vec3 albedo;
    float mottle; /* the share by which brightness varies among them */
    float opacity;
    float forward;       /* scattering, 0..1 */
    elem_gpu_vec2 slant; /* of the shafts: metres across for a metre up */
    float ground;        /* its relative height */
    float cloud_base;    /* metres above that */
    float map_gain;      /* times the weather map's green is the share that falls; 0 for no map */
    float lift_from;     /* the scene lifts the slab where it rises above this relative height */
    elem_gpu_vec3 eye_velocity;
    int lifts; /* 0 or 1 */
    ELEM_GPU_STRUCT elem_gpu_fall_fit fit;
    ELEM_GPU_STRUCT elem_gpu_fall_box boxes[2 * ELEM_GPU_FALL_BOXES]; /* each for both rungs */
};

/* The fields that elem_gpu_fall has too mean the same. */
struct elem_gpu_fall_bow {
    elem_gpu_vec3 color; /* of the first bow's peak, in opaque rain */
    float extinction;    /* 1/m */
    elem_gpu_vec2 slant;
    float ground, cloud_base;
    elem_gpu_vec3 unused;
    float map_gain;
};

/* A soft streak on the screen, in normalised device coordinates. The integers are half floats. */
struct elem_gpu_fall_sprite {
    elem_gpu_vec3 center;
    float half_depth; /* half the change of depth along it */
    elem_gpu_uint half_length, half_width, red_green, blue_alpha;
};
