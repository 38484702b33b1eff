#pragma once
#include "world/shared.glsl"

elem_gpu_light_level elem_level_item(int index) {
    vec4 a = elem_frame_levels.rows[3 * index], b = elem_frame_levels.rows[3 * index + 1];
    vec4 c = elem_frame_levels.rows[3 * index + 2];
    return elem_gpu_light_level(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w);
}

// The light at p's height: after air, cloud layers and fog, and before any shadow.
elem_gpu_light_level elem_level_at(vec3 p) {
    float height = min(p.y - elem_frame.column.lowest, elem_frame.column.span);
    if (height <= 0.0)
        return elem_gpu_light_level(elem_frame.light.color, 0.0, elem_frame.light.up,
                                    1.0 - elem_frame.light.flatness, elem_frame.light.down,
                                    1.0 - elem_frame.light.fogged);
    float fours = 0.0;
    for (int i = 1; i < ELEM_GPU_LIGHT_LEVELS / 4; i++)
        fours += step(elem_frame_levels.heights[i].x, height);
    vec3 passed = step(elem_frame_levels.heights[int(fours)].yzw, vec3(height));
    int index = min(int(4.0 * fours + passed.x + passed.y + passed.z), elem_frame.column.last);
    elem_gpu_light_level a = elem_level_item(index), b = elem_level_item(index + 1);
    float f = (height - a.height) / (b.height - a.height), gain = elem_frame.column.gain;
    return elem_gpu_light_level(mix(a.color, b.color, f) * gain, height, mix(a.up, b.up, f) * gain,
                                mix(a.detail, b.detail, f), mix(a.down, b.down, f) * gain,
                                mix(a.mirror, b.mirror, f));
}

// The main light at p, before shadow maps and the shadows of single clouds.
vec3 elem_light_at(vec3 p) {
    return elem_level_at(p).color;
}

// A level's two ambient colours, blended for a normal whose y is `up`.
vec3 elem_hemisphere_in(elem_gpu_light_level level, float up) {
    return mix(level.down, level.up, up * 0.5 + 0.5);
}

vec3 elem_hemisphere_at(vec3 p, float up) {
    return elem_hemisphere_in(elem_level_at(p), up);
}
