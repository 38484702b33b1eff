#version 450
#define TILES_ACCESS readonly
#define OTHERS_ACCESS writeonly
#include "frame/host.glsl"
#include "frame/others.glsl"
#include "frame/veil.glsl"

// Shades the samples that are not on their pixel's nearest surface, and stores their mean.
layout(local_size_x = ELEM_GPU_TILE, local_size_y = ELEM_GPU_TILE) in;
layout(binding = ELEM_GPU_UNIT_LAYER) uniform sampler2D layer;

// Each thread has its own. In registers they would spill on Intel's graphics.
shared vec4 means[ELEM_GPU_TILE * ELEM_GPU_TILE], earlier[ELEM_GPU_TILE * ELEM_GPU_TILE];

// Relighting changes the host's surfaces and not the background, however near their depths are.
bool is_lit_otherwise(float depth, float other) {
    return elem_frame.composite.relit != 0 &&
           elem_is_background(depth) != elem_is_background(other);
}

// How badly the nearest surface of the pixel a step away matches this sample. Window depth is
// linear across a plane, so one that goes on to the sample does best; among such, that of likest
// colour.
float mismatch(ivec2 pixel, int own, ivec2 step, float depth, vec3 code) {
    ivec2 beside = within_copies(pixel + step);
    uint members = texelFetch(elem_samples_map, beside, 0).r;
    bool in_line = (members >> own & 1u) != 0u;
    int index = in_line ? own : findLSB(members);
    float next = host_depth(beside, index), gap = abs(next - depth), miss = gap;
    if (in_line)
        miss = min(abs(2.0 * next - host_depth(within_copies(beside + step), index) - depth), gap);
    vec3 other = host_code(beside, index);
    float unlike = dot(abs(other - code), vec3(1.0)) / (dot(other + code, vec3(1.0)) + 0.01);
    float error = elem_depth_error(depth);
    return max(miss - 0.02 * gap - 3.0 * error, 0.0) + unlike * (0.1 * gap + error) +
           float(is_lit_otherwise(next, depth));
}

ivec2 likest_neighbour(ivec2 pixel, int own, float depth, vec3 code) {
    const ivec2 steps[9] =
        ivec2[](ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1), ivec2(1, 1), ivec2(-1, -1),
                ivec2(1, -1), ivec2(-1, 1), ivec2(0));
    ivec2 best = pixel;
    float least = 1e30;
    for (int i = 0; i < picture.neighbours && least > 0.0; i++) {
        float score = mismatch(pixel, own, steps[i], depth, code);
        if (score < least) {
            least = score;
            best = within_copies(pixel + steps[i]);
        }
    }
    return best;
}

// Changes `light` as a neighbour changed from `before` to `after`: what darkened it multiplies, and
// what brightened it adds. A channel that was near 0 shows no factor, and takes that of the sum.
vec4 changed_alike(vec4 light, vec4 before, vec4 after) {
    float sum = dot(before.rgb, vec3(1.0)), least = 0.01 * sum + 1e-6;
    float whole = min((dot(after.rgb, vec3(1.0)) + 1e-5) / (sum + 1e-5), 1.0);
    if (elem_frame.composite.relit != 0)
        whole *= min(50.0 * sum, 1.0); // black tells nothing of the light
    vec3 factor = min((after.rgb + least * whole) / (before.rgb + least), 1.0);
    float plain =
        before.a > 0.0 ? min(after.a / before.a, 1.0) : float(elem_frame.composite.relit == 0);
    return vec4(max(after.rgb + (light.rgb - before.rgb) * factor, 0.0), light.a * plain);
}

bool shade(ivec2 pixel, int own, out vec3 stored) {
    vec3 code = host_code(pixel, own);
    float depth = host_depth(pixel, own);
    ivec2 like = picture.blended != 0 ? likest_neighbour(pixel, own, depth, code) : pixel;
    float like_depth = elem_depth_or_far(like); // these two crash lavapipe 26 if read in the loop
    int like_sample = elem_scene_sample(like);
    // One loop veils that neighbour and then the sample. Two copies of the veil would spill.
    vec4 light = vec4(0.0);
    int turn = picture.blended;
    do {
        ivec2 at = turn > 0 ? like : pixel;
        float there = turn > 0 ? like_depth : depth;
        earlier[gl_LocalInvocationIndex] = light;
        vec3 passed, added;
        veil_at(vec2(at) + (turn > 0 ? vec2(0.5) : picture.positions[own].xy), there, passed, added);
        light = veiled(radiance_of(host_code(at, turn > 0 ? like_sample : own), is_plain(at, there)), passed, added);
    } while (--turn >= 0);
    if (picture.blended != 0) {
        vec4 before = earlier[gl_LocalInvocationIndex], after = texelFetch(layer, like, 0);
        if (any(greaterThan(abs(after.rgb - before.rgb), 0.003 * before.rgb + 1e-6)) &&
            !is_lit_otherwise(like_depth, depth))
            light = changed_alike(light, before, after);
    }
    return code_of(light, host_code(pixel, own), vec2(pixel) + 0.5, stored);
}

void shade_pixel(ivec2 pixel) {
    if (clamp(pixel, picture.band.xy, picture.band.zw - 1) != pixel)
        return;
    uint left = ~texelFetch(elem_samples_map, pixel, 0).r & 0xFFFFFFFFu >> 32 - picture.samples;
    if (left == 0u)
        return;
    float share = 1.0 / float(bitCount(left));
    means[gl_LocalInvocationIndex] = vec4(0.0);
    for (; left != 0u; left &= left - 1u) {
        vec3 stored;
        if (shade(pixel, findLSB(left), stored))
            means[gl_LocalInvocationIndex].a = 1.0;
        means[gl_LocalInvocationIndex].rgb += share * stored;
    }
    vec4 mean = means[gl_LocalInvocationIndex];
    int index = other_index(pixel);
    others[index] = picture.other_words == 1 ? packUnorm4x8(mean) : packHalf2x16(mean.rg);
    if (picture.other_words == 2)
        others[index + 1] = packHalf2x16(mean.ba);
}

void main() {
    for (uint tile = gl_WorkGroupID.x; tile < vertices / 6u; tile += gl_NumWorkGroups.x)
        shade_pixel(tile_corner(tile) + ivec2(gl_LocalInvocationID.xy));
}
