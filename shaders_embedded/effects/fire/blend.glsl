#pragma once
#include "effects/fire/rays.glsl"
#include "effects/fire/scene.glsl"

// Between rays, those count most that stopped at this pixel's surface (after Kopf et al. 2007).
// Where none did, as on a thin pole, what they met counts only if it is in front.
vec4 between_rays(ivec3 tile, ivec2 offset) {
    float scene = min(scene_depth(tile.xy + offset), 1e9), total = 0.0;
    vec2 at = (vec2(offset) + 0.001) / float(pass.scale), part = fract(at);
    ivec2 first = ivec2(at);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        elem_gpu_fire_ray ray = rays[ray_index(tile.z, first + corner)];
        vec2 share = mix(1.0 - part, part, vec2(corner));
        float apart = abs(ray.scene - scene) / (min(abs(ray.scene), abs(scene)) + 1e-3);
        bool both_behind = min(ray.scene, scene) > ray.depth + 0.5 * abs(ray.depth);
        float like = both_behind ? 1.0 : max(1.0 - 8.0 * apart, 1e-3);
        float weight = (share.x * share.y + 1e-3) * like;
        sum += color_of(ray) * (apart < 0.05 || ray.depth < scene ? weight : 0.0);
        total += weight;
    }
    return sum / total;
}

// The fire over a pixel. `tile` is its tile's first pixel, and the slot.
vec4 fire_over(ivec3 tile, ivec2 offset) {
    return pass.scale == 1 ? color_of(rays[ray_index(tile.z, offset)]) : between_rays(tile, offset);
}
