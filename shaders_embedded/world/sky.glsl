#pragma once
#include "world/clouds.glsl"
#include "world/light.glsl"

// Functions that take no point give the light on the ground.
vec3 elem_hemisphere(float up) {
    return mix(elem_frame.light.down, elem_frame.light.up, up * 0.5 + 0.5);
}

// "Open" is over the fog: the light that the fog itself, the air and the clouds get.
vec3 elem_open_hemisphere(float up) {
    return mix(elem_frame.open_light.down, elem_frame.open_light.up, up * 0.5 + 0.5);
}

// Blends the three nearest normals on an octahedron (Cigolle et al. 2014). No triangle crosses one
// of its edges, so there is no seam. Nine harmonics cannot follow the dark side of a low glow.
vec3 elem_ambient_table_at(vec3 n) {
    const int steps = ELEM_GPU_AMBIENT_STEPS, side = ELEM_GPU_AMBIENT_SIDE;
    vec3 parts = abs(n) / vec3(1.0, ELEM_GPU_AMBIENT_STRETCH, 1.0);
    parts *= float(steps) / (parts.x + parts.y + parts.z + 1e-20);
    vec2 at = parts.xz + (n.y < 0.0 ? parts.y : 0.0);
    ivec2 cell = clamp(ivec2(at), 0, steps - 1);
    ivec2 stride = ivec2(n.x < 0.0 ? -1 : 1, n.z < 0.0 ? -side : side);
    vec2 f = at - vec2(cell);
    int first = steps * (side + 1) + cell.x * stride.x + cell.y * stride.y;
    float past = f.x + f.y - 1.0; // the cell's diagonal
    f -= max(past, 0.0);
    vec3 root = elem_ambient_table[first + (past > 0.0 ? stride.x + stride.y : 0)].rgb * abs(past) +
                elem_ambient_table[first + stride.x].rgb * f.x +
                elem_ambient_table[first + stride.y].rgb * f.y;
    return root * root;
}

// How far the clear sky's light on a normal departs from the two colours.
vec3 elem_ambient_detail(vec3 n) {
    if (elem_frame.sky.ambient_gain == 0.0)
        return vec3(0.0);
    return max(elem_ambient_table_at(n), 0.0) * elem_frame.sky.ambient_gain -
           mix(elem_frame.sky.down, elem_frame.sky.up, n.y * 0.5 + 0.5);
}

// What a white matte surface with unit normal n shows under the sky alone.
vec3 elem_sky_ambient(vec3 n) {
    float detail = 1.0 - elem_frame.light.flatness;
    return max(elem_hemisphere(n.y) + detail * elem_ambient_detail(n), 0.0);
}

vec3 elem_sky_ambient_at(vec3 p, vec3 n) {
    elem_gpu_light_level level = elem_level_at(p);
    return max(mix(level.down, level.up, n.y * 0.5 + 0.5) + level.detail * elem_ambient_detail(n),
               0.0);
}

vec3 elem_open_ambient(vec3 n) {
    return elem_open_hemisphere(n.y) +
           (1.0 - elem_frame.open_light.flatness) * elem_ambient_detail(n);
}

// The sky's radiance around a unit direction, as a surface of this roughness reflects it, with no
// clouds, discs or stars.
vec3 elem_clear_sky(vec3 direction, float roughness) {
    if (elem_frame.sky.reflection_gain == 0.0)
        return elem_open_hemisphere(direction.y);
    float level = roughness * (2.0 - roughness) * float(ELEM_GPU_REFLECTION_LEVELS - 1);
    return textureLod(elem_reflection_map, direction, level).rgb * elem_frame.sky.reflection_gain;
}

vec3 elem_eye_hemisphere(float up) {
    return mix(elem_frame.eye_light.down, elem_frame.eye_light.up, up * 0.5 + 0.5);
}

// The same under the clouds that are over the eye, which bring their own gloom.
vec3 elem_open_reflection(vec3 direction, float roughness) {
    vec3 sky = elem_clear_sky(direction, roughness);
    if (elem_frame.clouds.has_around == 0)
        return mix(sky, elem_eye_hemisphere(direction.y), elem_frame.eye_light.flatness);
    vec4 clouds = elem_clouds_around(direction, roughness);
    return sky * clouds.a + clouds.rgb;
}

// And at p, where what the two colours have gained on the eye's, as from fog, is an even glow.
vec3 elem_sky_reflection_at(vec3 p, vec3 direction, float roughness) {
    elem_gpu_light_level level = elem_level_at(p);
    vec3 glow = mix(level.down, level.up, direction.y * 0.5 + 0.5) -
                level.mirror * elem_eye_hemisphere(direction.y);
    return max(level.mirror * elem_open_reflection(direction, roughness) + glow, 0.0);
}

vec3 elem_sky_reflection(vec3 direction, float roughness) {
    return elem_sky_reflection_at(vec3(0.0, -1e30, 0.0), direction, roughness);
}
