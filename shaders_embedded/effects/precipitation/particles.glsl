#pragma once
// Where each kind of particle is now.
#include "base/hash.glsl"
#include "frame/depth.glsl"
#include "world/indoors.glsl"
#include "world/land.glsl"
#include "world/water.glsl"
#include "effects/precipitation/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fall fall;
};

struct particle {
    vec3 position, half_path;
    float radius, opacity;
};

// A particle's numbers for one purpose. No two purposes may share them: a place that follows from
// the luck that picked its speed puts the particles in bands.
const uint FOR_BOX = 1u, FOR_LOOK = 2u, FOR_PLACE = 3u;

vec4 four_units(uint seed, uint purpose, int variant) {
    uint a = elem_hash(seed + purpose + 4u * uint(variant));
    uint b = elem_hash(a), c = elem_hash(b), d = elem_hash(c);
    return vec4(elem_unit(a), elem_unit(b), elem_unit(c), elem_unit(d));
}

float ramp(float x) {
    return clamp(x, 0.0, 1.0);
}

// 1 for a `share` of all lots, and else 0. A particle that changes sides starts afresh elsewhere,
// so it is faded out at that moment.
int choose(float lot, float share, inout float opacity) {
    float margin = 1.04 * share - 0.02 - lot;
    opacity *= ramp(50.0 * abs(margin));
    return int(margin > 0.0);
}

// One of the fitted boxes, or else `nested`.
int choose_box(uint seed, int nested, inout float opacity) {
    vec4 lots = four_units(seed, FOR_BOX, 0);
    if (choose(lots.x, fall.fit.share, opacity) == 0)
        return nested;
    int wider = choose(lots.y, fall.fit.wider, opacity);
    return ELEM_GPU_FALL_NESTED + wider + 2 * choose(lots.z, fall.fit.taller, opacity);
}

bool is_fitted(int box) {
    return box >= ELEM_GPU_FALL_NESTED;
}

// The copy of a box's point that lies around its middle. The box's faces fade, and so does all of a
// nested box beyond a sphere, so that a move or a turn of the camera makes nothing pop.
vec3 nearest_copy(vec3 point, int box, int rung, vec3 axes, inout float opacity) {
    elem_gpu_fall_box own = fall.boxes[box * 2 + rung];
    vec3 inside = (fract(point + own.shift + 0.5) - 0.5) * axes, gap = 0.5 - abs(inside);
    vec3 p = inside * vec3(own.width, own.height, own.width) + own.middle * axes;
    opacity *= ramp(min(gap.x, min(gap.y, gap.z)) / ELEM_GPU_FALL_FACE);
    opacity *= is_fitted(box) ? 1.0 : ramp(3.5 - 5.0 * length(p) / own.width);
    return p;
}

// Fades a fitted box's particle toward both faces of the slab.
float slab_fade(vec3 p, int box) {
    float along = dot(p, fall.fit.per_meter) + fall.fit.at_eye;
    return is_fitted(box) ? ramp(10.0 * min(along, 1.0 - along)) : 1.0;
}

// A particle is drawn as if it were so many metres off, and then so many times larger.
float distance_of(vec3 p, int box) {
    return is_fitted(box) ? 20.0 : length(p);
}

float zoom_of(int box) {
    return is_fitted(box) ? fall.fit.zoom : 1.0;
}

float ground_height(vec2 xz) {
    return max(elem_ground_height(xz, fall.ground), elem_water_height(xz));
}

// The height of the topmost surface, and whether it is level enough to have one.
float surface_height(vec2 xz, out bool level) {
    vec2 uv;
    level = true;
    if (!elem_roof_uv(xz, uv))
        return ground_height(xz);
    vec4 around = textureGather(elem_roofs_map, uv) * elem_frame.roofs.range;
    if (elem_frame.roofs.present == ELEM_GPU_ROOFS_DRAWN && around == vec4(0.0))
        return ground_height(xz);
    vec4 steps = abs(around - around.yzwx);
    level = max(max(steps.x, steps.y), max(steps.z, steps.w)) < elem_frame.roofs.texel_width;
    return max(elem_roof_at(uv).height, elem_water_height(xz));
}

// 0 under a roof.
float openness(vec3 p) {
    vec2 uv;
    return elem_unsheltered(p) *
           (elem_roof_uv(p.xz, uv) ? ramp((p.y - elem_roof_at(uv).height) * 20.0 + 0.5) : 1.0);
}

vec3 wind_now() {
    return elem_frame.weather.wind * elem_frame.weather.gust;
}

// An orthographic view's slab lies on the ground. Where the scene rises into it, a particle moves
// toward the viewer by as much, which leaves its place in the picture as it is.
vec3 lifted(vec3 p) {
    vec2 ndc = elem_to_clip(p).xy;
    if (fall.lifts == 0 || max(abs(ndc.x), abs(ndc.y)) >= 1.0)
        return p;
    vec2 window = (ndc - elem_frame.target.ndc_at_corner) / elem_frame.target.ndc_per_pixel +
                  elem_frame.target.corner;
    float depth = elem_scene_depth(ivec2(window));
    float rise = elem_is_background(depth) ? 0.0 : elem_unproject(window, depth).y - fall.lift_from;
    return p + elem_frame.camera.forward * (max(rise, 0.0) / elem_frame.camera.forward.y);
}

// A drop or a flake.
particle falling(uint index, uint seed) {
    vec4 luck = four_units(seed, FOR_LOOK, 0);
    uint slot = index & 15u;
    particle made;
    made.opacity = 0.35 + 0.65 * luck.w;
    int box = choose_box(seed, slot > 6u ? 2 : slot > 0u ? 1 : 0, made.opacity);
    int rung = choose(luck.x, fall.upper_share, made.opacity);
    vec4 point = four_units(seed, FOR_PLACE, fall.lower_rung + rung);
    made.position = nearest_copy(point.xyz, box, rung, vec3(1.0), made.opacity);
    vec3 velocity = wind_now() - vec3(0.0, rung == 0 ? fall.lower_speed : fall.upper_speed, 0.0);
    if (fall.kind == ELEM_GPU_FALL_FLAKES) {
        vec3 rates = floor(40.0 + 100.0 * luck.yzw) / float(ELEM_GPU_FALL_TURNS);
        vec3 phase = 2.0 * ELEM_GPU_PI * fract(rates * fall.turns + point.yzw * 7.0);
        vec3 sway = fall.sway * vec3(1.0, 0.4, 1.0);
        made.position += sway * sin(phase);
        velocity += sway * cos(phase) * rates * 2.0 * ELEM_GPU_PI;
    }
    float seconds = 0.5 * fall.streak_seconds * (0.6 + 0.8 * luck.z) * zoom_of(box);
    vec3 own_path = velocity * seconds;
    made.half_path = own_path - fall.eye_velocity * seconds;
    // The same light is spread along a longer streak; in part, so that it still shows.
    made.opacity *= min(sqrt((length(own_path) + 0.02) / (length(made.half_path) + 0.02)), 1.0);
    made.opacity *= slab_fade(made.position, box);
    // A far particle stands for several, so it is drawn larger than life.
    float away = distance_of(made.position, box);
    float growth = fall.kind == ELEM_GPU_FALL_RAIN ? 1.0 + 0.33 * away : sqrt(1.0 + away);
    made.radius = fall.radius * (0.5 + luck.y * luck.y) * growth * zoom_of(box);
    made.position = lifted(made.position);
    made.opacity *= openness(made.position - own_path) * openness(made.position + own_path);
    return made;
}

// Four droplets share a splash, which has a new place each turn.
particle splash(uint index, uint seed) {
    uint own = elem_hash((index >> 2u) + fall.seed);
    float turns = fall.turns + elem_unit(own), age = fract(turns);
    int turn = int(turns) % ELEM_GPU_FALL_TURNS;
    vec4 point = four_units(own, FOR_PLACE, turn), luck = four_units(seed, FOR_LOOK, turn);
    particle made;
    made.opacity = ramp(age * 20.0) * (1.0 - age * age);
    int box = choose_box(own, (index & 4u) != 0u ? 2 : 1, made.opacity);
    vec3 p = nearest_copy(point.xyz, box, 0, vec3(1.0, 0.0, 1.0), made.opacity);
    float away = distance_of(p, box);
    bool level;
    p.y = surface_height(p.xz, level);
    float angle = (float(index & 3u) + luck.x + 4.0 * point.w) * 0.5 * ELEM_GPU_PI;
    float size = fall.sway * (0.5 + point.y * point.y) * zoom_of(box);
    vec3 outward = vec3(cos(angle), 0.0, sin(angle)) * (0.4 + 0.7 * luck.y);
    vec3 upward = vec3(0.0, 1.5 + 2.5 * luck.z, 0.0);
    made.position = p + (outward + upward * (1.0 - 0.8 * age)) * (age * size);
    made.half_path = (outward + upward * (1.0 - 1.6 * age)) * (size * min(age, 0.12));
    made.radius = fall.radius * sqrt(1.0 + away) * zoom_of(box);
    made.opacity *= level ? slab_fade(p, box) : 0.0;
    return made;
}

// A faint sheet of snow or dust that the wind drags over the ground.
particle wisp(uint seed) {
    vec4 point = four_units(seed, FOR_PLACE, 0), luck = four_units(seed, FOR_LOOK, 0);
    float swell = sin(2.0 * ELEM_GPU_PI * fract(fall.turns * 0.25 + luck.y));
    particle made;
    made.opacity = 0.6 + 0.4 * swell;
    int box = choose_box(seed, 2, made.opacity);
    made.position = nearest_copy(point.xyz, box, int(seed & 1u), vec3(1.0, 0.0, 1.0), made.opacity);
    float radius = fall.radius * (0.15 + luck.x * luck.x * luck.x);
    made.radius = radius * zoom_of(box);
    made.position.y = ground_height(made.position.xz) + made.radius * (0.8 + (3.0 + swell) * luck.z * luck.z);
    vec3 wind = wind_now() * vec3(1.0, 0.0, 1.0);
    vec3 heading = wind * inversesqrt(dot(wind, wind) + 1.0) + vec3(0.0, 0.2 * luck.w - 0.05, 0.0);
    made.half_path = heading * (0.6 + 2.0 * radius) * zoom_of(box);
    made.opacity *= slab_fade(made.position, box) *
                    ramp(distance_of(made.position, box) / (2.0 + 7.0 * radius) - 0.7);
    made.opacity *= is_fitted(box) ? 0.5 : 1.0; // there all lie before the scene
    // It fades by steps as it nears a roof, and is gone before its end gets under that.
    float open = 1.0;
    for (float along = -2.0; along <= 2.0; along += 0.25)
        open = min(open, max(openness(made.position + made.half_path * along), abs(along) - 1.25));
    made.opacity *= open;
    return made;
}
