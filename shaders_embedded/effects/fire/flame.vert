#version 450
#define PASSED out
#include "effects/fire/instance.glsl"
#include "effects/fire/volume.glsl"

vec3 jet_corner(vec3 corner, float extent) {
    vec3 axis = elem_sweep_direction(fire.sweep, elem_sweep_angle(fire.sweep, 0.0));
    jet_shape shape = shape_of_jet();
    packed_shape = vec4(shape.radius, shape.reach_near, shape.reach_far, shape.drop);
    foot = base - vec3(0.0, shape.drop, 0.0);
    ahead = axis.xz;
    flow = vec4(phase_of(beats_of(0.125)), phase_of(beats_of(0.39)), phase_of(beats_of(0.6)), 0.0);
    float reach = corner.z * JET_LONG * shape.reach_far * extent, radius = jet_radius(shape, reach);
    return foot + axis * reach + vec3(0.0, corner.y * jet_top(shape, reach), 0.0) +
           vec3(axis.z, 0.0, -axis.x) * ((2.0 * corner.x - 1.0) * JET_WIDE * radius);
}

vec3 flame_corner(vec3 corner) {
    // A flame that would fall between pixels is drawn larger, and fainter to match.
    float pixel = pixel_at(elem_view_depth(base));
    vec2 grown = max(vec2(2.0, 5.0) * pixel / vec2(fire.radius, fire.height), 1.0);
    foot = base;
    flame_to_tip = flame_axis() * grown.y;
    flame_radius = fire.radius * grown.x;
    opacity /= grown.x * grown.y;
    blur = 1.0 - smoothstep(2.0, 4.5, flame_radius / pixel);
    // Never fewer than five steps.
    effort = clamp(0.03 * flame_radius / pixel + 0.3, min(5.0 / float(pass.steps), 1.0), 1.0);
    // The eye does not adapt to a small flame, which therefore dazzles.
    night_gain += 2.5 / (1.0 + fire.height / (0.035 * elem_frame.target.size.y * pixel));
    // A large fire, which flickers slowly, has more eddies across it.
    fineness = clamp(sqrt(2.1 * ELEM_GPU_HEARTH_LOOP / float(fire.beats)), 0.55, 1.55);
    slenderness = clamp(0.31 * fire.size / fire.radius, 0.6, 1.8);
    // The last is the main term of its lamp's flicker.
    flow = vec4(phase_of(beats_of(0.07 * fineness)), phase_of(beats_of(0.165 * fineness)),
                phase_of(beats_of(0.022)), phase_of(fire.beats) + elem_unit(fire.seed));
    corner.xz = (2.0 * corner.xz - 1.0) * (ELEM_GPU_FIRE_WIDE * flame_radius);
    return base + flame_to_tip * (ELEM_GPU_FIRE_TALL * corner.y) + vec3(corner.x, 0.0, corner.z);
}

void main() {
    load_fire(gl_InstanceID);
    tint = fire.color;
    start = dice(fire.seed).xyz;
    ahead = vec2(0.0);
    burn = max(fire.burn, 1e-4);
    opacity = smoothstep(0.0, 0.1, burn);
    turbulence = fire.turbulence;
    night_gain = fineness = slenderness = effort = 1.0;
    blur = 0.0;
    vec3 corner = box_corner(gl_VertexID);
    gl_Position = elem_to_clip(is_jet ? jet_corner(corner, burn) : flame_corner(corner));
}
