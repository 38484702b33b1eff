#version 450
#include "world/veil.glsl"
#include "world/surface.glsl"
#include "world/water.glsl"
#include "effects/fire/body.glsl"
#include "effects/fire/ceiling.glsl"

// Veils each body once, and lights billows and wisps.
layout(local_size_x = 64) in;
layout(std430, binding = 3) writeonly buffer light_list {
    elem_gpu_fire_light lights[];
};

// The lamps' light at p, and in `toward` their mean direction, which is short if they surround it.
vec3 lamps_at(vec3 p, out vec3 toward) {
    vec3 sum = vec3(0.0);
    toward = vec3(0.0);
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            vec3 l, light = elem_lamp_light(elem_lamp_index(word, bits), p, l);
            sum += light;
            toward += l * (light.r + light.g + light.b);
        }
    toward /= sum.r + sum.g + sum.b + 1e-9;
    return sum;
}

vec4 direction_in_body(vec3 v) {
    vec3 turned = to_body(v);
    return vec4(turned * (length(v) / (length(turned) + 1e-18)), 0.0);
}

void main() {
    body_index = int(gl_GlobalInvocationID.x);
    if (body_index >= pass.body_count)
        return;
    vec3 p = body.origin, passed, scattered;
    if (body.kind < ELEM_GPU_FIRE_BILLOW) {
        hold_body();
        vec3 far = body.kind == ELEM_GPU_FIRE_JET ? body.z_row * this_jet.reach_far : vec3(0.0);
        elem_veil(p + far, passed, scattered);
        lights[body_index].far_passed = vec4(passed, 0.0);
        lights[body_index].far_scattered = vec4(scattered, 0.0);
    }
    elem_veil(p, passed, scattered);
    lights[body_index].passed = vec4(passed, elem_above_water(p + vec3(0.0, 0.3 * body.radius, 0.0)));
    lights[body_index].scattered = vec4(scattered, 0.0);
    if (body.kind < ELEM_GPU_FIRE_BILLOW)
        return;
    vec3 toward = elem_toward_eye(p), sun = elem_frame.light.direction;
    vec3 to_lamps, lamps = lamps_at(p, to_lamps);
    // Four samples of the shadow keep a puff from blinking as it crosses an edge.
    vec3 main_light = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(i & 1, i >> 1, (i + 1) >> 1 & 1) - 0.5;
        main_light += 0.25 * elem_main_light(p + corner * (0.7 * body.radius), sun);
    }
    // Thin smoke scatters forward. A cloud shades the billows on its far side and underneath.
    float forward = max(-dot(toward, sun), 0.0), thin = 1.0 / (1.0 + 0.15 * body.opacity);
    float shaded = clamp(0.8 + 0.55 * dot(puff_outward, sun), 0.0, 1.0);
    main_light *= shaded * (0.45 + 0.75 * thin * forward * forward * forward);
    vec3 ambient = elem_hemisphere_at(p, 0.4 + 0.5 * puff_outward.y) * elem_open_air(p);
    vec3 albedo = puff_albedo * passed;
    lamps *= 0.16 / (1.0 + 0.08 * max(lamps.r, max(lamps.g, lamps.b))); // it is inside some
    lights[body_index].ambient = min(albedo * ambient, 1e4);
    lights[body_index].ceiling = ceiling_over(puff_hearth);
    lights[body_index].main = vec4(min(albedo * main_light, 1e4), 0.0);
    lights[body_index].lamps = vec4(albedo * lamps, 0.0);
    lights[body_index].to_main = direction_in_body(sun);
    lights[body_index].to_lamps = direction_in_body(to_lamps);
}
