#version 450
// Places, lights and projects one kind of particle.
#include "world/veil.glsl"
#include "world/surface.glsl"
#include "world/weather.glsl"
#include "effects/precipitation/particles.glsl"

layout(local_size_x = ELEM_GPU_FALL_GROUP) in;
layout(std430, binding = 0) writeonly buffer sprite_block {
    elem_gpu_fall_sprite sprites[];
};

bool is_orthographic() {
    return elem_frame.camera.orthographic != 0.0;
}

// The share of the particles at p that the weather map lets fall, read as the fog's shafts read it.
float weather_share(vec3 p) {
    float height = p.y - fall.ground;
    vec2 source = p.xz + fall.slant * (height - ELEM_GPU_FALL_PIVOT);
    float share = fall.map_gain > 0.0 ? ramp(elem_weather_at(source).g * fall.map_gain) : 1.0;
    return share * ramp((fall.cloud_base - height) / 100.0);
}

// Henyey and Greenstein's (1941) phase function over an even one, in units of a white surface.
float scattering(vec3 toward_light, vec3 toward_eye) {
    const float g = 0.6;
    float d = 1.0 + g * g + 2.0 * g * dot(toward_light, toward_eye);
    return 0.5 * mix(1.0, (1.0 - g * g) * inversesqrt(d * d * d), fall.forward);
}

vec3 radiance_at(vec3 p, vec3 albedo) {
    vec3 v = elem_toward_eye(p), sun = elem_frame.light.direction;
    vec3 light = elem_hemisphere_at(p, 0.7) + elem_main_light(p, sun) * scattering(sun, v);
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            vec3 l;
            vec3 lamp = elem_lamp_light(elem_lamp_index(word, bits), p, l);
            light += lamp * scattering(l, v);
        }
    vec3 transmittance, scattered;
    elem_veil(p, transmittance, scattered);
    return min(light * albedo * transmittance + scattered, 1e4);
}

// All zero for a particle that cannot be seen.
elem_gpu_fall_sprite project(particle seen, vec3 albedo) {
    elem_gpu_fall_sprite sprite = elem_gpu_fall_sprite(vec3(0.0), 0.0, 0u, 0u, 0u, 0u);
    vec3 head = seen.position + seen.half_path, tail = seen.position - seen.half_path;
    float depth = min(elem_view_depth(head), elem_view_depth(tail));
    seen.opacity *= is_orthographic() ? 1.0 : ramp(depth * 2.5 - 0.75);
    vec4 a = elem_to_clip(tail), b = elem_to_clip(head);
    if (!(seen.opacity > 0.0 && min(a.w, b.w) > 0.0) ||
        min(elem_clip_distance(head), elem_clip_distance(tail)) < 0.0)
        return sprite;
    vec3 center = 0.5 * (b.xyz / b.w + a.xyz / a.w), along = 0.5 * (b.xyz / b.w - a.xyz / a.w);
    vec2 pixels = 0.5 * elem_frame.target.size, path = along.xy * pixels;
    float radius = seen.radius * pixels.y / length(elem_frame.camera.ray_y) /
                   (is_orthographic() ? 1.0 : elem_view_depth(seen.position));
    // The profile sums to the same over any row of pixels only if it reaches a pixel to each side.
    // So a thinner particle is drawn that wide, and fainter.
    float half_path = length(path), half_width = max(radius, 1.0);
    float half_length = max(half_path + radius, 1.0);
    seen.opacity *= radius * (half_path + radius) / (half_width * half_length);
    vec2 axis = half_path > 1e-3 ? path / half_path : vec2(0.0, 1.0);
    vec2 length_ndc = axis * half_length / pixels;
    vec2 width_ndc = vec2(axis.y, -axis.x) * half_width / pixels;
    vec2 size = abs(length_ndc) + abs(width_ndc);
    if (!all(lessThan(vec4(abs(center.xy) - size, size), vec4(1.0, 1.0, 100.0, 100.0))))
        return sprite;
    vec3 color = radiance_at(seen.position, albedo);
    sprite.center = center;
    sprite.half_depth = along.z;
    sprite.half_length = packHalf2x16(length_ndc);
    sprite.half_width = packHalf2x16(width_ndc);
    sprite.red_green = packHalf2x16(color.rg);
    sprite.blue_alpha = packHalf2x16(vec2(color.b, min(seen.opacity * fall.opacity, 4.0)));
    return sprite;
}

void main() {
    uint index = gl_GlobalInvocationID.x, seed = elem_hash(index + fall.seed);
    particle made;
    if (fall.kind == ELEM_GPU_FALL_SPLASHES)
        made = splash(index, seed);
    else if (fall.kind == ELEM_GPU_FALL_WISPS)
        made = wisp(seed);
    else
        made = falling(index, seed);
    // The last tenth fade with their number, so none pops as the rate or the weather map changes.
    float wanted = fall.count * weather_share(made.position);
    made.opacity *= elem_above_water(made.position) * ramp((wanted - float(index)) / (0.1 * wanted + 8.0));
    float mottle = fall.mottle * (2.0 * elem_unit(seed) - 1.0);
    sprites[uint(fall.first_sprite) + index] = project(made, fall.albedo * (1.0 + mottle));
}
