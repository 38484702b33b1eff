#pragma once
#include "frame/claims.glsl"

layout(binding = ELEM_GPU_CLAIMS_IMAGE, r32ui) uniform uimage2D elem_claims_image;

// Notes this fragment as ours. `spread` is how much its window depth changes across the pixel. A
// shader that calls this needs `layout(early_fragment_tests) in`, unless it writes its own depth.
void elem_claim(float depth, float spread, bool takes_marks) {
    if (elem_frame.composite.claiming == 0)
        return;
    float nearest = depth - elem_frame.target.depth_sign * (0.6 * spread + 4.0 * elem_depth_error(depth));
    imageAtomicMax(elem_claims_image, ivec2(gl_FragCoord.xy),
                   elem_claim_key(nearest) | uint(!takes_marks));
}

// For a surface that takes marks, at the depth that the rasteriser gave it.
void elem_claim_fragment() {
    if (elem_frame.composite.claiming != 0)
        elem_claim(gl_FragCoord.z, fwidth(gl_FragCoord.z), true);
}
