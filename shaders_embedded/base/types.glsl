#pragma once
#include "base/constants.h"

// The types of the layouts that C and GLSL share.
#define elem_gpu_vec2 vec2
#define elem_gpu_vec3 vec3
#define elem_gpu_ivec2 ivec2
#define elem_gpu_ivec3 ivec3
#define elem_gpu_uint uint
#define elem_gpu_vec4 vec4
#define elem_gpu_ivec4 ivec4
#define elem_gpu_uvec4 uvec4
#define elem_gpu_mat4 mat4
#define ELEM_GPU_STRUCT

// A host's shader gets its bindings from elem_bind.
#ifdef ELEM_GPU_EXPORTED
#define ELEM_GPU_BLOCK(slot) layout(std140) uniform
#else
#define ELEM_GPU_BLOCK(slot) layout(std140, binding = slot) uniform
#endif

const float ELEM_GPU_PI = 3.14159265;
