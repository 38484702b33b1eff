#version 450
#include "effects/relight/pass.glsl"

// The mean of each 3x3 block of occlusion, within one surface.
layout(binding = 0, rgba8) readonly uniform image2D occlusion;
layout(binding = 1, rgba8) writeonly uniform image2D blurred;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = pixel_of_texel(texel);
    if (!is_within(relight.area, pixel))
        return;
    vec4 own = imageLoad(occlusion, texel);
    if (own.xyz != vec3(0.0)) {
        float depth = elem_scene_depth(pixel);
        mat3 moves = elem_unproject_derivatives(elem_unproject(vec2(pixel) + 0.5, depth));
        vec3 n = normalize(own.xyz * 2.0 - 1.0), plane = n * moves;
        float slack = 2.0 * (length(moves[1]) + abs(plane.z) * elem_depth_error(depth));
        vec2 sum = vec2(own.a, 1.0) * 1e-3;
        for (int i = 0; i < 9; i++) {
            ivec2 tap = clamp(texel + ivec2(i % 3, i / 3) - 1, ivec2(0), last_texel());
            vec4 value = imageLoad(occlusion, tap);
            sum += vec2(value.a, 1.0) * shares_surface(pixel, depth, n, plane, slack, tap, value);
        }
        own.a = sum.x / sum.y;
    }
    imageStore(blurred, texel, own);
}
