#version 450
#define TILES_ACCESS
#include "frame/host.glsl"
#include "frame/tiles.glsl"

// Finds each pixel's nearest surface, and puts its light in the layer.
layout(local_size_x = ELEM_GPU_TILE, local_size_y = ELEM_GPU_TILE) in;
layout(binding = 0, rgba16f) writeonly uniform image2D layer;

#if BUILT_WITH(ELEM_GPU_WITH_DEPTH_SAMPLES)
layout(binding = 1, r32f) writeonly uniform image2D nearest_depths;
#endif

#if BUILT_WITH(ELEM_GPU_WITH_COLOR_SAMPLES)
layout(binding = 2) writeonly uniform uimage2D nearest_samples;
shared uint has_edge;

// Outside the copies, a value that continues no surface.
float depth_beside(ivec2 pixel, int index) {
    return within_copies(pixel) == pixel ? host_depth(pixel, index) : -1e3;
}

// The change of window depth over a pixel, from the side on which the surface goes on. A thing too
// thin to have such a side counts as facing the eye.
float slope_along(ivec2 pixel, int index, float depth, ivec2 axis) {
    float before = depth - depth_beside(pixel - axis, index);
    float after = depth_beside(pixel + axis, index) - depth;
    float error = 2.0 * elem_depth_error(depth);
    if (abs(after - before) <= 0.02 * abs(after + before) + error)
        return 0.5 * (before + after);
    float miss_before = abs(depth - depth_beside(pixel - 2 * axis, index) - 2.0 * before);
    float miss_after = abs(depth_beside(pixel + 2 * axis, index) - depth - 2.0 * after);
    float slope = miss_before < miss_after ? before : after;
    return min(miss_before, miss_after) <= 0.75 * abs(slope) + error ? slope : 0.0;
}

// Returns a bit for each sample that has the nearest one's plane and colour, and gives that plane's
// depth at the pixel's centre.
uint nearest_surface(ivec2 pixel, out vec3 code, out float center) {
    int nearest = 0;
    float depth = host_depth(pixel, 0);
    bool level = true;
    for (int i = 1; i < picture.samples; i++) {
        float other = host_depth(pixel, i);
        level = level && other == depth;
        if ((other - depth) * elem_frame.target.depth_sign < 0.0) {
            nearest = i;
            depth = other;
        }
    }
    vec2 slopes = vec2(0.0);
    if (!level)
        slopes = vec2(slope_along(pixel, nearest, depth, ivec2(1, 0)),
                      slope_along(pixel, nearest, depth, ivec2(0, 1)));
    code = host_code(pixel, nearest);
    vec3 alike = picture.encoded != 0 ? vec3(1.5 * elem_frame.target.code_value) : 0.005 * abs(code);
    float coplanar = 0.05 * (abs(slopes.x) + abs(slopes.y)) + 3.0 * elem_depth_error(depth);
    vec2 at = picture.positions[nearest].xy;
    uint members = 1u << nearest;
    float misses = 0.0;
    for (int i = 0; i < picture.samples; i++) {
        float other = host_depth(pixel, i);
        float miss = other - depth - dot(slopes, picture.positions[i].xy - at);
        if (abs(miss) <= coplanar && elem_is_background(other) == elem_is_background(depth) &&
            all(lessThanEqual(abs(host_code(pixel, i) - code), alike))) {
            members |= 1u << i;
            misses += miss;
        }
    }
    code = host_code(pixel, findLSB(members)); // the one that closing compares with
    center = depth + (dot(slopes, 0.5 - at) + misses / float(bitCount(members)));
    if (elem_is_background(center) || center < 0.0 || center > 1.0)
        center = depth;
    return members;
}
#endif

void main() {
    ivec2 at = picture.area.xy + ivec2(gl_GlobalInvocationID.xy), pixel = within_copies(at);
#if BUILT_WITH(ELEM_GPU_WITH_COLOR_SAMPLES)
    if (gl_LocalInvocationIndex == 0u)
        has_edge = 0u;
    barrier();
    vec3 code;
    float depth;
    uint members = nearest_surface(pixel, code, depth);
    if (at == pixel)
        imageStore(nearest_samples, pixel, uvec4(members));
    if (bitCount(members) < picture.samples && atomicExchange(has_edge, 1u) == 0u) {
        uint index = atomicAdd(vertices, 6u) / 6u;
        tiles[index] = gl_WorkGroupID.x | gl_WorkGroupID.y << 16u;
        atomicMax(groups_x, min(index + 1u, 65535u)); // the most that GL guarantees
    }
#else
    vec3 code = host_code(pixel, 0);
    float depth = host_depth(pixel, 0);
#endif
    if (at != pixel)
        return;
#if BUILT_WITH(ELEM_GPU_WITH_DEPTH_SAMPLES)
    imageStore(nearest_depths, pixel, vec4(depth));
#endif
    imageStore(layer, pixel, radiance_of(code, is_plain(pixel, depth)));
}
