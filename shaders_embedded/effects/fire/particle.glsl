#pragma once
#include "world/veil.glsl"
#include "effects/fire/instance.glsl"

// A particle is born again and again, each time with new dice, and where it is follows from its
// age.

// Loads this instance's fire and returns the particle's number in it.
uint load_particle() {
    const uint batch = uint(ELEM_GPU_FIRE_BATCH);
    return load_fire(gl_InstanceID / ELEM_GPU_FIRE_BATCH) * batch + uint(gl_InstanceID) % batch;
}

// The age, 0..1, of a particle with `lives` a loop that is `lead` of one ahead, and which life it
// is.
float age_of(uint lives, uint lead, out uint life) {
    uint age, carry;
    umulExtended(pass.view.clock, lives, life, age);
    age = uaddCarry(age, lead, carry);
    life = (life + carry) % lives;
    return float(age >> 8u) / 16777216.0;
}

// 0..1: what is left of them on a fire that is too small to show them at `pixels`.
float showing(float pixels) {
    float size = fire.size / pixel_at(abs(elem_view_depth(base)));
    return smoothstep(pixels, 3.0 * pixels, size);
}

// How far the wind has carried one in `seconds`. It is slow to take hold, and gusts, which come
// and go, tell most on the young.
vec3 carried(float seconds, float age) {
    return elem_frame.weather.wind *
           (fire.lean * seconds * mix(elem_frame.weather.gust, 1.0, 0.8 * age) *
            mix(0.35, 0.7, age));
}

// The point of a jet's axis at `along` (0..1) of its reach, as it was `ago` seconds before now.
vec3 jet_point(float along, float ago, out vec3 ahead) {
    float reach = along * fire.burn * fire.sweep.reach_far;
    ahead = elem_sweep_direction(fire.sweep, elem_sweep_angle(fire.sweep, ago));
    return base + reach * ahead +
           vec3(0.0, jet_height(shape_of_jet(), reach) - fire.sweep.drop, 0.0);
}

// The corners of one that does not show meet in a point.
void place(vec3 p, bool shows) {
    gl_Position = shows ? elem_to_clip(p) : vec4(0.0, 0.0, 0.0, 1.0);
    gl_ClipDistance[0] = elem_clip_distance(p);
}
