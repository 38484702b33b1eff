#version 450
#define VARYING out
#include "effects/paving/pass.glsl"
#include "effects/paving/varyings.glsl"

layout(std430, binding = ELEM_GPU_PAVING_PATCHES) readonly buffer patch_block {
    elem_gpu_patch patches[];
};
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
vec4 project_in_front(vec3 p) {
    float share = min(0.0005 / max(abs(p.y), 1e-6) + 2e-5, 0.01);
    vec4 clip = elem_to_clip(
        p - mix(p * share, elem_frame.camera.forward * 0.001, elem_frame.camera.orthographic));
    float toward_eye = elem_frame.target.far_ndc > 0.5 ? -1.0 : 1.0;
    clip.z *= 1.0 + toward_eye * 6e-7;
    return clip;
}

void hand_on_sweep(elem_gpu_sweep sweep, float phase_rate) {
    float phase = mod(sweep.phase + phase_rate * paving.since_epoch, 2.0 * ELEM_GPU_PI);
    float span = max(sweep.reach_far - sweep.reach_near, 1e-6);
    sweep_period = sweep.period;
    sweep_mouth = elem_sweep_mouth(sweep).xz;
    sweep_heading = sweep.heading;
    along_per_meter = 1.0 / span;
    along_at_mouth = -sweep.reach_near / span;
    sweep_width = sweep.flame_width;
    sweep_amplitude = max(sweep.amplitude, 1e-6);
    sweep_turns = phase / (2.0 * ELEM_GPU_PI);
    sweep_axis = sweep.amplitude * sin(phase);
    sweep_churn = vec2(cos(2.0 * phase), sin(2.0 * phase));
}

void main() {
    elem_gpu_patch item = patches[paving.first_patch + gl_InstanceID];
    vec3 low = elem_relative(item.low_cell, item.low_offset);
    vec3 high = elem_relative(item.high_cell, item.high_offset);
    vec2 lines = vertex_lines();
    vec3 p = vec3(clamp(lines, low.xz, high.xz), low.y).xzy;
    // Stones overlap by a hair, which closes the pinholes where a corner meets a neighbour's side.
    float hair = item.scorch_only == 0 ? 1e-5 * min(length(p), 1e3) : 0.0;
    p.xz = clamp(lines, low.xz - hair, high.xz + hair);
    gl_Position = project_in_front(p);
    gl_ClipDistance[0] = elem_clip_distance(p);
    patch_tint = item.tint;
    patch_height = p.y;
    heat_halvings = item.heat_rate / log(2.0);
    soot_halvings = item.soot_rate / log(2.0);
    patch_glow = item.glow;
    hand_on_sweep(item.sweep, item.phase_rate);
}
