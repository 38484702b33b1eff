#pragma once
#include "effects/fire/rays.glsl"
#include "effects/fire/scene.glsl"

// Of four rays, those count most that stopped at this pixel's surface (after Kopf et al. 2007).
// Where none did, as on a thin pole, what they met counts only if it is in front.
vec4 weighed_by_depth(vec4 weights, vec4 stops, vec4 depths, float scene) {
    vec4 apart = abs(stops - scene) / (min(abs(stops), abs(scene)) + 1e-3);
    bvec4 both_behind = greaterThan(min(stops, scene), depths + 0.5 * abs(depths));
    weights = (weights + 1e-3) * mix(max(1.0 - 8.0 * apart, 1e-3), vec4(1.0), both_behind);
    vec4 counts = max(vec4(lessThan(apart, vec4(0.05))), vec4(lessThan(depths, vec4(scene))));
    return weights * counts / dot(weights, vec4(1.0));
}

// The fire over a pixel. `tile` is its tile's first pixel, and the slot.
vec4 fire_over(ivec3 tile, ivec2 offset) {
    int spacing = ray_spacing(tile.z);
    if (spacing == 1)
        return ray_at(tile.z, offset).color;
    vec2 at = min((vec2(offset) + 0.001) / float(spacing),
                  tile.z < pass.coarse_slots ? float(ELEM_GPU_FIRE_COARSE_TILE) - 1.001 : 1e3);
    float scene = min(scene_depth(tile.xy + offset), 1e9);
    int first = ray_index(tile.z, ivec2(at)) >> 2;
    int row = tile.z < pass.coarse_slots ? ELEM_GPU_FIRE_COARSE_TILE : ELEM_GPU_FIRE_TILE;
    ray_met a = ray_of(spaced_rays[first]), b = ray_of(spaced_rays[first + 1]);
    ray_met c = ray_of(spaced_rays[first + row]), d = ray_of(spaced_rays[first + row + 1]);
    vec4 stops = vec4(a.scene, b.scene, c.scene, d.scene), depths = vec4(a.depth, b.depth, c.depth, d.depth);
    vec2 f = fract(at);
    vec4 weights = vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(vec2(1.0 - f.y), f.yy), off = abs(stops - scene);
    if (max(max(off.x, off.y), max(off.z, off.w)) > 0.01 * abs(scene)) // seldom
        weights = weighed_by_depth(weights, stops, depths, scene);
    return mat4(a.color, b.color, c.color, d.color) * weights;
}
