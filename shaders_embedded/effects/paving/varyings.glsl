#pragma once

// What the vertex shaders hand on. The includer defines VARYING as `in` or `out`. They are
// packed for speed, and are used only by the names below.
layout(location = 0) flat VARYING vec4 packed_0;
layout(location = 1) flat VARYING vec4 packed_1;
layout(location = 2) flat VARYING vec4 packed_2;
layout(location = 3) flat VARYING vec4 packed_3;
layout(location = 4) flat VARYING vec4 packed_4;
layout(location = 5) flat VARYING vec4 packed_5; // these two only if TURNED
layout(location = 6) flat VARYING vec4 packed_6;

#define patch_tint packed_0.xyz
#define patch_height packed_0.w  // over the eye, along its normal
#define heat_halvings packed_1.x // a second
#define soot_halvings packed_1.y
#define patch_glow packed_1.z
#define sweep_period packed_1.w // 0 for no sweep
#define sweep_mouth packed_2.xy // its xz
#define sweep_heading packed_2.zw
#define along_per_meter packed_3.x // of reach, where `along` is 0..1 over what burns
#define along_at_mouth packed_3.y
#define sweep_width packed_3.z
#define sweep_amplitude packed_3.w
#define sweep_turns packed_4.x  // its phase
#define sweep_axis packed_4.y   // its angle now
#define sweep_churn packed_4.zw // a unit vector that turns twice a period
#define patch_pattern vec2(packed_5.w, packed_6.w) // at the eye
