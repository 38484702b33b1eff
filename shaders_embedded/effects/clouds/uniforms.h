#pragma once

#define ELEM_GPU_CLOUDS_LAYERS 3
#define ELEM_GPU_CLOUDS_OCTAVES 3 /* of the billows; towers have one more */
#define ELEM_GPU_CLOUDS_BILLOW_SIZE 64
#define ELEM_GPU_CLOUDS_NOISE_SIZE 256
#define ELEM_GPU_CLOUDS_COVERS 32        /* steps in the table of thresholds */
#define ELEM_GPU_CLOUDS_TILE 32768.0     /* the plan's width in metres; the towers' is twice that */
#define ELEM_GPU_CLOUDS_REGION 4194304.0 /* the width after which the weather systems repeat */
#define ELEM_GPU_CLOUDS_DECK_FROM 0.7    /* the cover at which heaps begin to merge */
#define ELEM_GPU_CLOUDS_LOWEST_SUN 0.1   /* a lower one casts the shadows of this sine */
#define ELEM_GPU_CLOUDS_PENUMBRA 260.0   /* of shadows, in metres; two texels at low quality */
#define ELEM_GPU_CLOUDS_SHADOW_STEPS 12
#define ELEM_GPU_CLOUDS_CIRRUS_MEAN \
    0.4 /* its mean density, as a share of cover times the full one */

/* The plan's threshold at both ends of one step of cover. */
struct elem_gpu_cover_step {
    float from;
    float to;
    elem_gpu_vec2 unused;
};

/* Lengths are in metres and colours in output units. Heights are those of height_at. */
struct elem_gpu_cloud_layer {
    elem_gpu_vec3 sun_on_base; /* the main light under the layers above, were this one not there */
    float shading;             /* the share of the ground that it shades */
    elem_gpu_vec3 sun_on_top;
    float beam;        /* the share of the main light that those layers let through */
    elem_gpu_vec3 sky; /* the ambient light above it */
    int is_cirrus;
    elem_gpu_vec3 below; /* the radiance of what lies under it */
    float extinction;    /* 1/m */
    float base;
    float thickness;
    float lowest; /* these two bound all its cloud */
    float highest;
    elem_gpu_vec2 plan_at_eye; /* 0..2 */
    float threshold;           /* of the plan, for the cover */
    float cover;
    float deck; /* 0..1: how far the heaps have merged */
    float darkness;
    float stratus;
    float billow_scale;
    float lift;     /* added to the top, for what frays or is rounded off a rim */
    float towering; /* 0..1 */
    float tower_height;
    float direct;  /* the share of the main light that it leaves in the shared light */
    int reads_map; /* the cover is the weather map's instead */
    int unused_1;
    elem_gpu_vec2 unused_2;
};

struct elem_gpu_clouds {
    elem_gpu_vec3 sun_in_space;
    float eye_height;
    elem_gpu_vec3 grey; /* of the air under a closed deck */
    float overcast;     /* 0..1: how far the eye is under one */
    elem_gpu_vec3 flash;
    float curvature; /* 1 / the planet's diameter */
    elem_gpu_vec3 flash_at;
    float eye_radius; /* from the planet's centre, in its radii */
    elem_gpu_vec2 region_at_eye;
    int layer_count;
    int reads_depth;

    /* The march. */
    elem_gpu_vec2 texels; /* to fill */
    float ray_width;      /* radians */
    float steps;          /* at most, in one layer */
    int around;           /* 1 for the map for reflections, 0 for the view */
    float lens;           /* 0..1: how far an orthographic view's rays fan out like the sky's */
    elem_gpu_vec2 ndc_per_ray;
    elem_gpu_vec2 middle_ray; /* the one at the view's middle */
    float has_air;            /* 1 if the main light comes through an atmosphere */
    int light_steps;          /* a constant would be unrolled, at a cost in registers */
    float first_gap;          /* between samples at the eye, in metres */
    float growth;             /* of that gap with each metre */
    float haste;              /* steps lengthen by this many gaps as a ray turns opaque */
    float sheet_width;        /* of rays, from which heaps give way to a sheet */
    elem_gpu_ivec4 area;      /* x0, y0, x1, y1 of the pixels that are drawn */

    /* The near and the far shadow map: the corner on the ground from the eye, and the width. */
    elem_gpu_vec4 shadow_maps[2];

    elem_gpu_mat4 octaves[ELEM_GPU_CLOUDS_OCTAVES + 1]; /* relative space to the billow texture */
    ELEM_GPU_STRUCT elem_gpu_cloud_layer layers[ELEM_GPU_CLOUDS_LAYERS]; /* from the lowest up */
    ELEM_GPU_STRUCT elem_gpu_cover_step covers[ELEM_GPU_CLOUDS_COVERS];
};
