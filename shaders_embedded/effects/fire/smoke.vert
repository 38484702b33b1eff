#version 450
#define PASSED out
#include "world/surface.glsl"
#include "effects/fire/particle.glsl"
#include "effects/fire/puff.glsl"

// What white smoke at p shows, with no shading by itself.
vec3 light_on(vec3 p, vec3 toward) {
    float forward = max(-dot(toward, elem_frame.light.direction), 0.0);
    vec3 sum = elem_hemisphere(0.4) +
               elem_main_light(p, toward) * (0.35 + 0.6 * forward * forward * forward);
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            vec3 unused;
            sum += 0.16 * elem_lamp_light(elem_lamp_index(word, bits), p, unused);
        }
    return sum;
}

// A puff's centre and radius. Smoke leaves the flames' tips, or the bed itself once they are gone.
vec4 puff_at(float age, float seconds, vec4 scatter, float pick) {
    float size = fire.size, burn = fire.burn;
    float rise = ELEM_GPU_FIRE_RISE * size * age * mix(0.42 + 0.28 * age, 0.8, burn);
    float radius = mix(fire.radius, 0.85 * size, age) * mix(0.68, 0.92, scatter.w);
    vec3 center = carried(seconds, age) + (scatter.xyz - 0.5) * (0.6 * radius);
    if (!is_jet) {
        center.y += rise + 0.3 * fire.radius;
        return vec4(center + base + flame_axis() * (0.5 * burn), radius);
    }
    vec3 ahead;
    float along = mix(0.35, 0.95, pick) + 0.15 * age;
    radius *= 0.3 + 0.4 * along;
    center.y += 0.45 * rise + 0.7 * radius;
    return vec4(center + jet_point(along, seconds, ahead), radius);
}

// It thins with age, and clears as the eye enters it. The faintest are not worth their pixels.
float opacity_of(float age, float smoulder, float depth_in_radii) {
    float burn = fire.burn;
    float thickness = fire.smoke * (is_jet ? 1.3 * burn : 0.26 * burn + 1.3 * smoulder * smoulder);
    float life = smoothstep(0.0, mix(0.04, 0.15, burn), age) * (1.0 - age) * (1.0 - age);
    float outside = max(smoothstep(0.3, 1.5, depth_in_radii), elem_frame.camera.orthographic);
    return thickness * life * outside * showing(ELEM_GPU_FIRE_SMOKE_PIXELS) - 0.02;
}

void main() {
    uint number = load_particle(), life, lives = fire.beats / ELEM_GPU_FIRE_LIFE + 1u;
    float age = age_of(lives, number * (0xFFFFFFFFu / uint(ELEM_GPU_FIRE_BATCH)), life);
    uint state = elem_hash(fire.seed + number) + 2u * life;
    vec4 roll = dice(state + 1u);
    vec4 ball = puff_at(age, age * ELEM_GPU_HEARTH_LOOP / float(lives), dice(state), roll.w);
    float depth = elem_view_depth(ball.xyz), smoulder = max(fire.heat - fire.burn, 0.0);
    puff_opacity = opacity_of(age, smoulder, depth / ball.w);
    puff_radius = ball.w;
    puff_depth = depth;
    wispiness = 1.0 / (1.0 + 0.25 * fire.size * fire.size);

    if (is_low_quality())
        puff_opacity *= float(2u * (number & 1u));

    // An octagon around the unit circle, as a strip.
    float turn = ELEM_GPU_PI / 8.0 * float((gl_VertexID & 1) == 0 ? gl_VertexID + 1 : -gl_VertexID);
    corner = 1.05 * vec2(cos(turn), sin(turn));
    vec3 outward = normalize(elem_frame.camera.ray_x) * corner.x +
                   normalize(elem_frame.camera.ray_y) * corner.y;
    vec3 p = ball.xyz + ball.w * outward;
    place(p, puff_opacity > 0.0);
    // The noise is fixed to the world's axes, so a puff does not turn with the camera.
    vec3 cycles = (is_jet ? vec3(0.2) : vec3(0.16, 0.1, 0.16)) * (1.0 + 1.2 * age);
    grain = roll.xyz + outward * cycles + vec3(0.1, -0.2, 0.13) * age;

    vec3 sooty = vec3(0.22, 0.21, 0.21) * (is_jet ? 0.4 : 1.0), transmittance, scattered;
    vec3 lit = mix(sooty, vec3(0.75, 0.78, 0.76), min(2.0 * smoulder, 1.0)) *
               (1.0 + 0.25 * dot(outward, elem_frame.light.direction)) *
               light_on(mix(ball.xyz, p, 0.6), elem_toward_eye(ball.xyz));
    elem_veil(p, transmittance, scattered);
    light = min(lit, 1e4) * transmittance + scattered;
}
