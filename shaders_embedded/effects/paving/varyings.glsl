#pragma once

// What patch.vert hands on. The includer defines VARYING as `in` or `out`.
layout(location = 0) flat VARYING vec4 patch_stone; // tint; w: height in relative space
layout(location = 1) flat VARYING vec4 patch_look;  // x, y: halvings a second of heat and soot;
                                                    // z: glow; w: the sweep's period, or 0
layout(location = 2) flat VARYING vec4 sweep_place; // the mouth's xz, and the heading's
layout(location = 3) flat VARYING vec4 sweep_shape; // reach * x + y is 0..1 over what burns;
                                                    // z: flame_width; w: amplitude
layout(location = 4) flat VARYING vec4 sweep_swing; // x: the phase in turns; y: the axis's angle;
                                                    // zw: a unit vector that turns twice a period
layout(location = 5) flat VARYING vec3 sky_above;   // the sky's light on level ground
layout(location = 6) flat VARYING vec2 sky_slope;   // its gain as the normal leans toward x and z
