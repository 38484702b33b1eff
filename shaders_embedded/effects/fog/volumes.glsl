#pragma once
#include "world/lamps.glsl"
#include "effects/fog/column.glsl"
#include "effects/fog/law.glsl"

layout(std430, binding = 0) readonly buffer volume_block {
    elem_gpu_fog_volume volumes[];
};
layout(std430, binding = 1) readonly buffer mask_block {
    uint masks[];
};

// What the volumes do to each slice of a run, as sums over its length.
struct local_fog {
    vec4 depth;  // optical
    vec4 shaded; // that, times the optical depth from there toward the main light
    vec4 lying;  // the part of `depth` from soft volumes that the slice starts in or over: no
                 // wall can stand before it, and mist on the ground must not be held back
    vec4 clear, shelter;
    uvec4 look; // a mean by depth, as signed bytes: their albedo and wisps, less the fog's
};

vec2 through_ball(vec3 origin, vec3 direction) {
    float rate = dot(direction, direction), middle = -dot(origin, direction) / rate;
    vec3 nearest = origin + middle * direction;
    return middle + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(nearest, nearest), 0.0) / rate);
}

vec2 through_volume(elem_gpu_fog_volume v, vec3 origin, vec3 direction) {
    return v.ellipsoid != 0 ? through_ball(origin, direction) : through_cube(origin, direction);
}

float strength_at(elem_gpu_fog_volume v, vec3 p) {
    vec3 inside = 1.0 - (v.ellipsoid != 0 ? vec3(length(p), 0.0, 0.0) : abs(p));
    inside = smoothstep(0.0, 1.0, inside / max(v.softness, 1e-6));
    return inside.x * inside.y * inside.z;
}

// Between two points inside it.
float mean_strength(elem_gpu_fog_volume v, vec3 from, vec3 to) {
    if (v.softness < 1e-3)
        return 1.0;
    float sum = 0.0;
    for (float along = 0.125; along < 1.0; along += 0.25)
        sum += strength_at(v, mix(from, to, along));
    return 0.25 * sum;
}

vec3 in_volume(elem_gpu_fog_volume v, vec3 vector) {
    return unturn(vector, v.turn) * v.scale;
}

void add_volume(elem_gpu_fog_volume v, column c, vec4 starts, vec4 ends, inout local_fog local) {
    vec3 origin = in_volume(v, c.origin - elem_relative(v.cell, v.offset));
    vec3 direction = in_volume(v, c.direction);
    vec2 inside = overlap(through_volume(v, origin, direction), vec2(starts.x, ends.w));
    if (inside.x >= inside.y)
        return;
    vec3 to_light = in_volume(v, elem_frame.open_light.direction);
    for (int i = 0; i < ELEM_GPU_FOG_RUN; i++) {
        vec2 part = overlap(inside, vec2(starts[i], ends[i]));
        if (part.x >= part.y)
            continue;
        vec3 from = origin + part.x * direction, to = origin + part.y * direction;
        float meters = (part.y - part.x) * mean_strength(v, from, to), depth = meters * v.density;
        vec3 seen = mix(from, to, 1.0 / (2.0 + 0.4 * depth)); // the thicker, the nearer
        float out_to = max(through_volume(v, seen, to_light).y, 0.0);
        vec3 start = origin + starts[i] * direction;
        float off_middle = v.ellipsoid != 0 ? length(start.xz) : max(abs(start.x), abs(start.z));
        local.depth[i] += depth;
        vec4 look = vec4(v.albedo == vec3(0.0) ? v.albedo : v.albedo - fog.albedo,
                         max(v.wisps - fog.wisps, 0.0));
        local.look[i] = packSnorm4x8(
            mix(unpackSnorm4x8(local.look[i]), look, depth / (local.depth[i] + 1e-20)));
        local.shaded[i] +=
            depth * v.density * out_to * mean_strength(v, seen, seen + out_to * to_light);
        local.lying[i] +=
            depth * min(4.0 * v.softness, 1.0) * clamp(8.0 - 8.0 * off_middle, 0.0, 1.0);
        local.clear[i] += meters * v.clear;
        local.shelter[i] += meters * v.shelter;
    }
}

local_fog local_fog_of(column c, vec4 starts, vec4 ends) {
    local_fog local = local_fog(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), uvec4(0u));
    ivec3 first = elem_lamp_cluster(c.ndc, starts.x * c.slope);
    int last = elem_lamp_cluster(c.ndc, ends.w * c.slope).z;
    for (int word = 0; word < fog.volume_words; word++) {
        int base = word * ELEM_GPU_FOG_MASKS;
        uint bits = masks[base + first.x] & masks[base + first.y], in_depth = 0u;
        for (int slice = first.z; slice <= last && bits != 0u; slice++)
            in_depth |= masks[base + slice];
        for (bits &= in_depth; bits != 0u; bits &= bits - 1u)
            add_volume(volumes[word * 32 + findLSB(bits)], c, starts, ends, local);
    }
    return local;
}
