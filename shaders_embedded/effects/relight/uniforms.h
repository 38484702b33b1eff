#pragma once

#define ELEM_GPU_RELIGHT_GROUP 8 /* pixels a side */
#define ELEM_GPU_RELIGHT_COLORS 8
#define ELEM_GPU_RELIGHT_BOXES 32
#define ELEM_GPU_RELIGHT_GLOSSY 0.6 /* rougher ground mirrors only the sky */

/* The stencil's pass turns a colour c into -(c + this), so that black has a sign too. */
#define ELEM_GPU_RELIGHT_MARK 0.0001220703125

struct elem_gpu_firelight {
    elem_gpu_ivec4 area; /* x0, y0, x1, y1 of the pixels that are drawn */
    float strength;
    float least_light;
    elem_gpu_vec2 unused;
};

struct elem_gpu_spared_box {
    elem_gpu_vec4 low, high; /* in xyz, in relative space */
};

struct elem_gpu_relight {
    elem_gpu_ivec4 area;
    elem_gpu_vec3 scene_direction; /* these four are the host's own light; see elem_light */
    float roughness;
    elem_gpu_vec3 scene_color;
    float occlusion;
    elem_gpu_vec3 scene_up;
    float occlusion_radius; /* metres */
    elem_gpu_vec3 scene_down;
    int scene_on_codes; /* that light multiplied sRGB codes */
    float glow_above;   /* linear */
    float mirrors;      /* the strength of reflections of the scene; 0 if their pass does not run */
    int color_count;
    int box_count;
    int stencilled;
    int occlusion_steps; /* on each side of a slice */
    int mirror_steps;
    float smoothing; /* metres over which normals are averaged, each way; 0 for none */
    elem_gpu_vec3 unused;
    float spread;                                     /* the share of that which this blur covers */
    elem_gpu_vec4 color_low[ELEM_GPU_RELIGHT_COLORS]; /* what glows: linear, in rgb */
    elem_gpu_vec4 color_high[ELEM_GPU_RELIGHT_COLORS];
    ELEM_GPU_STRUCT elem_gpu_spared_box boxes[ELEM_GPU_RELIGHT_BOXES];
};
