#pragma once
#include "world/shared.glsl"

// The clouds between the eye and a point. elem_clouds_map has four parts, each with a texel a ray:
//   (0, 0)  all the cloud that the ray met: what is seen is the rest * a + rgb
//   (1, 0)  the same before the nearest scene among the pixels that read the ray
//   (0, 1)  the mean distances of those two times their opacities, and that scene's distance
//   (1, 1)  the distances at which the optical depth passes each of ELEM_GPU_CLOUD_KNOTS
// Distances are in km. So both sides of a silhouette are exact, and other depths interpolated.

float elem_ray_distance(vec3 p) {
    return mix(length(p), elem_view_depth(p), elem_frame.camera.orthographic);
}

// Three rays each way are weighted as a quadratic B-spline, which changes little as the view moves.
// Gives the middle one, and returns the place past it: 0..1.
vec2 elem_rays_around(vec2 ndc, out vec2 middle) {
    vec2 at = clamp(ndc, -1.0, 1.0) * elem_frame.clouds.rays_per_ndc + elem_frame.clouds.middle_ray;
    middle = clamp(floor(at), vec2(1.0), elem_frame.clouds.rays - 2.0);
    return at - middle;
}

// `side` is -1, 0 or 1.
vec2 elem_ray_weights(vec2 past, vec2 side) {
    vec2 near = 0.5 + side * (past - 0.5);
    return mix(0.5 + past - past * past, 0.5 * near * near, abs(side));
}

float elem_ray_opacity(vec4 knots, vec4 depths, float t) {
    vec3 passed = clamp((t - knots.xyz) / max(knots.yzw - knots.xyz, 1e-6), 0.0, 1.0);
    return 1.0 - exp(-dot(passed, depths.yzw - depths.xyz));
}

// One ray's cloud as far as t km, with its opacity in alpha. Adds its distance times that to `reach`.
vec4 elem_ray_clouds(ivec2 ray, float t, out float reach) {
    ivec2 size = ivec2(elem_frame.clouds.rays);
    vec4 whole = texelFetch(elem_clouds_map, ray, 0);
    vec3 distances = texelFetch(elem_clouds_map, ray + ivec2(0, size.y), 0).xyz;
    vec4 knots = texelFetch(elem_clouds_map, ray + size, 0);
    vec4 depths = min(ELEM_GPU_CLOUD_KNOTS, -log(0.015 + 0.985 * whole.a));
    float here = elem_ray_opacity(knots, depths, t), near = elem_ray_opacity(knots, depths, distances.z);
    float past = t >= knots.w ? 1.0 : (here - near) / max(1.0 - exp(-depths.w) - near, 1e-4);
    past = clamp(past, 0.0, 1.0);
    vec2 shares = t < 0.999 * distances.z ? vec2(0.0, min(here / max(near, 1e-6), 1.0)) : vec2(past, 1.0 - past);
    vec4 front = texelFetch(elem_clouds_map, ray + ivec2(size.x, 0), 0);
    vec4 cloud = shares.x * vec4(whole.rgb, 1.0 - whole.a) + shares.y * vec4(front.rgb, 1.0 - front.a);
    reach = min(dot(shares, distances.xy), cloud.a * 0.5 * (t + knots.x));
    return cloud;
}

// What is seen is the point * a + rgb. `reach` is the clouds' mean distance, in metres.
vec4 elem_clouds_to(vec2 ndc, float t, out float reach) {
    vec2 middle, past = elem_rays_around(ndc, middle);
    vec4 sum = vec4(0.0);
    reach = 0.0;
    // A bound that is not a constant keeps this from being unrolled, which would spill.
    for (int i = 0; i < 9 * elem_frame.clouds.has_view; i++) {
        ivec2 side = ivec2(i % 3, i / 3) - 1;
        float its_reach;
        vec4 cloud = elem_ray_clouds(ivec2(middle) + side, 1e-3 * t, its_reach);
        vec2 weights = elem_ray_weights(past, vec2(side));
        float weight = weights.x * weights.y;
        sum += weight * cloud;
        reach += weight * its_reach;
    }
    reach *= 1e3 / max(sum.a, 1e-6);
    return vec4(sum.rgb, max(1.0 - sum.a, 0.0));
}
