#pragma once

/* Particles fill three nested boxes that repeat through the air. The camera sees one copy of each.
 */
#define ELEM_GPU_FALL_BOXES 3
#define ELEM_GPU_FALL_BOX 4.8   /* the smallest one's side, in metres; each next is 3 times wider */
#define ELEM_GPU_FALL_FLAT 0.6  /* a box's height over its side */
#define ELEM_GPU_FALL_TURNS 256 /* sway and splashes repeat after this many of their turns */
#define ELEM_GPU_FALL_GROUP 256

#define ELEM_GPU_FALL_RAIN 0
#define ELEM_GPU_FALL_FLAKES 1
#define ELEM_GPU_FALL_SPLASHES 2
#define ELEM_GPU_FALL_WISPS 3

/* One kind of particle. Those of a kind fall at one of two neighbouring rungs of a fixed ladder of
 * speeds. A change of rate moves particles between rungs while they are faded out. */
struct elem_gpu_fall {
    elem_gpu_ivec4 range; /* x: the first sprite; y: the kind; z: the lower rung; w: a seed */
    elem_gpu_vec4 amount; /* x: particles; y: the share on the upper rung; z: turns; w: sway, m */
    elem_gpu_vec4 speeds; /* xy: of the two rungs, in m/s; z: seconds in a streak */
    elem_gpu_vec4 look;   /* x: radius, m; y: opacity; z: forward scattering, 0..1 */
    elem_gpu_vec4 color;  /* w: the share by which brightness varies among them */
    elem_gpu_vec4 focus;  /* the middle of what is seen; w: the ground's relative height */
    elem_gpu_vec4 shafts; /* xy: metres across per metre up; z: 1 / nominal green, 0 for no map; w:
                             the clouds' base above the ground */
    elem_gpu_vec4 shifts[2 * ELEM_GPU_FALL_BOXES]; /* each box's corner for each rung, in sides */
};

/* A soft streak on the screen, in normalised device coordinates. */
struct elem_gpu_fall_sprite {
    elem_gpu_vec4 center;  /* w: half the change of depth along it */
    elem_gpu_uvec4 halves; /* half floats: half its length, half its width, rg, ba */
};
