#pragma once
#define VARYING out
#include "effects/paving/variant.glsl"
#include "effects/paving/pass.glsl"
#include "effects/paving/varyings.glsl"

layout(std430, binding = ELEM_GPU_PAVING_PATCHES) readonly buffer patch_block {
    elem_gpu_patch patches[];
};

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

// Hands this instance's patch on, and gives its corners in its own space.
void hand_on_patch(out vec3 low, out vec3 high) {
    elem_gpu_patch item = patches[paving.first_patch + gl_InstanceID];
    vec3 shift = paving.anchor * mat3(item.across, item.normal, cross(item.across, item.normal));
    low = TURNED ? item.low_offset + shift : elem_relative(item.low_cell, item.low_offset);
    high = TURNED ? item.high_offset + shift : elem_relative(item.high_cell, item.high_offset);
    packed_5 = vec4(item.across, item.pattern_x - shift.x * paving.pattern_per_meter);
    packed_6 = vec4(item.normal, item.pattern_z - shift.z * paving.pattern_per_meter);
    patch_tint = item.tint;
    patch_height = 0.5 * (low.y + high.y);
    heat_halvings = item.heat_rate / log(2.0);
    soot_halvings = item.soot_rate / log(2.0);
    patch_glow = item.glow;
    hand_on_sweep(item.sweep, item.phase_rate);
}

// Last, or Mesa warns that it reads what is not yet written.
#include "effects/paving/axes.glsl"
