#pragma once
#include "base/constants.h"
#include "world/uniforms/light.h"
#include "world/uniforms/sky.h"
#include "world/uniforms/air.h"
#include "world/uniforms/fog.h"
#include "world/uniforms/shadow.h"
#include "world/uniforms/lamps.h"
#include "world/uniforms/clouds.h"
#include "world/uniforms/ground.h"
#include "world/uniforms/roofs.h"
#include "world/uniforms/indoors.h"
#include "world/uniforms/land.h"
#include "world/uniforms/water.h"

/* Shaders work in relative space: metres from the eye, +X east, +Y up, +Z south. */
struct elem_gpu_camera {
    elem_gpu_mat4 to_clip;
    elem_gpu_mat4 from_host; /* turns and scales a host's vector */
    elem_gpu_vec3 host_eye;  /* in the host's world */
    float meters;            /* in one of its units */
    /* ndc.x * ray_x + ndc.y * ray_y + ray_z is the direction of a perspective ray, with 1 along
     * forward, or the origin of an orthographic one. */
    elem_gpu_vec3 ray_x;
    float orthographic; /* 0 or 1 */
    elem_gpu_vec3 ray_y;
    float height; /* of the eye in the whole world */
    elem_gpu_vec3 ray_z;
    float glow;            /* times what fire shows */
    elem_gpu_vec3 forward; /* unit */
    float photometric;     /* 0 or 1 */
    elem_gpu_ivec3 cell;   /* the eye's place in the whole world */
    float unused_3;
    elem_gpu_vec3 offset;
    float unused_4;
    elem_gpu_vec4 clip_plane; /* (0, 0, 0, 1) for none */
};

struct elem_gpu_target {
    elem_gpu_mat4 unproject; /* (ndc.xy, window depth - far_depth, 1) to relative space */
    elem_gpu_vec2 corner;    /* of the viewport, in pixels */
    elem_gpu_vec2 size;
    elem_gpu_vec2 ndc_per_pixel;
    elem_gpu_vec2 ndc_at_corner;
    float far_depth; /* the far plane's window depth */
    float far_ndc;
    float depth_sign; /* +1 if window depth grows with distance, else -1 */
    float depth_step; /* of a fixed-point depth buffer, else 0 */
    float finished;   /* 1 for finished output */
    float code_value; /* one step of the target's colours */
    float samples;    /* 0 with no multisampling */
    float has_depth;
};

#define ELEM_GPU_CLAIM_ERAS 16

/* What the composite is doing in this draw. All but the era are 0 or 1. */
struct elem_gpu_composite {
    int claiming; /* this pass notes its pixels; see frame/claim.glsl */
    int claimed;  /* an earlier one has */
    int relit;    /* the host's colours are albedo, to be lit at ELEM__STAGE_RELIGHT */
    int picture_halved;
    int claims_era; /* counts views up to ELEM_GPU_CLAIM_ERAS; see frame/claims.glsl */
    int unused_1, unused_2, unused_3;
};

/* The host's normal buffer; see frame/normals.glsl. The integers are 0 or 1. */
struct elem_gpu_normals {
    elem_gpu_vec3 x_axis; /* these three are the buffer's axes in relative space */
    int present;
    elem_gpu_vec3 y_axis;
    int multisampled;
    elem_gpu_vec3 z_axis;
    int is_signed;
    elem_gpu_ivec3 unused;
    int octahedral;
};

struct elem_gpu_weather {
    elem_gpu_vec3 wind; /* mean, m/s */
    float gust;         /* its factor now */
    elem_gpu_vec2 map_per_meter;
    elem_gpu_vec2 map_at_eye;
    elem_gpu_vec3 unused;
    float has_map;
};

struct elem_gpu_frame {
    ELEM_GPU_STRUCT elem_gpu_camera camera;
    ELEM_GPU_STRUCT elem_gpu_target target;
    ELEM_GPU_STRUCT elem_gpu_composite composite;
    ELEM_GPU_STRUCT elem_gpu_normals normals;
    ELEM_GPU_STRUCT elem_gpu_light light;      /* on the ground */
    ELEM_GPU_STRUCT elem_gpu_light open_light; /* the same, were there no fog */
    ELEM_GPU_STRUCT elem_gpu_light eye_light;  /* and that at the eye's height */
    ELEM_GPU_STRUCT elem_gpu_light_column column;
    ELEM_GPU_STRUCT elem_gpu_weather weather;
    ELEM_GPU_STRUCT elem_gpu_sky_channel sky;
    ELEM_GPU_STRUCT elem_gpu_air air;
    ELEM_GPU_STRUCT elem_gpu_fog_channel fog;
    ELEM_GPU_STRUCT elem_gpu_shadow shadow;
    ELEM_GPU_STRUCT elem_gpu_clouds_channel clouds;
    ELEM_GPU_STRUCT elem_gpu_ground ground;
    ELEM_GPU_STRUCT elem_gpu_roofs roofs;
    ELEM_GPU_STRUCT elem_gpu_indoors indoors;
    ELEM_GPU_STRUCT elem_gpu_lamp_shadows lamp_shadows;
    ELEM_GPU_STRUCT elem_gpu_land land;
    ELEM_GPU_STRUCT elem_gpu_water water;
};
