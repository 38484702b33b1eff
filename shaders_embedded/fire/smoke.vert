#version 450
#include "common/surface.glsl"
#include "fire/particle.glsl"

out vec2 corner;
out vec3 grain;     // where in the noise
out vec4 light;     // the radiance of thick smoke here; w: view depth
flat out vec3 puff; // opacity, radius, and 1 for wisps to 0 for billows

// What white smoke at p shows, with no shading by itself.
vec3 light_on(vec3 p, vec3 toward) {
    float forward = max(-dot(toward, elem_frame.light.direction.xyz), 0.0);
    vec3 sum = elem_hemisphere(0.4) + elem_main_light(p, toward) * (0.35 + 0.6 * forward * forward * forward);
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.count.y; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            vec3 unused;
            sum += 0.16 * elem_lamp_light(elem_lamp_index(word, bits), p, unused);
        }
    return sum;
}

void main() {
    uint number = load_particle(), life, lives = fire.dice.y / ELEM_GPU_FIRE_LIFE + 1u;
    uint puffs = uint(is_jet ? ELEM_GPU_FIRE_JET_PUFFS : ELEM_GPU_FIRE_BATCH);
    float age = age_of(lives, number * (0xFFFFFFFFu / puffs), life);
    uint state = elem_hash(fire.dice.x + number) + 2u * life;
    vec4 a = dice(state), b = dice(state + 1u);
    float size = fire.color.w, seconds = age * ELEM_GPU_HEARTH_LOOP / float(lives);
    float smoulder = is_jet ? 0.0 : max(fire.state.y - fire.state.x, 0.0);

    // Smoke leaves the flames' tips, or the bed itself once they are gone.
    float rise = size * age * mix(0.6 + 0.4 * age, 1.0, fire.state.x) * mix(0.7, 0.8, fire.state.x) * ELEM_GPU_FIRE_RISE;
    float radius = mix(fire.size.x, 0.85 * size, age) * mix(0.8, 1.1, a.w);
    vec3 center = carried(seconds, age) + (a.xyz - 0.5) * (0.6 * radius);
    if (is_jet) {
        vec3 ahead;
        float along = mix(0.35, 0.95, b.w) + 0.15 * age;
        radius *= 0.25 + 0.5 * along;
        center += jet_point(along, seconds, ahead) + vec3(0.0, 0.45 * rise + 0.7 * radius, 0.0);
    } else {
        center += base + flame_axis() * (0.5 * fire.state.x) + vec3(0.0, rise + 0.3 * fire.size.x, 0.0);
    }

    vec3 toward = elem_toward_eye(center);
    vec3 right = normalize(elem_frame.camera.ray_x.xyz), up = normalize(elem_frame.camera.ray_y.xyz);
    corner = quad_corner();
    vec3 out_of = right * corner.x + up * corner.y, p = center + radius * out_of;
    place(p);
    // The noise is fixed to the world's axes, so a puff does not turn with the camera.
    grain = b.xyz + out_of * (is_jet ? vec3(0.24) : vec3(0.19, 0.12, 0.19)) * (1.0 + 1.2 * age) + vec3(0.1, -0.2, 0.13) * age;

    float depth = elem_view_depth(center);
    float thickness = fire.state.w * (0.22 * fire.state.x + 1.3 * smoulder * smoulder) * (is_jet ? 7.0 : 1.0);
    float opacity = thickness * showing(ELEM_GPU_FIRE_SMOKE_PIXELS) * smoothstep(0.0, mix(0.04, 0.15, fire.state.x), age) * (1.0 - age) * (1.0 - age) *
                    mix(smoothstep(0.3, 1.5, depth / radius), 1.0, elem_frame.camera.forward.w);
    opacity -= 0.01; // the faintest are not worth their pixels
    puff = vec3(opacity, radius, 1.0 / (1.0 + 0.25 * size * size));
    vec3 albedo = mix(vec3(0.22, 0.21, 0.21), vec3(0.75, 0.78, 0.76), min(2.0 * smoulder, 1.0)) * (is_jet ? 0.4 : 1.0);
    float lit_side = 1.0 + 0.25 * dot(out_of, elem_frame.light.direction.xyz);
    vec3 transmittance, scattered;
    elem_veil(p, transmittance, scattered);
    light = vec4(min(albedo * lit_side * light_on(mix(center, p, 0.6), toward), 1e4) * transmittance + scattered, depth);
    if (opacity <= 0.0)
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
