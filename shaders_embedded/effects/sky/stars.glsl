#pragma once
#include "base/hash.glsl"
#include "effects/sky/uniforms.glsl"

// One star in each cell of a cube, clear of the cell's border. It is a Gaussian in pixels, wide
// enough that their sum is the same wherever it falls among them.
vec3 stars_at(vec2 ndc) {
    const float cells = 20.0, sigma = 0.62;
    vec3 d = mat3(elem_draw.to_stars) * vec3(ndc, 1.0);
    vec3 cell = round(d * (cells / max(max(abs(d.x), abs(d.y)), max(abs(d.z), 1e-20))));
    uint hash = elem_hash(uint(dot(cell + cells, vec3(1.0, 64.0, 4096.0))));
    vec4 random = unpackUnorm4x8(hash);
    vec3 star = cell + (random.xyz - 0.5) * step(abs(cell), vec3(cells - 0.5)) * 0.5;
    vec3 seen = star * mat3(elem_draw.star_pixels);
    vec2 off = seen.xy / seen.z - ndc * elem_draw.pixels_per_ndc;
    float d2 = dot(off, off);
    if (!(d2 < 9.0))
        return vec3(0.0);
    // Counts fall with brightness as in the real sky, by about three a magnitude.
    float brightness = pow(elem_unit(elem_hash(hash)) + 0.002, -0.85) - 0.6;
    vec3 color = mix(vec3(0.75, 0.92, 1.3), vec3(1.3, 0.95, 0.62), random.w * random.w);
    return color * (brightness * exp(-0.5 / (sigma * sigma) * d2));
}
