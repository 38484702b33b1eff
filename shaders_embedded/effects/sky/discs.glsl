#pragma once
#include "base/hash.glsl"
#include "effects/sky/planet.glsl"

// The share of a pixel that a disc covers, at `r` radii from its centre. One smaller than a pixel
// keeps its light.
float disc_cover(float r, float radius) {
    float pixel = elem_draw.pixel_angle / radius, size = max(pixel, 1.0);
    return clamp((size - r) / pixel + 0.5, 0.0, 1.0) / (size * size);
}

// The glare in an eye or a lens, which ends smoothly at its reach.
float disc_glare(float r) {
    float window = max(1.0 - r / ELEM_GPU_SKY_GLARE, 0.0);
    return window * window / (1.0 + r * r);
}

// Darker and redder toward the limb, by Hestroffer and Magnan's (1998) power law.
vec3 sun_at(vec3 direction) {
    float r = distance(direction, elem_draw.sun.direction) / elem_draw.sun.radius;
    vec3 limb = pow(vec3(max(1.0 - r * r, 0.01)), 0.5 * vec3(0.41, 0.5, 0.63));
    float cover = disc_cover(r, elem_draw.sun.radius);
    return elem_draw.sun.color * (limb * cover * cover * cover + 0.012 * disc_glare(r));
}

float moon_noise(vec2 p) {
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    uint cell = uint(int(floor(p.x)) + 128 + 512 * (int(floor(p.y)) + 128));
    return mix(mix(elem_unit(elem_hash(cell)), elem_unit(elem_hash(cell + 1u)), f.x),
               mix(elem_unit(elem_hash(cell + 512u)), elem_unit(elem_hash(cell + 513u)), f.x),
               f.y) -
           0.5;
}

// The near side's seas, roughly where they lie, under noise that fades below a pixel's size.
float moon_albedo(vec3 n, float pixel) {
    const vec3 seas[9] = vec3[](vec3(-0.24, 0.54, 0.27), vec3(0.27, 0.46, 0.18),
                                vec3(0.5, 0.15, 0.21), vec3(0.82, 0.29, 0.11),
                                vec3(0.77, -0.14, 0.14), vec3(0.55, -0.27, 0.09),
                                vec3(-0.7, 0.22, 0.34), vec3(-0.3, -0.3, 0.2),
                                vec3(-0.58, -0.4, 0.11));
    vec2 p = n.xy / (0.6 + 0.4 * n.z);
    float grain = 0.0, sea = 0.0;
    for (float scale = 4.0; scale < min(0.75 / pixel, 120.0); scale *= 2.3)
        grain +=
            moon_noise(p * scale) * min(1.5 - 2.0 * pixel * scale, 1.0) * 2.0 * inversesqrt(scale);
    for (int i = 0; i < elem_rolled(9); i++) {
        vec2 off = (n.xy - seas[i].xy) / seas[i].z;
        sea += exp(-dot(off, off));
    }
    return mix(1.0, 0.48, smoothstep(0.15, 0.6 + pixel, sea + 0.35 * grain)) * (1.0 + 0.22 * grain);
}

// Lit by the sun with the Lommel-Seeliger law, and faintly by the earth. a: what it hides.
vec4 moon_at(vec3 direction) {
    vec3 toward = elem_draw.moon.direction, north = elem_draw.moon_north;
    mat3 frame = mat3(cross(toward, north), north, -toward);
    float radius = elem_draw.moon.radius, pixel = elem_draw.pixel_angle / radius;
    float r = distance(direction, toward) / radius, cover = disc_cover(r, radius);
    float light = 0.1 * sqrt(elem_draw.moon_phase) * disc_glare(r) * (1.0 - cover);
    if (cover > 0.0) {
        vec3 n = (direction - toward) * frame / (radius * max(r, 1.0));
        n.z = sqrt(max(1.0 - dot(n.xy, n.xy), 0.01));
        vec3 sun = elem_draw.sun.direction * frame;
        float lit = max(dot(n, sun), 0.0);
        float earthshine = 0.006 * (1.0 - sun.z) * elem_draw.moon.color.g;
        light += cover * moon_albedo(n, pixel) * (2.0 * lit / (lit + n.z + 0.15) + earthshine);
    }
    return vec4(elem_draw.moon.color * light, cover);
}
