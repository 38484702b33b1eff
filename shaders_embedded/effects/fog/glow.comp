#version 450
// Fills the table of the layer's diffuse light. It starts from the two-stream solution, which has
// the right amount of light at each depth, and finds its directions by a few rounds of discrete
// ordinates. A light is red, green and blue, and then the part of green that the main light gave.
#include "base/types.glsl"
#include "effects/fog/uniforms.h"

const int RINGS = ELEM_GPU_FOG_GLOW_RINGS, SECTORS = ELEM_GPU_FOG_GLOW_SECTORS;
const int WAYS = RINGS * SECTORS, LEVELS = ELEM_GPU_FOG_GLOW_LEVELS;
layout(local_size_x = WAYS, local_size_y = LEVELS) in;
layout(binding = 0, rgba16f) uniform writeonly image3D table;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fog_glow glow;
};

shared vec4 lights[LEVELS][WAYS]; // by turns radiance, and the logarithm of its source

// Directions are those looked in, with the main light toward +x. w: the solid angle, unscaled.
vec4 way_of(int way) {
    float root = (2.0 * float(way / SECTORS) + 1.0) / float(RINGS) - 1.0;
    float up = sign(root) * (root * root + 1.0 / float(RINGS * RINGS));
    float turn = (float(way % SECTORS) + 0.5) * ELEM_GPU_PI / float(SECTORS);
    return vec4(sqrt(1.0 - up * up) * vec2(cos(turn), sin(turn)), up, abs(root)).xzyw;
}

// Henyey and Greenstein's, with a mean of 1.
float phase(float cosine, float g) {
    float inverse = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return (1.0 - g * g) * inverse * inverse * inverse;
}

// Each way has a mirror image. The weights are normalised, so that no light is lost or made.
vec4 scattered(int level, vec3 d, float g) {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int way = 0; way < WAYS + glow.zero; way++) {
        vec4 from = way_of(way);
        float along = dot(d.xy, from.xy), aside = d.z * from.z;
        float weight = (phase(along + aside, g) + phase(along - aside, g)) * from.w;
        sum += lights[level][way] * weight;
        total += weight;
    }
    return sum / total;
}

// Between two levels the source changes exponentially, as the beam and deep diffuse light do.
vec4 gathered(int level, int way, float up) {
    int stride = up > 0.0 ? -1 : 1;
    vec4 sum = vec4(0.0);
    float left = 1.0;
    for (int at = level; at != (up > 0.0 ? 0 : LEVELS - 1); at += stride) {
        float depth = abs((glow.depths[at + stride].x - glow.depths[at].x) / up);
        vec4 x = depth + lights[at][way] - lights[at + stride][way];
        x = mix(x, vec4(0.01), lessThan(abs(x), vec4(0.01)));
        sum += left * depth * (exp(lights[at][way]) - exp(lights[at][way] - x)) / x;
        left *= exp(-depth);
    }
    return sum + left * (up > 0.0 ? glow.falling[0] : glow.rising[LEVELS - 1]);
}

void main() {
    int way = int(gl_LocalInvocationID.x), level = int(gl_LocalInvocationID.y);
    vec3 d = way_of(way).xyz;
    vec3 sun = vec3(sqrt(1.0 - glow.sine * glow.sine), glow.sine, 0.0);
    float total = 0.0;
    for (int i = 0; i < WAYS + glow.zero; i++)
        total += phase(dot(way_of(i).xyz, sun), glow.anisotropy) * way_of(i).w;
    vec4 beam = glow.beam * (exp(-glow.depths[level].x / glow.sine) *
                             phase(dot(d, sun), glow.anisotropy) * float(WAYS) / (8.0 * total));
    lights[level][way] = mix(glow.rising[level], glow.falling[level], 0.5 + 0.75 * clamp(d.y, -0.66, 0.66));
    for (int i = 0; i < ELEM_GPU_FOG_GLOW_ROUNDS + glow.zero; i++) {
        barrier();
        vec4 source = glow.albedo * (scattered(level, d, glow.anisotropy) + beam);
        barrier();
        lights[level][way] = log(max(source, 1e-20));
        barrier();
        vec4 radiance = gathered(level, way, d.y);
        barrier();
        lights[level][way] = radiance;
    }
    barrier();
    // The table's own directions are even in the sine of elevation and the cosine of azimuth.
    ivec2 texel = ivec2(way % SECTORS, way / SECTORS);
    vec2 at = vec2(texel) / vec2(SECTORS - 1, RINGS - 1) * 2.0 - 1.0;
    vec2 across = sqrt(max(1.0 - at * at, 0.0));
    vec4 light = scattered(level, vec3(at.x * across.y, at.y, across.x * across.y), glow.last_anisotropy);
    light = max(light, 1e-20);
    imageStore(table, ivec3(texel, level), vec4(log2(light.rgb), min(light.a / light.g, 1.0)));
}
