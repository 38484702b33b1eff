#version 450
// Walks each column away from the eye, in place.
#include "fog/column.glsl"
#include "fog/uniforms.h"

layout(local_size_x = 16, local_size_y = 4) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fog_integrate pass;
};

const float GROWTH = 2.0;

// A wall inside a slice shows part of that slice, also of what lies behind the wall. So a slice
// may be only GROWTH times as dense and as bright as the one before, and hands the rest, which is
// `owed`, to the next. Slices are (light, optical depth); `before` is (source, optical depth).
vec4 hold_back(vec4 slice, inout vec4 before, inout vec4 owed) {
    vec4 now = vec4(slice.rgb / max(opacity(slice.a), 1e-12), slice.a);
    vec4 shown = min(now, GROWTH * before);
    if (shown.a > 1.0) // it hides what it would hand on
        shown.rgb = now.rgb;
    shown.rgb *= opacity(shown.a);
    vec4 paid = vec4(owed.rgb + exp(-owed.a) * shown.rgb, owed.a + shown.a);
    owed = max(slice - shown, 0.0) * vec4(vec3(exp(shown.a)), 1.0);
    before = now;
    return paid;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID), size = imageSize(grid);
    if (any(greaterThanEqual(texel.xy, size.xy)))
        return;
    vec4 before = vec4(BRIGHTEST), owed = vec4(0.0), sum = vec4(0.0, 0.0, 0.0, 1.0);
    imageStore(grid, texel, sum);
    vec4 next = imageLoad(grid, ivec3(texel.xy, 1)); // one ahead, so that the read is not waited for
    for (texel.z = 1; texel.z < size.z; texel.z++) {
        vec4 slice = vec4(next.rgb, next.a / DEPTH_SCALE);
        next = imageLoad(grid, ivec3(texel.xy, min(texel.z + 1, size.z - 1)));
        if (texel.z == size.z - 1)
            before = vec4(BRIGHTEST); // the last slice has none to hand anything to
        if (pass.steps.x != 0)
            slice = hold_back(slice, before, owed);
        sum = vec4(sum.rgb + sum.a * slice.rgb, sum.a * exp(-slice.a));
        vec4 kept = pass.steps.y != 0 ? sum : vec4(slice.rgb, slice.a * DEPTH_SCALE);
        imageStore(grid, texel, vec4(min(kept.rgb, BRIGHTEST), kept.a));
    }
}
