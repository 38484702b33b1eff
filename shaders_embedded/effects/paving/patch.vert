#version 450
#include "effects/paving/patch.glsl"

out float gl_ClipDistance[1];

// A large patch is cut along these lines, in metres from the eye, and ends at the outer ones. Far
// corners would cost the depths nearby their precision.
const float CUTS[ELEM_GPU_PAVING_LINES] = {-1e5, -2000.0, -40.0, 40.0, 2000.0, 1e5};

// One strip runs to and fro over the cells between the lines.
vec2 vertex_lines() {
    int lines = paving.lines, row = gl_VertexID / (2 * lines);
    int column = gl_VertexID / 2 - row * lines;
    ivec2 at = ivec2((row & 1) == 0 ? column : lines - 1 - column, row + (gl_VertexID & 1));
    at *= (ELEM_GPU_PAVING_LINES - 1) / (lines - 1);
    return vec2(CUTS[at.x], CUTS[at.y]);
}

// Brings the patch half a millimetre, and a few roundings of its depth, nearer than a floor at its
// height. It moves along the line of sight, so it covers the same pixels.
vec4 project_in_front(vec3 p, float height) {
    float share = min(0.0005 / max(abs(height), 1e-6) + 2e-5, 0.01);
    vec4 clip = elem_to_clip(
        p - mix(p * share, elem_frame.camera.forward * 0.001, elem_frame.camera.orthographic));
    float toward_eye = elem_frame.target.far_ndc > 0.5 ? -1.0 : 1.0;
    clip.z *= 1.0 + toward_eye * 6e-7;
    return clip;
}

void main() {
    vec3 low, high;
    hand_on_patch(low, high);
    vec2 lines = vertex_lines();
    vec3 p = vec3(clamp(lines, low.xz, high.xz), low.y).xzy;
    // Stones overlap by a hair, which closes the pinholes where a corner meets a neighbour's side.
    float hair = 1e-5 * (min(length(p), 1e3) + (TURNED ? 3.0 : 0.0));
    p.xz = clamp(lines, low.xz - hair, high.xz + hair);
    p = from_patch(p);
    gl_Position = project_in_front(p, low.y);
    gl_ClipDistance[0] = elem_clip_distance(p);
}
