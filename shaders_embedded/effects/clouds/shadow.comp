#version 450
#include "effects/clouds/shape.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, r16f) writeonly uniform image2D shadow;

const int STEPS = 12;
const float PENUMBRA = 260.0; // metres; two texels at the lowest quality

// The main light's transmittance down to each point of the layer's base.
void main() {
    vec2 at = (vec2(gl_GlobalInvocationID.xy) + 0.5) / clouds.texels;
    vec2 xz = clouds.shadow_corner + at * clouds.shadow_width;
    vec3 toward = elem_frame.light.direction;
    toward /= max(toward.y, ELEM_GPU_CLOUDS_LOWEST_SUN);
    float rise = clouds.thickness / float(STEPS);
    float sum = 0.0, before = 0.0;
    for (int i = 0; i <= STEPS; i++) {
        float height = rise * float(i);
        vec3 p = vec3(xz.x, 0.0, xz.y) + height * toward;
        p.y = height - height_at(vec3(p.x, 0.0, p.z));
        float depth = probe_at(p, 0.5 * PENUMBRA, rise + PENUMBRA).depth / PENUMBRA + 0.1;
        sum += i > 0 ? ramp_mean(before, depth) : 0.0;
        before = depth;
    }
    // Light scattered slightly forward still arrives, and so no shadow is black.
    float tau = 0.4 * clouds.extinction * sum * rise * length(toward);
    float factor = min(mix(exp(-tau), 1.0 / (1.0 + 0.1 * tau), 0.12) / clouds.direct, 1.0);
    float rim = smoothstep(0.38, 0.49, length(at - 0.5));
    factor = mix(factor, clouds.shadow_mean, rim);
    imageStore(shadow, ivec2(gl_GlobalInvocationID.xy), vec4(factor));
}
