#version 450
// Makes tiles of the tracks' map. A group first finds the tracks that reach its tile.
#include "base/types.glsl"
#include "world/uniforms/ground.h"
#include "effects/ground/uniforms.h"

layout(local_size_x = ELEM_GPU_TRACKS_TILE, local_size_y = ELEM_GPU_TRACKS_TILE) in;
layout(binding = 0, rgba16) writeonly uniform image2D map;
layout(std430, binding = 0) readonly buffer track_block {
    elem_gpu_track tracks[];
};
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_tracks_pass pass;
};

shared uint reaching[ELEM_GPU_TRACKS_MOST / 32];

vec2 place(vec2 texels) {
    return (texels - 0.5 * float(ELEM_GPU_TRACKS_SIDE)) * ELEM_GPU_TRACKS_TEXEL;
}

// The distance from a track's middle line, and how far along that the nearest point is, 0..1.
float from_line(elem_gpu_track track, vec2 p, out float along) {
    vec2 line = track.to.xz - track.from.xz;
    p -= track.from.xz;
    along = clamp(dot(p, line) / max(dot(line, line), 1e-12), 0.0, 1.0);
    return distance(p, along * line);
}

// The depth of the pit and the height of the rim. A sole is narrow and shallow at its arch.
vec2 relief(elem_gpu_track track, vec2 p) {
    float along, away = from_line(track, p, along), radius = track.radius, depth = track.depth;
    if (track.wheel != 0) {
        float meters = track.tread + dot(p - track.from.xz, normalize(track.to.xz - track.from.xz + 1e-9));
        depth *= 0.9 + 0.1 * sin((meters + 0.7 * away) * (6.2831853 / ELEM_GPU_TRACK_LUG));
    } else {
        float arch = 1.0 - smoothstep(0.0, 0.35, abs(along - 0.33));
        radius *= 0.85 + 0.2 * along - 0.15 * arch;
        depth *= 1.0 - 0.3 * arch;
    }
    float wall = 0.022 + 0.1 * radius, rim = (away - radius - wall) / (0.03 + 0.45 * radius);
    return vec2(depth * (1.0 - smoothstep(-wall, wall, away - radius)),
                0.25 * track.depth * (1.0 - smoothstep(0.0, 1.0, abs(rim))));
}

void main() {
    const float tile = float(ELEM_GPU_TRACKS_TILE), aside = 0.5 * ELEM_GPU_TRACKS_TEXEL;
    ivec2 corner = (pass.first_tile + ivec2(gl_WorkGroupID.xy)) * ELEM_GPU_TRACKS_TILE;
    int own = int(gl_LocalInvocationIndex), words = (pass.count + 31) / 32;
    float along;
    if (own < words) {
        uint bits = 0u;
        for (int i = own * 32; i < min(own * 32 + 32, pass.count); i++)
            if (from_line(tracks[i], place(vec2(corner) + 0.5 * tile), along) <
                ELEM_GPU_TRACK_MARGIN(tracks[i].radius) + 0.71 * tile * ELEM_GPU_TRACKS_TEXEL)
                bits |= 1u << uint(i & 31);
        reaching[own] = bits;
    }
    memoryBarrierShared();
    barrier();

    // The relief at the texel's four corners, and the surface of the nearest track.
    ivec2 texel = corner + ivec2(gl_LocalInvocationID.xy);
    vec2 p = place(vec2(texel) + 0.5);
    vec4 pits = vec4(0.0), rims = vec4(0.0);
    float nearest = 1e9, surface = 0.0;
    for (int word = 0; word < words; word++)
        for (uint bits = reaching[word]; bits != 0u; bits &= bits - 1u) {
            elem_gpu_track track = tracks[word * 32 + findLSB(bits)];
            vec2 a = relief(track, p - aside), b = relief(track, p + vec2(aside, -aside));
            vec2 c = relief(track, p + vec2(-aside, aside)), d = relief(track, p + aside);
            pits = max(pits, vec4(a.x, b.x, c.x, d.x));
            rims = max(rims, vec4(a.y, b.y, c.y, d.y));
            float away = from_line(track, p, along) - track.radius;
            float height = mix(track.from.y, track.to.y, along) / ELEM_GPU_TRACKS_HEIGHTS;
            if (away <= nearest)
                surface = (0.25 + 0.5 * height) * (track.soft != 0 ? 1.0 : -1.0);
            nearest = min(nearest, away);
        }
    vec4 h = rims * clamp(1.0 - 60.0 * pits, 0.0, 1.0) - pits;
    vec2 slope = vec2(h.y + h.w - h.x - h.z, h.z + h.w - h.x - h.y) / (4.0 * aside);
    imageStore(map, texel, vec4(dot(h, vec4(0.25)), slope / 8.0, surface) + 32768.0 / 65535.0);
}
