#version 450
#include "effects/clouds/shape.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2D shadow;

// The main light's transmittance through the layer in hand, down to a point of the ground. As
// elem__clouds_shadow_at.
float shadow_of_layer(vec2 xz, float penumbra) {
    vec3 toward = elem_frame.light.direction;
    toward /= max(toward.y, ELEM_GPU_CLOUDS_LOWEST_SUN);
    int steps = ELEM_GPU_CLOUDS_SHADOW_STEPS * (layer.towering > 0.0 ? 2 : 1);
    float sum = 0.0, before = 0.0, height = 0.0;
    for (int i = 0; i <= steps; i++) {
        // Half of the steps go to the towers.
        float rise = (i <= ELEM_GPU_CLOUDS_SHADOW_STEPS ? layer.thickness : layer.tower_height - layer.thickness) /
                     float(ELEM_GPU_CLOUDS_SHADOW_STEPS);
        height += i > 0 ? rise : 0.0;
        vec3 p = vec3(xz.x, 0.0, xz.y) + (layer.base + height) * toward;
        // The y at which height_at gives that height, without cancellation.
        float c = layer.base + height - height_at(vec3(p.x, 0.0, p.z)), b = clouds.eye_radius;
        p.y = 2.0 * c / (b + sqrt(max(b * b + 4.0 * clouds.curvature * c, 0.0)));
        vec2 sides = rough_sides(p, 0.0, false);
        float depth = min(sides.x, sides.y) / penumbra + 0.1;
        sum += i > 0 ? rise * ramp_mean(before, depth) : 0.0;
        before = depth;
    }
    // Light scattered slightly forward still arrives, and so no shadow is black.
    float tau = 0.4 * layer.extinction * sum * length(toward);
    return min(mix(exp(-tau), 1.0 / (1.0 + 0.1 * tau), 0.12) / layer.direct, 1.0);
}

// Two maps side by side, with a channel for each layer. The near one blurs toward its rim, to match
// the far one, which fades to the mean.
void main() {
    vec2 at = (vec2(gl_GlobalInvocationID.xy) + 0.5) / clouds.texels.y;
    bool far = at.x > 1.0;
    vec4 map = far ? clouds.shadow_maps[1] : clouds.shadow_maps[0], factors = vec4(1.0);
    at = fract(at);
    float rim = smoothstep(0.38, 0.49, length(at - 0.5));
    float penumbra = ELEM_GPU_CLOUDS_PENUMBRA * (far ? 2.0 : 1.0 + rim);
    for (int i = 0; i < clouds.layer_count; i++) {
        layer_index = i;
        layer = stored_layer;
        factors[i] = min((1.0 - layer.shading) / layer.direct, 1.0);
        if (layer.is_cirrus == 0 && !(far && rim == 1.0))
            factors[i] = mix(shadow_of_layer(map.xy + at * map.z, penumbra), factors[i], far ? rim : 0.0);
    }
    imageStore(shadow, ivec2(gl_GlobalInvocationID.xy), factors);
}
