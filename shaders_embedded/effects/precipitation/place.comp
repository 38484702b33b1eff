#version 450
// Places, lights and projects one kind of particle.
#include "world/air.glsl"
#include "base/hash.glsl"
#include "world/roofs.glsl"
#include "world/surface.glsl"
#include "world/weather.glsl"
#include "effects/precipitation/uniforms.h"

layout(local_size_x = ELEM_GPU_FALL_GROUP) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fall fall;
};
layout(std430, binding = 0) writeonly buffer sprite_block {
    elem_gpu_fall_sprite sprites[];
};

struct particle {
    vec3 position, half_path;
    float radius, opacity;
};

vec4 four_units(uint hash) {
    uint b = elem_hash(hash), c = elem_hash(b), d = elem_hash(c);
    return vec4(elem_unit(hash), elem_unit(b), elem_unit(c), elem_unit(d));
}

float ramp(float x) {
    return clamp(x, 0.0, 1.0);
}

bool is_orthographic() {
    return elem_frame.camera.orthographic != 0.0;
}

// The copy of a box's point that lies in front of the camera. `fade` hides the box's faces, and all
// beyond a sphere, so that a move or a turn of the camera makes nothing pop.
vec3 nearest_copy(vec3 point, int box, int rung, vec3 axes, out float fade) {
    float side = ELEM_GPU_FALL_BOX * (box == 0 ? 1.0 : box == 1 ? 3.0 : 9.0);
    vec3 ahead = is_orthographic() ? vec3(0.0) : elem_frame.camera.forward * 0.3;
    const vec3 shape = vec3(1.0, ELEM_GPU_FALL_FLAT, 1.0);
    vec3 moved = point + fall.shifts[box * 2 + rung].xyz;
    vec3 inside = (fract(moved - ahead / shape + 0.5) - 0.5) * axes;
    vec3 place = inside * shape + ahead * axes, gap = 0.5 - abs(inside);
    fade = ramp(20.0 * min(gap.x, min(gap.y, gap.z))) * ramp(3.5 - 5.0 * length(place));
    return place * side + fall.focus.xyz;
}

// The height of the topmost surface, and whether it is level enough to have one.
float surface_height(vec2 xz, out bool level) {
    vec2 uv;
    level = true;
    if (!elem_roof_uv(xz, uv))
        return fall.focus.w;
    vec4 around = textureGather(elem_roofs_map, uv) * elem_frame.roofs.range;
    vec4 steps = abs(around - around.yzwx);
    level = max(max(steps.x, steps.y), max(steps.z, steps.w)) < elem_frame.roofs.texel_width;
    return elem_roof_at(uv).height;
}

// 0 below the height map.
float openness(vec3 p) {
    vec2 uv;
    return elem_roof_uv(p.xz, uv) ? ramp((p.y - elem_roof_at(uv).height) * 20.0 + 0.5) : 1.0;
}

vec3 wind_now() {
    return elem_frame.weather.wind * elem_frame.weather.gust;
}

// A drop or a flake.
particle falling(uint index, uint seed) {
    vec4 luck = four_units(elem_hash(seed + 1u));
    uint slot = index & 15u;
    int box = is_orthographic() || slot > 6u ? 2 : slot > 0u ? 1 : 0;
    // A particle that changes rung starts afresh elsewhere, so it is faded out at that moment.
    float climb = fall.amount.y + luck.x, between = fract(climb);
    int rung = int(climb);
    vec4 point = four_units(elem_hash(seed + 2u + uint(fall.range.z + rung)));
    particle made;
    made.position = nearest_copy(point.xyz, box, rung, vec3(1.0), made.opacity);
    vec3 velocity = wind_now() - vec3(0.0, fall.speeds[rung], 0.0);
    if (fall.range.y == ELEM_GPU_FALL_FLAKES) {
        vec3 rates = floor(40.0 + 100.0 * luck.yzw) / float(ELEM_GPU_FALL_TURNS);
        vec3 phase = 2.0 * ELEM_GPU_PI * fract(rates * fall.amount.z + point.yzw * 7.0);
        vec3 sway = fall.amount.w * vec3(1.0, 0.4, 1.0);
        made.position += sway * sin(phase);
        velocity += sway * cos(phase) * rates * 2.0 * ELEM_GPU_PI;
    }
    made.half_path = velocity * (0.5 * fall.speeds.z * (0.6 + 0.8 * luck.z));
    // A far particle stands for several, so it is drawn larger than life.
    float away = is_orthographic() ? 20.0 : length(made.position);
    float growth = fall.range.y == ELEM_GPU_FALL_RAIN ? 1.0 + 0.33 * away : sqrt(1.0 + away);
    made.radius = fall.look.x * (0.5 + luck.y * luck.y) * growth;
    made.opacity *= ramp(20.0 * min(between, 1.0 - between)) * (0.35 + 0.65 * luck.w) *
                    openness(made.position - made.half_path) *
                    openness(made.position + made.half_path);
    return made;
}

// Four droplets share a splash, which has a new place each turn.
particle splash(uint index, uint seed) {
    uint own = elem_hash((index >> 2u) + uint(fall.range.w));
    float turns = fall.amount.z + elem_unit(own), age = fract(turns);
    uint turn = elem_hash(own + uint(turns) % uint(ELEM_GPU_FALL_TURNS));
    vec4 point = four_units(turn), luck = four_units(elem_hash(turn + seed));
    particle made;
    int box = is_orthographic() || (index & 4u) != 0u ? 2 : 1;
    vec3 p = nearest_copy(point.xyz, box, 0, vec3(1.0, 0.0, 1.0), made.opacity);
    bool level;
    p.y = surface_height(p.xz, level);
    float angle = (float(index & 3u) + luck.x + 4.0 * point.w) * 0.5 * ELEM_GPU_PI;
    float size = fall.amount.w * (0.5 + point.y * point.y);
    vec3 outward = vec3(cos(angle), 0.0, sin(angle)) * (0.4 + 0.7 * luck.y);
    vec3 upward = vec3(0.0, 1.5 + 2.5 * luck.z, 0.0);
    made.position = p + (outward + upward * (1.0 - 0.8 * age)) * (age * size);
    made.half_path = (outward + upward * (1.0 - 1.6 * age)) * (size * min(age, 0.12));
    made.radius = fall.look.x * sqrt(1.0 + (is_orthographic() ? 20.0 : length(p)));
    made.opacity *= level ? ramp(age * 20.0) * (1.0 - age * age) : 0.0;
    return made;
}

// A faint sheet of snow or dust that the wind drags over the ground.
particle wisp(uint seed) {
    vec4 point = four_units(elem_hash(seed + 1u)), luck = four_units(elem_hash(seed + 2u));
    particle made;
    made.position = nearest_copy(point.xyz, 2, int(seed & 1u), vec3(1.0, 0.0, 1.0), made.opacity);
    made.radius = fall.look.x * (0.15 + luck.x * luck.x * luck.x);
    float swell = sin(2.0 * ELEM_GPU_PI * fract(fall.amount.z * 0.25 + luck.y));
    made.position.y = fall.focus.w + made.radius * (0.8 + (3.0 + swell) * luck.z * luck.z);
    vec3 wind = wind_now() * vec3(1.0, 0.0, 1.0);
    vec3 heading = wind * inversesqrt(dot(wind, wind) + 1.0) + vec3(0.0, 0.2 * luck.w - 0.05, 0.0);
    made.half_path = heading * (0.6 + 2.0 * made.radius);
    float away = is_orthographic() ? 20.0 : length(made.position);
    made.opacity *= (0.6 + 0.4 * swell) * ramp(away / (2.0 + 7.0 * made.radius) - 0.7);
    // It fades by steps as it nears a roof, and is gone before its end gets under that.
    float open = 1.0;
    for (float along = -2.0; along <= 2.0; along += 0.25)
        open = min(open, max(openness(made.position + made.half_path * along), abs(along) - 1.25));
    made.opacity *= open;
    return made;
}

// The share of the particles at p that the weather map lets fall, read as the fog's shafts read it.
float weather_share(vec3 p) {
    const float reference = 60.0; // metres above the ground at which a shaft is under its cloud
    float height = p.y - fall.focus.w;
    vec2 source = p.xz + fall.shafts.xy * (height - reference);
    float share = fall.shafts.z > 0.0 ? ramp(elem_weather_at(source).g * fall.shafts.z) : 1.0;
    return share * ramp((fall.shafts.w - height) / 100.0);
}

// Henyey and Greenstein's (1941) phase function over an even one, in units of a white surface.
float scattering(vec3 toward_light, vec3 toward_eye) {
    const float g = 0.6;
    float d = 1.0 + g * g + 2.0 * g * dot(toward_light, toward_eye);
    return 0.5 * mix(1.0, (1.0 - g * g) * inversesqrt(d * d * d), fall.look.z);
}

vec3 radiance_at(vec3 p, vec3 albedo) {
    vec3 v = elem_toward_eye(p), sun = elem_frame.light.direction;
    vec3 light = elem_hemisphere(0.7) + elem_main_light(p, sun) * scattering(sun, v);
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
    elem_gpu_fall_sprite sprite = elem_gpu_fall_sprite(vec4(0.0), uvec4(0u));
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
    sprite.center = vec4(center, along.z);
    sprite.halves = uvec4(packHalf2x16(length_ndc), packHalf2x16(width_ndc), packHalf2x16(color.rg),
                          packHalf2x16(vec2(color.b, min(seen.opacity * fall.look.y, 4.0))));
    return sprite;
}

void main() {
    uint index = gl_GlobalInvocationID.x, seed = elem_hash(index + uint(fall.range.w));
    particle made;
    if (fall.range.y == ELEM_GPU_FALL_SPLASHES)
        made = splash(index, seed);
    else if (fall.range.y == ELEM_GPU_FALL_WISPS)
        made = wisp(seed);
    else
        made = falling(index, seed);
    // The last tenth fade with their number, so none pops as the rate or the weather map changes.
    float wanted = fall.amount.x * weather_share(made.position);
    made.opacity *= ramp((wanted - float(index)) / (0.1 * wanted + 8.0));
    float mottle = fall.color.w * (2.0 * elem_unit(seed) - 1.0);
    sprites[uint(fall.range.x) + index] = project(made, fall.color.rgb * (1.0 + mottle));
}
