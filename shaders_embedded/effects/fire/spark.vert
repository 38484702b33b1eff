#version 450
#include "effects/fire/particle.glsl"

out vec2 corner;
flat out vec3 glow;
flat out float spark_depth;

// Where a spark with these dice is at an age from 0 to 1.
vec3 spark_at(float age, float lifetime, vec4 a, vec4 b) {
    float size = fire.size, seconds = age * lifetime;
    vec2 outward = vec2(cos(2.0 * ELEM_GPU_PI * a.x), sin(2.0 * ELEM_GPU_PI * a.x));
    // Thrown up by the plume, it slows, and eddies toss it more and more.
    vec3 tossed = noise_at(b.xyz + vec3(0.03, 0.16, 0.05) * age * (0.4 + b.w)).xyz;
    vec3 p = carried(seconds, age) + tossed * (0.13 * size * age);
    float rise = age * (1.0 - 0.35 * age) * size * mix(1.3, ELEM_GPU_FIRE_RISE, a.y * a.y);
    if (!is_jet)
        return p + base + vec3(0.0, 0.1 * fire.height + rise, 0.0) +
               vec3(outward.x, 0.0, outward.y) * a.z * (0.7 * fire.radius + 0.3 * size * age);
    vec3 ahead;
    float along = mix(0.1 + 0.6 * a.z, 0.45 + 0.7 * a.z, age * (2.0 - age));
    p += jet_point(along, seconds, ahead);
    vec3 spread = vec3(ahead.z, 0.0, -ahead.x) * outward.x + vec3(0.0, abs(outward.y), 0.0);
    return p + spread * jet_radius(shape_of_jet(), along * fire.sweep.reach_far) +
           vec3(0.0, 0.3 * age * rise, 0.0);
}

void main() {
    uint number = load_particle(), state = elem_hash(fire.seed + number), life;
    uint lives = beats_of(mix(0.25, 0.5, elem_unit(state)));
    float age = age_of(lives, elem_hash(state), life),
          lifetime = ELEM_GPU_HEARTH_LOOP / float(lives);
    vec4 a = dice(state + 2u * life + 1u), b = dice(state + 2u * life + 2u);
    // It is drawn as its path while a shutter is open.
    vec3 head = spark_at(age, lifetime, a, b);
    vec3 tail = spark_at(max(age - 0.022 / lifetime, 0.0), lifetime, a, b);

    float depth = elem_view_depth(head), radius = 0.0011 * sqrt(fire.size) * (0.6 + a.w * a.w);
    float width = max(radius, 1.1 * pixel_at(depth));
    vec3 toward = elem_toward_eye(head), path = head - tail;
    path -= toward * dot(path, toward);
    float travel = length(path);
    vec3 ahead = travel > 1e-7 ? path / travel : vec3(0.0, 1.0, 0.0);
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 p = 0.5 * (head + tail) + ahead * (corner.y * (0.5 * travel + width)) +
             cross(ahead, toward) * (corner.x * width);

    float cooled = age / mix(0.45, 1.0, b.w), twinkle = 0.75 + 0.25 * sin(age * 40.0 + 60.0 * a.w);
    float strength = showing(ELEM_GPU_FIRE_SPARK_PIXELS) *
                     clamp(fire.sparks - float(number), 0.0, 1.0) * min(12.0 * age, 1.0) *
                     (1.0 - smoothstep(0.3, 1.0, cooled)) * twinkle;
    vec3 transmittance, scattered;
    elem_veil(head, transmittance, scattered);
    // Spread over more pixels than it has, it dims, but by less, as glare makes up for some.
    glow = glow_at(fire.color, 1.05 - 0.5 * cooled) * transmittance *
           (2.0 * strength * pow(radius / width, 1.3));
    spark_depth = depth;
    place(p, strength > 0.0);
}
