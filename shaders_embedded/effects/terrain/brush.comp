#version 450
// As elem__terrain_brush_copy does on the CPU.
#include "base/types.glsl"
#include "effects/terrain/uniforms.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32f) uniform image2D heights;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_terrain_brush brush;
};

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    float radii = length((vec2(at) - brush.center) * brush.radii_per_cell);
    if (any(greaterThanEqual(at, brush.count)) || radii >= 1.0)
        return;
    float height = imageLoad(heights, brush.first + at).r;
    float spared = smoothstep(brush.core, 1.0, radii), moved = height * brush.keep + brush.add;
    imageStore(heights, brush.first + at, vec4(moved + (height - moved) * spared));
}
