#version 450
#include "base/hash.glsl"
#include "world/veil.glsl"
#include "world/water.glsl"
#include "effects/fire/ceiling.glsl"
#include "effects/fire/common.glsl"

// Where a spark is follows from its age. A flame's or a jet's is born again and again, each time
// with new dice.

layout(std430, binding = 1) readonly buffer emitter_list {
    elem_gpu_fire_emitter emitters[];
};
int emitter_index = 0;
#define fire emitters[emitter_index]

out vec2 corner;
flat out vec4 glow;
flat out float spark_depth;

// Four even numbers from 0 to 1, with 8 bits each.
vec4 dice(uint state) {
    return unpackUnorm4x8(elem_hash(state));
}

// The age, 0..1, of a spark with `lives` a loop that is `lead` of one ahead, and which life it is.
float age_of(uint lives, uint lead, out uint life) {
    uint age, carry;
    umulExtended(pass.view.clock, lives, life, age);
    age = uaddCarry(age, lead, carry);
    life = (life + carry) % lives;
    return float(age >> 8u) / 16777216.0;
}

vec4 path_at(float ago) {
    float steps = min(ago / fire.path_step, float(ELEM_GPU_FIRE_PATH) - 1.001);
    return mix(fire.path[int(steps)], fire.path[int(steps) + 1], fract(steps));
}

// One that was shed `ago` seconds before now, at an age from 0 to 1. Thrown up by the plume, it
// slows, and eddies toss it more and more.
vec3 drifting(float age, float lifetime, float ago, vec4 a, vec4 b) {
    float size = fire.size;
    vec2 outward = vec2(cos(2.0 * ELEM_GPU_PI * a.x), sin(2.0 * ELEM_GPU_PI * a.x));
    vec3 tossed = noise_at(b.xyz + vec3(0.03, 0.16, 0.05) * age * (0.4 + b.w)).xyz;
    float carried = fire.lean * age * lifetime * mix(elem_frame.weather.gust, 1.0, 0.8 * age) *
                    mix(0.35, 0.7, age);
    vec3 p = fire.base + elem_frame.weather.wind * carried + tossed * (0.13 * size * age);
    float rise = age * (1.0 - 0.35 * age) * size * mix(1.3, ELEM_GPU_FIRE_RISE, a.y * a.y);
    vec4 was = path_at(ago);
    if (fire.kind == ELEM_GPU_FIRE_FLAME)
        return p + was.xyz + vec3(0.0, 0.1 * fire.shape.y + rise, 0.0) +
               vec3(outward.x, 0.0, outward.y) * a.z * (0.7 * fire.shape.x + 0.3 * size * age);
    jet_shape shape = jet_shape(fire.shape.x, fire.shape.y, fire.shape.z, fire.shape.w);
    float reach = was.w * mix(0.1 + 0.6 * a.z, 0.45 + 0.7 * a.z, age * (2.0 - age));
    vec3 spread = vec3(outward.x, shape.drop > 0.0 ? a.w : 2.0 * a.w - 1.0, outward.y);
    return p + was.xyz * reach + spread * jet_radius(shape, reach) - fire.axis * (ago - fire.ended) +
           vec3(0.0, jet_height(shape, reach) - shape.drop + 0.3 * age * rise, 0.0);
}

// One that a blast has thrown: a ballistic arc with linear drag, which ends on the ground.
vec3 flying(float seconds, vec4 a, vec4 b) {
    float root = sqrt(fire.shape.x), turn = 2.0 * ELEM_GPU_PI * a.x, high = 2.0 * a.y - 1.0;
    vec3 way = vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1.0 - high * high, 0.0)), high).xzy;
    way -= fire.axis * (2.0 * fire.shape.z * min(dot(way, fire.axis), 0.0));
    way = normalize(way + fire.axis * (0.25 * fire.shape.z + 6.0 * fire.shape.y * fire.shape.y) + 1e-6);
    float drag = mix(1.2, 2.6, b.x), speed = root * mix(5.0, 17.0, a.z * a.z);
    vec3 drift = 0.5 * fire.lean * elem_frame.weather.wind - vec3(0.0, 9.81 / drag, 0.0);
    vec3 p = way * (0.2 * fire.shape.x) + drift * seconds +
             (way * speed - drift) * ((1.0 - exp(-drag * seconds)) / drag);
    return fire.base + p - fire.axis * (fire.shape.z * min(dot(p, fire.axis) - 0.01, 0.0));
}

void main() {
    int word = words[gl_InstanceID / ELEM_GPU_FIRE_BATCH];
    emitter_index = word & 0xFFFF;
    uint number = uint((word >> 16) * ELEM_GPU_FIRE_BATCH + gl_InstanceID % ELEM_GPU_FIRE_BATCH);
    uint state = elem_hash(fire.seed + number), life;
    uint lives = uint(mix(0.25, 0.5, elem_unit(state)) * float(fire.beats)) + 1u;
    float age = age_of(lives, elem_hash(state), life), lifetime = ELEM_GPU_HEARTH_LOOP / float(lives);
    bool thrown = fire.kind == ELEM_GPU_FIRE_BILLOW;
    if (thrown)
        life = 0u;
    vec4 a = dice(state + 2u * life + 1u), b = dice(state + 2u * life + 2u);
    // It is drawn as its path while a shutter is open.
    const float shutter = 0.022;
    float radius = 0.0011 * sqrt(fire.size) * (0.6 + a.w * a.w), strength, cooled;
    vec3 head, tail;
    if (thrown) { // the heaviest are embers, which last
        float heavy = a.w * a.w * a.w;
        cooled = fire.age / (ELEM_GPU_FIRE_EMBER_LIFE * sqrt(fire.shape.x) * mix(0.2, 1.0, heavy) *
                             (1.0 - 0.8 * fire.shape.y * fire.shape.y));
        head = flying(fire.age + shutter, a, b);
        tail = flying(max(fire.age - 0.5 * shutter, 0.0), a, b);
        radius *= 1.9 + 1.5 * heavy;
        strength = 1.7;
    } else {
        float ago = age * lifetime;
        cooled = age / mix(0.45, 1.0, b.w);
        head = drifting(age, lifetime, ago, a, b);
        tail = drifting(max(age - shutter / lifetime, 0.0), lifetime, ago, a, b);
        strength = ago <= fire.age && ago >= fire.ended ? min(12.0 * age, 1.0) : 0.0;
    }

    float depth = elem_view_depth(head), width = max(radius, 1.1 * pixel_at(depth));
    vec3 toward = elem_toward_eye(head), path = head - tail;
    path -= toward * dot(path, toward);
    float travel = length(path);
    vec3 ahead = travel > 1e-7 ? path / travel : vec3(0.0, 1.0, 0.0);
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 p = 0.5 * (head + tail) + ahead * (corner.y * (0.5 * travel + width)) +
             cross(ahead, toward) * (corner.x * width);

    strength *= fire.showing * elem_above_water(head) * clamp(fire.count - float(number), 0.0, 1.0) *
                (1.0 - smoothstep(0.3, 1.0, cooled)) * (0.75 + 0.25 * sin(cooled * 30.0 + 60.0 * a.w));
    float ceiling = ceiling_over(fire.base + vec3(0.0, min(0.6 * fire.size, 1.5), 0.0));
    bool shows = strength > 0.0 && head.y < ceiling - 0.05 && dot(fire.plane, vec4(head, 1.0)) > 0.0;
    vec3 transmittance, scattered;
    elem_veil(head, transmittance, scattered);
    // Spread over more pixels than it has, it dims, but by less, as glare makes up for some.
    glow.rgb = glow_at(fire.color, (thrown ? 1.15 : 1.05) * (1.0 - 0.5 * cooled)) * transmittance *
           (2.0 * pass.emission * strength * pow(radius / width, 1.3));
    // By day it must hide some of the sky, or turn pink.
    glow.a = elem_frame.light.daylight * min(max(glow.r, glow.b), 1.0);
    spark_depth = depth;
    // The corners of one that does not show meet in a point.
    gl_Position = shows ? elem_to_clip(p) : vec4(0.0, 0.0, 0.0, 1.0);
    gl_ClipDistance[0] = elem_clip_distance(p);
}
