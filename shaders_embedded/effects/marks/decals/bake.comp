#version 450
#include "base/types.glsl"
#include "effects/marks/decals/layout.h"
#include "effects/marks/decals/program.h"
#include "effects/marks/decals/shapes.glsl"
#include "effects/marks/overlay/shapes.glsl"

// One of the overlay's shapes. Treads and footprints are pressed in.
vec3 from_overlay(uint kind, vec2 p, float texel, uint seed) {
    bool spray = kind == 2u;
    p = spray ? (floor(p * 96.0) + 0.5) / 96.0 : min(p, 1.0 - 0.5 * texel); // grains of one size
    p.y *= kind == 3u ? 1.0 - texel : 1.04; // a tread runs on past its ends, and the rest stop short
    p = clamp(p, -1.0, 1.0);
    int edge = int(texel * float(ONE));
    ivec2 ink = shape(kind, ivec2(p * float(ONE)), ivec2(edge), spray ? ONE : ONE / 8, seed);
    return float(ink.x) / float(ONE) * vec3(1.0, 1.0, spray ? 0.0 : -0.5 * texel);
}

// Writes one shape's variants into the last layers. A group's extra row and column give slopes.
const int SIDE = ELEM_GPU_DECAL_BAKE_TILE + 1;
layout(local_size_x = SIDE, local_size_y = SIDE) in;
layout(binding = 0, rgba8) writeonly uniform image2DArray shape_image;
shared float heights[SIDE][SIDE];

void main() {
    ivec3 size = imageSize(shape_image);
    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    ivec2 at = ivec2(gl_WorkGroupID.xy) * ELEM_GPU_DECAL_BAKE_TILE + local;
    float texel = 2.0 / float(size.x);
    vec2 p = (vec2(at) + 0.5) * texel - 1.0;
    uint seed = elem_hash(gl_WorkGroupID.z * 8u + uint(ELEM_GPU_DECAL_SHAPE));
#if ELEM_GPU_DECAL_SHAPE == ELEM_GPU_DECAL_BULLET_HOLE
    vec3 value = bullet_hole(p, texel, seed);
#elif ELEM_GPU_DECAL_SHAPE == ELEM_GPU_DECAL_SCORCH
    vec3 value = scorch(p, texel, seed);
#elif ELEM_GPU_DECAL_SHAPE == ELEM_GPU_DECAL_CRACK
    vec3 value = crack(p, texel, seed);
#elif ELEM_GPU_DECAL_SHAPE == ELEM_GPU_DECAL_SPLAT
    vec3 value = splat(p, texel, seed);
#elif ELEM_GPU_DECAL_SHAPE == ELEM_GPU_DECAL_PUDDLE
    vec3 value = puddle(p, texel, seed);
#else
    vec3 value = from_overlay(uint(ELEM_GPU_DECAL_SHAPE - ELEM_GPU_DECAL_PUDDLE + 1), p, texel, seed);
#endif
    heights[local.y][local.x] = value.z;
    memoryBarrierShared();
    barrier();
    if (max(local.x, local.y) == SIDE - 1 || max(at.x, at.y) >= size.x)
        return;
    vec2 beside = vec2(heights[local.y][local.x + 1], heights[local.y + 1][local.x]);
    vec2 tilt = (value.z - beside) / texel;
    imageStore(shape_image, ivec3(at, size.z - ELEM_GPU_DECAL_VARIANTS + int(gl_WorkGroupID.z)),
               vec4((tilt * ELEM_GPU_DECAL_TILT_STEPS + 128.0) / 255.0, value.y, value.x));
}
