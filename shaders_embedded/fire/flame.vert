#version 450
#include "fire/instance.glsl"

flat out vec4 origin, size, shape, tint, flow, place; // see flame.frag
flat out float blur;

vec3 jet_corner(vec3 corner) {
    vec3 ahead = elem_sweep_direction(fire.sweep, elem_sweep_angle(fire.sweep, 0.0));
    size = jet_size();
    origin = vec4(base - vec3(0.0, size.w, 0.0), 0.0);
    shape = vec4(ahead.xz, fire.state.x, 0.0);
    flow = vec4(phase_of(beats_of(0.125)), phase_of(beats_of(0.39)), phase_of(beats_of(0.6)), 0.0);
    float reach = corner.z * JET_LONG * size.z * fire.state.x, radius = jet_radius(size, reach);
    float top = JET_TALL * radius + size.w;
    return origin.xyz + ahead * reach + vec3(0.0, corner.y * top, 0.0) +
           vec3(ahead.z, 0.0, -ahead.x) * ((2.0 * corner.x - 1.0) * JET_WIDE * radius);
}

vec3 flame_corner(vec3 corner) {
    vec3 axis = flame_axis();
    // A flame that would fall between pixels is drawn larger, and fainter to match.
    float pixel = pixel_at(elem_view_depth(base));
    vec2 grown = max(vec2(2.0, 5.0) * pixel / fire.size.xy, 1.0);
    float radius = fire.size.x * grown.x;
    axis *= grown.y;
    blur = 1.0 - smoothstep(2.0, 4.5, radius / pixel);
    // The eye does not adapt to a small flame, which therefore dazzles.
    origin = vec4(base, 1.0 + 2.5 / (1.0 + fire.size.y / (0.035 * elem_frame.target.viewport.w * pixel)));
    size = vec4(axis, radius);
    shape = vec4(fire.size.z, fire.state.x, clamp(0.22 * radius / pixel, 0.3, 1.0),
                 clamp(0.31 * fire.color.w / fire.size.x, 0.6, 1.8));
    tint.a = 1.0 / (grown.x * grown.y);
    // A large fire, which flickers slowly, has more eddies across it.
    place.w = clamp(sqrt(2.1 * ELEM_GPU_HEARTH_LOOP / float(fire.dice.y)), 0.55, 1.55);
    // The last is the main term of its lamp's flicker.
    flow = vec4(phase_of(beats_of(0.07 * place.w)), phase_of(beats_of(0.165 * place.w)), phase_of(beats_of(0.022)),
                phase_of(fire.dice.y) + elem_unit(fire.dice.x));
    corner.xz = (2.0 * corner.xz - 1.0) * (ELEM_GPU_FIRE_WIDE * radius);
    return base + axis * (ELEM_GPU_FIRE_TALL * corner.y) + vec3(corner.x, 0.0, corner.z);
}

void main() {
    load_fire(gl_InstanceID);
    tint = vec4(fire.color.rgb, 1.0);
    blur = 0.0;
    place = dice(fire.dice.x);
    vec3 corner = box_corner(gl_VertexID);
    gl_Position = elem_to_clip(is_jet ? jet_corner(corner) : flame_corner(corner));
}
