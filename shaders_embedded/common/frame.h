#pragma once
#include "common/slots.h"
#include "common/environment.h"
#include "common/air.h"
#include "common/medium.h"
#include "common/shadow.h"
#include "common/canopy.h"
#include "common/ground.h"

/* Shaders work in relative space: metres from the eye, +X east, +Y up, +Z south. */
struct elem_gpu_camera {
    elem_gpu_mat4 to_clip;
    elem_gpu_mat4 from_host;  /* turns and scales a host's vector */
    elem_gpu_vec4 host_eye;   /* in the host's world; w: metres a unit */
    elem_gpu_vec4 ray_x;      /* ndc.x * ray_x + ndc.y * ray_y + ray_z is the direction of */
    elem_gpu_vec4 ray_y;      /*   a perspective ray, with 1 along forward, or the origin */
    elem_gpu_vec4 ray_z;      /*   of an orthographic one */
    elem_gpu_vec4 forward;    /* unit; w: 1 if orthographic */
    elem_gpu_ivec4 cell;      /* the eye's place in the whole world */
    elem_gpu_vec4 offset;     /* w: the eye's height in the whole world */
    elem_gpu_vec4 clip_plane; /* (0, 0, 0, 1) for none */
};

struct elem_gpu_target {
    elem_gpu_mat4 unproject; /* (ndc.xy, window depth - depth.x, 1) to relative space */
    elem_gpu_vec4 viewport;  /* x, y, width, height */
    elem_gpu_vec4 to_ndc;    /* ndc = (pixel - viewport.xy) * xy + zw */
    elem_gpu_vec4 depth;     /* x, y: window depth and ndc z of the far plane; z: +1 if window depth
                                grows with distance, else -1; w: 1 if read from many samples */
    elem_gpu_vec4 encoding;  /* x: 1 for finished output; y: one code value; z: samples */
};

/* In output units; see elem_light. */
struct elem_gpu_light {
    elem_gpu_vec4 direction; /* w: exposure, output units per cd/m2 */
    elem_gpu_vec4 color;     /* w: daylight, 0 at night to 1 by day */
    elem_gpu_vec4 up;        /* w: 0..1, how far up and down replace the environment */
    elem_gpu_vec4 down;
};

struct elem_gpu_weather {
    elem_gpu_vec4 wind; /* mean, m/s; w: the gust's factor on it now */
    elem_gpu_vec4 map;  /* uv = relative.xz * xy + zw */
    elem_gpu_vec4 info; /* x: 1 if there is a map */
};

struct elem_gpu_frame {
    ELEM_GPU_STRUCT elem_gpu_camera camera;
    ELEM_GPU_STRUCT elem_gpu_target target;
    ELEM_GPU_STRUCT elem_gpu_light light;
    ELEM_GPU_STRUCT elem_gpu_weather weather;
    ELEM_GPU_STRUCT elem_gpu_environment environment;
    ELEM_GPU_STRUCT elem_gpu_air air;
    ELEM_GPU_STRUCT elem_gpu_medium medium;
    ELEM_GPU_STRUCT elem_gpu_shadow shadow;
    ELEM_GPU_STRUCT elem_gpu_canopy canopy;
    ELEM_GPU_STRUCT elem_gpu_ground ground;
};

#define ELEM_GPU_LAMPS 256

/* The view is cut into columns, rows and depth slices. Each has a bit for every lamp that touches
 * it, so the lamps that may reach a point are the AND of three masks. */
#define ELEM_GPU_LAMP_TILES 16
#define ELEM_GPU_LAMP_SLICES 32
#define ELEM_GPU_LAMP_SLICES_PER_OCTAVE 3.0 /* of 1 + depth in metres */

struct elem_gpu_lamp {
    elem_gpu_vec4 position; /* w: range */
    elem_gpu_vec4 color;    /* w: the source's radius, squared */
    elem_gpu_vec4 spot;     /* the cone's factor is clamp(dot(xyz, away from the lamp) + w)^2 */
    elem_gpu_vec4 box;      /* centre; w: the radius within which it dries the ground */
    elem_gpu_vec4 box_half; /* 0 for no box; w: yaw */
};

struct elem_gpu_lamps {
    elem_gpu_ivec4 count; /* x: lamps; y: 32-bit words of a mask in use */
    elem_gpu_uvec4 masks[(2 * ELEM_GPU_LAMP_TILES + ELEM_GPU_LAMP_SLICES) * 2];
    ELEM_GPU_STRUCT elem_gpu_lamp items[ELEM_GPU_LAMPS];
};
