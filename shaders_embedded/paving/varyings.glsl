#pragma once

// What patch.vert hands on. The includer defines VARYING as `in` or `out`.
layout(location = 0) flat VARYING vec4 patch_stone; // tint; w: height in relative space
layout(location = 1) flat VARYING vec4 patch_look;  // as in elem_gpu_patch; w: 1 if it has a sweep
layout(location = 2) flat VARYING vec4 sweep_place; // the mouth's xz, and the heading's
layout(location = 3) flat VARYING vec4 sweep_shape; // as in elem_gpu_sweep
layout(location = 4) flat VARYING vec4 sweep_swing; // amplitude, phase in turns, the axis's angle
layout(location = 6) flat VARYING vec3 patch_sun; // toward it: xz over y; its share of the light
layout(location = 5) flat VARYING vec2 sweep_churn; // a unit vector that turns twice a period
