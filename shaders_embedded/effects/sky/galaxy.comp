#version 450
// Paints the Milky Way, in the stars' axes at J2000: a disc and a bulge behind lanes of dust, and
// the brightest clouds and neighbours where they lie. A texel is the square root of the light.
#include "base/hash.glsl"
#include "effects/sky/cube.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8) writeonly uniform imageCube galaxy;

float noise(vec3 p) {
    vec3 f = smoothstep(0.0, 1.0, fract(p));
    float sum = -0.5;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1, at = ivec3(floor(p)) + corner + 256;
        vec3 weight = mix(1.0 - f, f, vec3(corner));
        sum += weight.x * weight.y * weight.z * elem_unit(elem_hash(uint(at.x + (at.y + at.z * 512) * 512)));
    }
    return sum;
}

// `off` is in degrees of longitude and latitude.
float blot(vec2 off, vec2 size) {
    return exp(-dot(off / size, off / size));
}

void main() {
    // To galactic axes (ESA 1997, "The Hipparcos and Tycho Catalogues", 1.5.3).
    const mat3 to_galaxy = mat3(-0.05488, 0.49411, -0.86767, -0.87344, -0.44483, -0.19808,
                                -0.48384, 0.74698, 0.45598);
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 d = to_galaxy * normalize(elem_cube_direction(vec2(texel.xy) + 0.5, texel.z,
                                                       imageSize(galaxy).x));
    vec2 at = degrees(vec2(atan(d.y, d.x + 1e-9), asin(clamp(d.z, -1.0, 1.0))));
    float grain = 0.0;
    for (float scale = 7.0; scale < 100.0; scale *= 2.1)
        grain += noise(d * scale * vec3(1.0, 1.0, 1.4)) * pow(7.0 / scale, 0.45);
    float bulge = blot(at - vec2(1.0, -2.0), vec2(15.0, 10.0));
    float disc = (0.3 + 0.35 * blot(at, vec2(85.0, 1e3))) * exp(-length(vec2(at.y + 0.5, 3.0)) / 9.0);
    // Cygnus, Scutum and Carina.
    disc += 0.3 * (blot(at - vec2(72.0, 2.5), vec2(10.0, 4.0)) + blot(at - vec2(27.0, -3.0), vec2(4.0)) +
                   blot(at - vec2(-72.0, -1.0), vec2(9.0, 3.0)));
    // The Great Rift, and the Coalsack.
    vec2 torn = at + vec2(0.0, 4.0 * grain);
    float dust = 1.6 * blot(torn - vec2(10.0, 1.5), vec2(45.0, 2.4)) +
                 0.9 * blot(torn - vec2(30.0, 5.0), vec2(16.0, 4.0)) +
                 0.6 * blot(torn - vec2(70.0, -1.0), vec2(20.0, 2.0)) +
                 1.2 * blot(at - vec2(-58.0, -1.0), vec2(3.0));
    // The Magellanic Clouds, and Andromeda.
    float others = 0.45 * blot(at - vec2(-79.5, -32.9), vec2(3.6, 2.6)) +
                   0.3 * blot(at - vec2(-57.2, -44.3), vec2(2.0, 1.3)) +
                   0.3 * blot(at - vec2(121.2, -21.6), vec2(0.8, 1.0));
    vec3 light = (vec3(0.88, 0.95, 1.1) * disc + vec3(0.75, 0.6, 0.42) * bulge) *
                 exp(0.9 * grain - dust * vec3(0.9, 1.0, 1.1));
    imageStore(galaxy, texel, vec4(sqrt(0.5 * (light + others * (1.0 + grain * 0.5))), 1.0));
}
