#version 450
#include "effects/sky/background.glsl"

layout(std430, binding = 0) readonly buffer star_block {
    vec4 stars[]; // a direction at J2000, as long as the star is bright, and its B-V
};
layout(location = 0) out vec2 offset; // pixels from the star
layout(location = 1) flat out vec3 light;
layout(location = 2) flat out vec3 direction;
layout(location = 3) flat out float halo;

// One strip holds a triangle for each star, with its first and last corners doubled. Instances
// would cost ten times as much.
void main() {
    vec4 star = stars[gl_VertexID / 5];
    int corner = clamp(gl_VertexID % 5 - 1, 0, 2);
    float brightness = length(star.xyz);
    vec3 among = star.xyz / brightness, seen = among * mat3(elem_draw.star_ndc);
    direction = mat3(elem_draw.from_stars) * among;
    // Hot stars are blue and cool ones orange, a little more so than to the eye.
    float warmth = clamp(star.w - 0.5, -0.8, 1.3);
    light = (1.0 + warmth * vec3(0.32, -0.04, -0.45)) *
            (brightness * elem_draw.star_gain * starlight_left(direction));
    if (distance(direction, elem_draw.moon.direction) < elem_draw.moon.radius)
        light = vec3(0.0);
    halo = 0.03 * smoothstep(15.0, 60.0, brightness);
    float radius = halo > 0.0 ? 6.0 : 2.6;
    offset = radius * (corner == 2 ? vec2(0.0, 2.0) : vec2(corner == 0 ? -1.732 : 1.732, -1.0));
    vec2 ndc = seen.xy / max(seen.z, 1e-9);
    bool shows = seen.z > 0.0 && light.g > 0.0 && max(abs(ndc.x), abs(ndc.y)) < 4.0;
    gl_Position = vec4(shows ? ndc + offset * elem_draw.ndc_per_pixel : vec2(8.0),
                       elem_frame.target.far_ndc, 1.0);
}
