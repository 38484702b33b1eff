#pragma once
#include "frame/depth.glsl"

// A claim says that one of our opaque passes drew a pixel, no farther than some depth. The nearer
// claim is the greater, and 0 is none. Its lowest bit says that the surface takes no marks. The
// highest four are the view's era, which outbids earlier ones, so that few views need a clear.
uint elem_claim_key(float depth) {
    uint bits = floatBitsToUint(abs(clamp(depth, 0.0, 1.0)));
    uint nearness = elem_frame.target.depth_sign < 0.0 ? bits : floatBitsToUint(1.0) - bits;
    return uint(elem_frame.composite.claims_era) << 28u | (1u + (nearness >> 3u)) << 1u;
}

// The claim on the surface at a pixel and window depth: 0 if that is the host's.
uint elem_claim_on(ivec2 pixel, float depth) {
    if (elem_frame.composite.claimed == 0)
        return 0u;
    uint claim = texelFetch(elem_claims_map, pixel, 0).r;
    return claim >= elem_claim_key(depth) ? claim : 0u;
}

bool elem_is_ours(ivec2 pixel, float depth) {
    return elem_claim_on(pixel, depth) != 0u;
}

bool elem_takes_marks(ivec2 pixel, float depth) {
    return (elem_claim_on(pixel, depth) & 1u) == 0u;
}
