#pragma once
#include "effects/fire/rays.glsl"
#include "effects/fire/scene.glsl"

// The fire over a pixel. `tile` is its tile's first pixel, and the slot.
//
// Between rays, those count most that stopped at this pixel's surface (after Kopf et al. 2007).
// Where none did, as on a thin pole, what they met counts only if it is in front.
vec4 fire_over(ivec3 tile, ivec2 offset) {
    int spacing = ray_spacing(tile.z);
    if (spacing == 1)
        return ray_at(tile.z, offset).color;
    vec2 at = min((vec2(offset) + 0.001) / float(spacing),
                  tile.z < pass.coarse_slots ? float(ELEM_GPU_FIRE_COARSE_TILE) - 1.001 : 1e3);
    float scene = min(scene_depth(tile.xy + offset), 1e9), total = 0.0;
    int first = ray_index(tile.z, ivec2(at)) >> 2;
    int row = tile.z < pass.coarse_slots ? ELEM_GPU_FIRE_COARSE_TILE : ELEM_GPU_FIRE_TILE;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        ray_met ray = ray_of(spaced_rays[first + corner.x + row * corner.y]);
        vec2 share = mix(1.0 - fract(at), fract(at), vec2(corner));
        float apart = abs(ray.scene - scene) / (min(abs(ray.scene), abs(scene)) + 1e-3);
        bool both_behind = min(ray.scene, scene) > ray.depth + 0.5 * abs(ray.depth);
        float weight = (share.x * share.y + 1e-3) * (both_behind ? 1.0 : max(1.0 - 8.0 * apart, 1e-3));
        sum += ray.color * (apart < 0.05 || ray.depth < scene ? weight : 0.0);
        total += weight;
    }
    return sum / total;
}
