#version 450
#include "effects/relight/pass.glsl"

// Averages each 3x3 block of occlusion within one surface, and normals over the faces of a curved
// mesh. It runs twice.
layout(binding = 0, rgba8) readonly uniform image2D occlusion;
layout(binding = 1, rgba8) writeonly uniform image2D blurred;

ivec2 tap_of(ivec2 texel, int index, int stride) {
    return clamp(texel + (ivec2(index % 3, index / 3) - 1) * stride, ivec2(0), last_texel());
}

// Faces that meet at up to about 25 degrees are taken for one curve.
vec3 smoothed(ivec2 texel, float depth, vec3 n, vec3 plane, float slack, int stride) {
    ivec2 pixel = pixel_of_texel(texel);
    vec3 sum = 1e-3 * n;
    for (int i = 0; i < 9; i++) {
        ivec2 tap = tap_of(texel, i, stride), other = pixel_of_texel(tap);
        vec3 there = imageLoad(occlusion, tap).xyz * 2.0 - 1.0;
        float off = abs(dot(plane, vec3(other - pixel, elem_scene_depth(other) - depth)));
        if (off < slack && dot(there, there) < 2.0)
            sum += there * clamp((dot(n, there) - 0.83) * 14.0, 0.0, 1.0);
    }
    return normalize(sum);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = pixel_of_texel(texel);
    if (!is_within(relight.area, pixel))
        return;
    vec4 own = imageLoad(occlusion, texel);
    if (own.xyz != vec3(0.0)) {
        float depth = elem_scene_depth(pixel);
        mat3 moves = elem_unproject_derivatives(elem_unproject(vec2(pixel) + 0.5, depth));
        vec3 n = normalize(own.xyz * 2.0 - 1.0), plane = n * moves;
        float width = 2.0 * length(moves[1]); // of a texel, in metres
        float slack = width + 2.0 * abs(plane.z) * elem_depth_error(depth);
        vec2 sum = vec2(own.a, 1.0) * 1e-3;
        for (int i = 0; i < 9; i++) {
            ivec2 tap = tap_of(texel, i, 1);
            vec4 value = imageLoad(occlusion, tap);
            sum += vec2(value.a, 1.0) * shares_surface(pixel, depth, n, plane, slack, tap, value);
        }
        own.a = sum.x / sum.y;
        float stride = round(relight.spread * min(relight.smoothing / width, 24.0));
        if (stride > 0.0)
            own.xyz =
                smoothed(texel, depth, n, plane, slack + 0.6 * stride * width, int(stride)) * 0.5 +
                0.5;
    }
    imageStore(blurred, texel, own);
}
