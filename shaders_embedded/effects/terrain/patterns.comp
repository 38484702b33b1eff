#version 450
// The patterns of the ground. rg: a slope, about 0.5. b: a height. a: a tone. None has waves longer
// than an eighth of its tile, which would show where it repeats.
#include "base/types.glsl"
#include "effects/terrain/uniforms.h"
#include "effects/terrain/noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) writeonly uniform image2DArray patterns;

float tiled_noise(vec2 uv, int first, int octaves, float gain, uint seed) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++, weight *= gain)
        sum += weight *
               gradient_noise(uv * float(first << i) + 0.37 * float(i), first << i, seed + uint(i));
    return sum;
}

vec4 noise(vec2 uv) {
    vec4 value = vec4(0.0);
    for (int i = 0; i < 4; i++)
        value = vec4(value.yzw, tiled_noise(uv, i < 2 ? 16 : 8, i < 2 ? 5 : 6, i < 2 ? 0.85 : 0.72,
                                            uint(8 * i)));
    return 0.5 + 0.25 * value;
}

// Blocks, each with a face of its own, broken again at every half size (after Worley 1996).
vec4 rock(vec2 uv, vec2 warp) {
    vec4 sum = vec4(0.5, 0.5, 0.5, 0.56);
    float weight = 1.0;
    uv += 0.011 * warp;
    for (int octave = 0; octave < 4; octave++, weight *= 0.7) {
        int period = 8 << octave;
        vec2 at = uv * float(period), offset = vec2(0.0);
        float nearest = 9.0, second = 9.0;
        uint block = 0u;
        for (int i = 0; i < 9; i++) {
            ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
            uint hash = lattice_hash(cell, period, 50u + uint(octave));
            vec2 away = at - vec2(cell) - four_units(hash).xy;
            float apart = length(away * vec2(0.75, 1.2));
            second = min(second, max(apart, nearest));
            block = apart < nearest ? hash : block;
            offset = apart < nearest ? away : offset;
            nearest = min(nearest, apart);
        }
        vec4 luck = four_units(elem_hash(block)) - 0.5;
        float crack = max(1.0 - (second - nearest) * (14.0 / float(1 + octave)), 0.0) *
                      clamp(0.4 + 1.5 * (octave % 2 == 0 ? warp.x : warp.y), 0.0, 1.0);
        sum += weight * vec4(0.42 * luck.xy - 0.12 * offset,
                             0.3 * (luck.z + dot(luck.xy, offset)) - 0.1 * crack,
                             0.2 * luck.w - 0.3 * crack);
    }
    return sum;
}

// Angular stones of three sizes; the highest shows.
vec4 stones(vec2 uv) {
    vec4 top = vec4(0.5, 0.5, 0.1, 0.3);
    for (int i = 0; i < 27; i++) {
        int size = i / 9, period = 16 << size;
        vec2 at = uv * float(period);
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3 % 3) - 1;
        uint hash = lattice_hash(cell, period, 60u + uint(size));
        vec4 luck = four_units(hash), more = four_units(elem_hash(hash));
        float radius = mix(0.15, 0.4 + 0.2 * float(size), luck.z * (size == 0 ? luck.z : 1.0));
        vec2 away = (at - vec2(cell) - luck.xy) / radius;
        vec2 a = normalize(more.xy - 0.499), b = vec2(-a.y, a.x);
        vec3 faces = vec3(dot(away, a), 1.3 * dot(away, b), dot(away, 0.8 * a + 0.6 * b)) +
                     0.4 * (more.zwx - 0.5);
        vec3 out_by = abs(faces);
        float edge = max(max(out_by.x, out_by.y), out_by.z);
        vec2 facing = edge == out_by.x   ? a * sign(faces.x)
                      : edge == out_by.y ? b * sign(faces.y)
                                         : (0.8 * a + 0.6 * b) * sign(faces.z);
        float height = 0.15 + min(2.5 * (1.0 - edge), 1.0) * radius * 2.0 / float(1 << size);
        if (edge < 1.0 && height > top.z)
            top = vec4(0.5 + 0.3 * (more.zw - 0.5) - 0.38 * facing * smoothstep(0.4, 0.75, edge),
                       height, (0.42 + 0.4 * luck.w) * (1.0 - 0.35 * edge * edge * edge));
    }
    return top;
}

// Blades that lean out of tufts, seen from above. The tone is each blade's dryness.
vec4 grass(vec2 uv, vec2 warp) {
    vec4 top = vec4(0.5, 0.5, 0.08, 0.6);
    for (int i = 0; i < 72; i++) {
        vec2 at = uv * 16.0 + 0.13 * float(i / 9) * vec2(1.0, 2.7);
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3 % 3) - 1;
        uint hash = lattice_hash(cell, 16, 70u + uint(i / 9));
        vec2 root = at - vec2(cell) - four_units(hash).xy;
        for (int blade = 0; blade < 3; blade++) {
            hash = elem_hash(hash);
            vec4 luck = four_units(hash);
            vec2 way = normalize(luck.xy - 0.499 + 0.2 * warp), side = vec2(-way.y, way.x);
            float along = dot(root, way) / (0.45 + 0.5 * luck.z);
            float across = (dot(root, side) - (luck.w - 0.5) * 0.5 * along * along) / 0.05;
            float height = 0.15 + along * (0.4 + 0.5 * luck.z);
            if (along > 0.0 && abs(across) < 1.0 - along * along * along && height > top.z)
                top = vec4(0.5 + 0.22 * way + 0.2 * side * across, height, luck.w);
        }
    }
    return top;
}

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    vec2 uv = (vec2(at.xy) + 0.5) / vec2(imageSize(patterns).xy);
    vec4 value = noise(uv);
    vec2 warp = value.zw * 4.0 - 2.0;
    imageStore(patterns, ivec3(at.xy, ELEM_GPU_TERRAIN_NOISE), value);
    imageStore(patterns, ivec3(at.xy, ELEM_GPU_TERRAIN_ROCK),
               rock(uv, warp) + 0.25 * (value.xyyx - 0.5));
    imageStore(patterns, ivec3(at.xy, ELEM_GPU_TERRAIN_STONES),
               stones(uv) + 0.15 * (value.xyyx - 0.5));
    imageStore(patterns, ivec3(at.xy, ELEM_GPU_TERRAIN_GRASS), grass(uv, warp));
}
