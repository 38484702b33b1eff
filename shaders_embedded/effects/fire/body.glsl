#pragma once
#include "effects/fire/common.glsl"

layout(std430, binding = 1) readonly buffer body_list {
    elem_gpu_fire_body bodies[];
};

// The body in hand.
int body_index = 0;
#define body bodies[body_index]

// What each step through a flame or a jet needs of it is read once.
struct held_body {
    vec4 shape, flow, more;
    vec3 grain;
    float heat;
};
held_body held = held_body(vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0), 0.0);

void hold_body() {
    held = held_body(body.shape, body.flow, body.more, body.grain, body.heat);
}

// Of flames and jets. The phases are of three streams of noise.
#define burn held.heat
#define large_eddies held.flow.x
#define small_eddies held.flow.y
#define streak_eddies held.flow.z

// Of a flame.
#define flicker held.flow.w
#define fineness held.shape.x    // how many eddies it has,
#define slenderness held.shape.y // and how many more along its height
#define blur held.shape.z        // 1 if it is too small on screen to show them
#define turbulence held.shape.w
#define effort held.more.x // the share of the steps that it is worth
#define dazzle held.more.y // its gain by night
#define nose held.more.z   // how far it bulges below its base, in its heights
#define roundness held.more.w

// Of a jet.
#define this_jet jet_shape(held.shape.x, held.shape.y, held.shape.z, held.shape.w)
#define is_aimed (held.more.x != 0.0)
#define jet_tail held.more.y // the share of its reach that is empty again

// Of billows and wisps; see elem__fire_puff.
#define puff_albedo body.shape.rgb
#define puff_softness body.shape.w
#define puff_outward body.flow.xyz
#define puff_fineness body.flow.w
#define puff_hearth body.more.xyz

vec3 to_body(vec3 v) {
    return vec3(dot(body.x_row, v), dot(body.y_row, v), dot(body.z_row, v));
}
