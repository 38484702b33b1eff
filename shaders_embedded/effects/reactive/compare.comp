#version 450
#include "frame/tangents.glsl"
#include "world/weathering.glsl"
#include "effects/reactive/uniforms.h"

layout(local_size_x = ELEM_GPU_REACTIVE_TILE, local_size_y = ELEM_GPU_REACTIVE_TILE) in;
layout(std140, binding = ELEM_GPU_BLOCK_PASS) uniform reactive_block {
    elem_gpu_reactive pass;
};
layout(binding = 0, rgba16f) readonly uniform image2D picture;
layout(binding = 1, rgba16f) uniform image2D remembered;
layout(binding = 2, r8) writeonly uniform image2D mask;

float greatest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

// The opacity of the clouds before a pixel. See world/clouds_seen.glsl for their map.
float clouds_before(vec2 window, float depth) {
    if (elem_frame.clouds.drawn == 0)
        return 0.0;
    vec2 rays = elem_frame.clouds.rays;
    vec2 at = elem_pixel_to_ndc(window) * elem_frame.clouds.rays_per_ndc + elem_frame.clouds.middle_ray;
    at = clamp(at, vec2(0.5), rays - 0.5) + vec2(elem_is_background(depth) ? 0.0 : rays.x, 0.0);
    return 1.0 - textureLod(elem_clouds_map, at / vec2(textureSize(elem_clouds_map, 0)), 0.0).a;
}

// From the scene's point p to that of a pixel beside it, on a side that is within the area.
vec3 toward_neighbour(ivec2 pixel, vec3 p, ivec2 axis) {
    pixel += any(greaterThanEqual(pixel + axis, pass.area.zw)) ? -axis : axis;
    return elem_unproject(vec2(pixel) + 0.5, elem_scene_depth(max(pixel, pass.area.xy))) - p;
}

// The share of a pixel that is a puddle with rings large enough to see, on ground of usual gloss.
float rippling(ivec2 pixel, float depth) {
    if (elem_frame.ground.puddles * elem_frame.ground.ripple_share == 0.0 || elem_is_background(depth))
        return 0.0;
    vec3 p = elem_unproject(vec2(pixel) + 0.5, depth), albedo = vec3(0.0);
    vec3 x = toward_neighbour(pixel, p, ivec2(1, 0)), y = toward_neighbour(pixel, p, ivec2(0, 1));
    vec3 n = elem_facing_normal(p, x, y);
    float footprint = max(length(x), length(y)), roughness = 0.75;
    float resolved = clamp(1.3 - footprint * 45.0, 0.0, 1.0); // as in elem_ground_ripples
    if (resolved == 0.0 || n.y < 0.9)
        return 0.0;
    float filled = elem_weather_surface(p, 0.3, 0.0, footprint, n, albedo, roughness);
    return roughness < 0.6 ? min(8.0 * resolved * filled, 1.0) : 0.0; // snow fills too, but is rough
}

void main() {
    ivec2 pixel = pass.area.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.area.zw)))
        return;
    vec3 now = clamp(imageLoad(picture, pixel).rgb, 0.0, 65504.0);
    if (pass.compares == 0) {
        // Clouds and ripples are in the picture already, and change it only a little each frame.
        float depth = elem_depth_or_far(pixel);
        imageStore(remembered, pixel, vec4(now, max(0.25 * clouds_before(vec2(pixel) + 0.5, depth),
                                                    0.5 * rippling(pixel, depth))));
        return;
    }
    // The floor keeps a change too faint to see from counting in the dark.
    vec4 before = imageLoad(remembered, pixel);
    float change = greatest(abs(now - before.rgb)) / max(greatest(max(now, before.rgb)), 0.004);
    imageStore(mask, pixel, vec4(max(change, before.a)));
}
