#version 450
#include "effects/fire/rays.glsl"
#include "effects/fire/scene.glsl"

flat in ivec3 tile;
layout(location = 0) out vec4 color;

// Between rays, those count most that stopped at this pixel's surface (after Kopf et al. 2007).
// Where none did, as on a thin pole, what they met counts only if it is in front.
vec4 between_rays(ivec2 offset) {
    float scene = scene_depth(tile.xy + offset), total = 0.0;
    ivec2 first = offset / pass.scale;
    vec2 part = vec2(offset - first * pass.scale) / float(pass.scale);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        elem_gpu_fire_ray ray = rays[ray_index(tile.z, first + corner)];
        vec2 share = mix(1.0 - part, part, vec2(corner));
        float apart = abs(ray.scene - scene) / (min(abs(ray.scene), abs(scene)) + 1e-3);
        bool both_behind = min(ray.scene, scene) > ray.depth + 0.5 * abs(ray.depth);
        float like = both_behind ? 1.0 : 1.0 / (1.0 + 400.0 * min(apart * apart, 100.0));
        float weight = (share.x * share.y + 1e-3) * like;
        sum += color_of(ray) * (apart < 0.05 || ray.depth < scene ? weight : 0.0);
        total += weight;
    }
    return sum / total;
}

void main() {
    ivec2 offset = clamp(ivec2(gl_FragCoord.xy) - tile.xy, 0, tile_pixels() - 1);
    color = pass.scale == 1 ? color_of(rays[ray_index(tile.z, offset)]) : between_rays(offset);
    if (color == vec4(0.0))
        discard;
}
