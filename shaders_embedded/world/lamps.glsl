#pragma once
#include "world/shared.glsl"

// To visit the lamps that may reach p:
//   ivec3 cluster = elem_lamp_cluster(p);
//   for (int word = 0; word < elem_frame_lamps.words; word++)
//       for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u)
//           ... elem_lamp_index(word, bits) ...

elem_gpu_lamp elem_lamp_item(int index) {
    int row = index * ELEM_GPU_LAMP_ROWS;
    vec4 a = elem_frame_lamps.rows[row], b = elem_frame_lamps.rows[row + 1];
    vec4 c = elem_frame_lamps.rows[row + 2], d = elem_frame_lamps.rows[row + 3];
    vec4 e = elem_frame_lamps.rows[row + 4];
    return elem_gpu_lamp(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.xyz, e.w);
}

int elem_lamp_slice(float view_depth) {
    return min(int(log2(1.0 + max(view_depth, 0.0)) * ELEM_GPU_LAMP_SLICES_PER_OCTAVE),
               ELEM_GPU_LAMP_SLICES - 1);
}

ivec3 elem_lamp_cluster(vec2 ndc, float view_depth) {
    const float tiles = float(ELEM_GPU_LAMP_TILES);
    ivec2 tile = ivec2(clamp((ndc * 0.5 + 0.5) * tiles, 0.0, tiles - 0.5));
    return ivec3(tile, elem_lamp_slice(view_depth)) + ivec3(0, 1, 2) * ELEM_GPU_LAMP_TILES;
}

ivec3 elem_lamp_cluster(vec3 p) {
    vec4 clip = elem_to_clip(p);
    return elem_lamp_cluster(clip.xy / max(clip.w, 1e-12), elem_view_depth(p));
}

uint elem_lamp_bits(ivec3 cluster, int word) {
    ivec3 at = cluster * 2 + (word >> 2);
    uvec4 bits = elem_frame_lamps.masks[at.x] & elem_frame_lamps.masks[at.y] &
                 elem_frame_lamps.masks[at.z];
    uvec2 two = (word & 2) == 0 ? bits.xy : bits.zw;
    return (word & 1) == 0 ? two.x : two.y;
}

// The lowest set bit. GLSL 330 has no findLSB, so there it is read from a float's exponent.
int elem_lamp_index(int word, uint bits) {
#ifdef ELEM_GPU_EXPORTED
    return word * 32 + int(floatBitsToUint(float(bits & (~bits + 1u))) >> 23u) - 127;
#else
    return word * 32 + findLSB(bits);
#endif
}

// A cluster is a box around the lamp's sphere, so this quick test often saves the rest.
bool elem_lamp_reaches(int index, vec3 p) {
    vec3 d = elem_lamp_item(index).position - p;
    return dot(d, d) * elem_lamp_item(index).per_range_squared < 1.0;
}

// 1 inside a lamp's box, falling to 0 over the 5 cm outside it, so that the walls on it are lit.
float elem_lamp_box(int index, vec3 p) {
    vec3 size = elem_lamp_item(index).box_half;
    if (size.x == 0.0)
        return 1.0;
    vec3 d = p - elem_lamp_item(index).box_center;
    float yaw = elem_lamp_item(index).box_yaw, c = cos(yaw), s = sin(yaw);
    vec3 outside = abs(vec3(c * d.x - s * d.z, d.y, s * d.x + c * d.z)) - size;
    return clamp(2.0 - 40.0 * max(outside.x, max(outside.y, outside.z)), 0.0, 1.0);
}

// 0..1: how much of a lamp's light the casters let through to p. n is a surface's unit normal, or
// 0 in the air, which takes one lookup in place of four.
float elem_lamp_shadow(int index, vec3 p, vec3 n) {
    if (ELEM_GPU_IN_THE_OPEN || index >= elem_frame.lamp_shadows.count)
        return 1.0;
    elem_gpu_lamp_shadow map = elem_frame.lamp_shadows.items[index];
    float texel = elem_frame.lamp_shadows.texel;
    vec3 d = p - map.position;
    d += n * (2.0 * texel * length(d));
    vec3 size = abs(d);
    vec4 face = size.x >= max(size.y, size.z) ? vec4(d.yzx, 0.5)
                : size.y >= size.z            ? vec4(d.zxy, 2.5)
                                              : vec4(d, 4.5);
    float per_depth = 1.0 / max(abs(face.z), 1e-4);
    vec2 cell = face.xy * vec2(face.z < 0.0 ? 1.0 : -1.0, 1.0) * (0.5 * ELEM_GPU_LAMP_FACE * per_depth) +
                vec2(face.w + float(face.z < 0.0), map.row + 0.5);
    vec3 at = vec3(cell * elem_frame.lamp_shadows.uv_per_face,
                   clamp(map.depth.x + map.depth.y * per_depth, 0.0, 1.0));
    float seen = 0.0;
    if (n == vec3(0.0)) {
        seen = textureLod(elem_lamp_shadows_map, at, 0.0);
    } else {
        vec3 rising = vec3(0.6 * texel * elem_frame.lamp_shadows.uv_per_face, 0.0);
        vec3 falling = vec3(rising.x, -rising.y, 0.0);
        seen = 0.25 * (textureLod(elem_lamp_shadows_map, at + rising, 0.0) +
                       textureLod(elem_lamp_shadows_map, at - rising, 0.0) +
                       textureLod(elem_lamp_shadows_map, at + falling, 0.0) +
                       textureLod(elem_lamp_shadows_map, at - falling, 0.0));
    }
    return mix(1.0, seen, map.strength);
}

// The factor on a lamp's colour at p, from where it lies at d, with d2 the square of that.
float elem_lamp_falloff(int index, vec3 p, vec3 n, vec3 d, float d2) {
    elem_gpu_lamp lamp = elem_lamp_item(index);
    float reach = clamp(d2 * lamp.per_range_squared, 0.0, 1.0);
    float window = 1.0 - reach * reach, share = window * window / (d2 + lamp.radius_squared);
    if (elem_frame_lamps.shaped != 0) {
        float cone = clamp(lamp.cone_offset - dot(lamp.cone_axis, d) * inversesqrt(d2), 0.0, 1.0);
        share *= cone * cone * elem_lamp_box(index, p);
    }
    return share * elem_lamp_shadow(index, p, n);
}

// What a white matte surface at p shows when it faces the lamp. n is as above.
vec3 elem_lamp_light(int index, vec3 p, vec3 n, out vec3 toward) {
    vec3 d = elem_lamp_item(index).position - p;
    float d2 = dot(d, d) + 1e-12; // a point at the lamp itself has no direction
    toward = d * inversesqrt(d2);
    return elem_lamp_item(index).color * elem_lamp_falloff(index, p, n, d, d2);
}

vec3 elem_lamp_light(int index, vec3 p, out vec3 toward) {
    return elem_lamp_light(index, p, vec3(0.0), toward);
}
