#pragma once
// The grid. Columns run through the view's edges and evenly between them. Texel k + 1 of a column
// is the slice between nodes k and k + 1: its source (what it would show if opaque) and optical
// depth. Once summed, texel k is the light and the transmittance from the eye to node k.
#include "world/fog.glsl"

layout(binding = 0, rgba16f) uniform restrict image3D grid;

const float DEPTH_SCALE = 1024.0; // lifts a slice of clear air above the half float's subnormals
const float OPAQUE = 16.0;        // an optical depth that hides even the sun
const float BRIGHTEST = 16384.0;
const float HORIZON = 1e7; // metres: the last slice goes on so far, for the background

vec4 load_slice(ivec3 texel) {
    return imageLoad(grid, texel) / vec4(1.0, 1.0, 1.0, DEPTH_SCALE);
}

vec4 stored_slice(vec4 slice) {
    return vec4(min(slice.rgb, BRIGHTEST), min(slice.a, OPAQUE) * DEPTH_SCALE);
}

void store_slice(ivec3 texel, vec4 slice) {
    imageStore(grid, texel, stored_slice(slice));
}

// 1 - exp(-depth), without the cancellation.
float opacity(float depth) {
    return depth < 0.01 ? depth - 0.5 * depth * depth : 1.0 - exp(-depth);
}

// Henyey and Greenstein (1941), times pi to suit the light's units.
float phase(float cosine, float g) {
    float inverse = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return 0.25 * (1.0 - g * g) * inverse * inverse * inverse;
}

// A point on it is origin + t * direction, with t in metres.
struct column {
    vec2 ndc;
    vec3 origin, direction;
    float slope; // view depth a metre
    vec2 kept;   // the range of t that the view's clip plane leaves
};

column column_at(ivec2 texel) {
    column c;
    c.ndc = vec2(texel) / vec2(imageSize(grid).xy - 1) * 2.0 - 1.0;
    elem_ray(c.ndc, c.origin, c.direction);
    c.slope = inversesqrt(dot(c.direction, c.direction));
    c.direction *= c.slope;
    c.kept = vec2(0.0, HORIZON);
    float above = elem_clip_distance(c.origin);
    float rate = dot(elem_frame.camera.clip_plane.xyz, c.direction);
    float crossing = clamp(-above / (rate == 0.0 ? 1e-20 : rate), 0.0, c.kept.y);
    if (rate >= 0.0)
        c.kept.x = crossing;
    else
        c.kept.y = crossing;
    return c;
}

float slice_at(column c, float t) {
    return elem_fog_slice(t * c.slope, c.origin.y + t * c.direction.y);
}

// The t at which elem_fog_slice's measure of depth has fallen to `far`. The floor is past the horizon.
float far_to_t(column c, float far) {
    far = max(far, 0.02);
    return ELEM_GPU_FOG_KNEE * (1.0 / (far * far * far * far) - 1.0) / c.slope;
}

// The inverse of slice_at, by bisection where the layer takes slices too. A higher eye needs more
// digits to find the layer.
float node_at(column c, int node) {
    if (node >= imageSize(grid).z - 1)
        return c.kept.y;
    float far = 1.0 - float(node) / elem_frame.fog.depth_slices;
    if (elem_frame.fog.layer_slices > 0.0 && c.direction.y < 0.0) {
        float span = 0.5 * (1.0 - max(far, 0.0));
        float finest = max(2e-6 / (1.0 + 0.05 * elem_frame.fog.layer_at_eye), 4e-9);
        far = 1.0 - span;
        do {
            span *= 0.5;
            far += slice_at(c, far_to_t(c, far)) < float(node) ? -span : span;
        } while (span > finest);
    }
    return clamp(far_to_t(c, far), c.kept.x, c.kept.y);
}

// The t at which a ray enters and leaves the cube -1..1; the first is the greater if it misses.
vec2 through_cube(vec3 origin, vec3 direction) {
    vec3 inverse = 1.0 / mix(direction, vec3(1e-18), lessThan(abs(direction), vec3(1e-18)));
    vec3 enters = -origin * inverse - abs(inverse), leaves = -origin * inverse + abs(inverse);
    return vec2(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
}

vec2 overlap(vec2 a, vec2 b) {
    return vec2(max(a.x, b.x), min(a.y, b.y));
}

// Into the axes of something that a yaw with this cosine and sine has turned.
vec3 unturn(vec3 v, vec2 turn) {
    return vec3(turn.x * v.x - turn.y * v.z, v.y, turn.y * v.x + turn.x * v.z);
}
