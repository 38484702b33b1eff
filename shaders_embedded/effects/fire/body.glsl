#pragma once
#include "effects/fire/common.glsl"

layout(std430, binding = 1) readonly buffer body_list {
    elem_gpu_fire_body bodies[];
};

// The body in hand. Its fields are read where they are needed, which keeps registers free.
int body_index = 0;
#define body bodies[body_index]

// Of flames and jets. The phases are of three streams of noise.
#define burn body.heat
#define large_eddies body.flow.x
#define small_eddies body.flow.y
#define streak_eddies body.flow.z

// Of a flame.
#define flicker body.flow.w
#define fineness body.shape.x    // how many eddies it has,
#define slenderness body.shape.y // and how many more along its height
#define blur body.shape.z        // 1 if it is too small on screen to show them
#define turbulence body.shape.w
#define effort body.more.x // the share of the steps that it is worth
#define dazzle body.more.y // its gain by night
#define nose body.more.z   // how far it bulges below its base, in its heights
#define roundness body.more.w

// Of a jet.
#define this_jet jet_shape(body.shape.x, body.shape.y, body.shape.z, body.shape.w)
#define is_aimed (body.more.x != 0.0)
#define jet_tail body.more.y // the share of its reach that is empty again

// Of billows and wisps; see elem__fire_puff.
#define puff_albedo body.shape.rgb
#define puff_softness body.shape.w
#define puff_outward body.flow.xyz
#define puff_fineness body.flow.w
#define puff_hearth body.more.xyz

vec3 to_body(vec3 v) {
    return vec3(dot(body.x_row, v), dot(body.y_row, v), dot(body.z_row, v));
}
