#pragma once
#include "effects/water/look.glsl"
#include "world/rings.glsl"

// The surface at one pixel: waves, rings, foam and ice.
struct spot {
    vec3 p;
    mat2 footprint; // how x and z change over a pixel each way
    float width;    // of that, along its shorter axis
    float depth;    // down to the bed, as far as it is known
    vec2 current;
    vec2 slope;
    float variance; // of the slopes within the pixel
    float height;   // of the waves
    float churning, foam, frozen;
};

const int GUSTS = ELEM_GPU_WAVE_BANDS, LACE = GUSTS + 1;

mat2 turn_of(int scale) {
    vec2 turn = look.scales[scale].turn;
    return mat2(turn.x, turn.y, -turn.y, turn.x);
}

// `times` is a whole number, which keeps the pattern in its place as the eye moves.
vec4 rough_pattern(int scale, float times, vec2 xz, float width) {
    vec3 at = vec3((turn_of(scale) * xz + look.scales[scale].at_eye) * times, min(scale, GUSTS));
    float texels = 2.0 * float(ELEM_GPU_WAVE_TEXELS) * times / look.scales[scale].tile;
    return textureLod(waves, at, log2(width * texels + 1e-6));
}

// The same, filtered for a pixel that sees the surface aslant.
vec4 pattern(int scale, float times, vec2 xz, mat2 footprint) {
    mat2 turn = turn_of(scale) * times;
    vec3 at = vec3(turn * xz + look.scales[scale].at_eye * times, min(scale, GUSTS));
    // Taps along the footprint, since a software renderer's own anisotropic filter is very slow.
    vec2 x = turn * footprint[0], y = turn * footprint[1], longer = dot(x, x) > dot(y, y) ? x : y;
    float major = length(longer) + 1e-9, minor = min(length(x), length(y)), texels = float(ELEM_GPU_WAVE_TEXELS);
    float taps = clamp(ceil(major / max(minor, 1.0 / texels) - 0.3), 1.0, look.most_taps);
    float level = log2(1.3 * texels * max(major / taps, minor));
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < taps; i++)
        sum += textureLod(waves, at + vec3(longer * (1.3 * (i / taps - 0.5)), 0.0), level);
    return sum / taps;
}

// A pattern that the current carries: two copies, each of which starts anew while the other shows
// (Vlachos 2010). The blend keeps its contrast about `mean`.
vec4 carried(int scale, float times, spot s, float phase, vec4 mean) {
    const float LASTS = 1.6; // seconds, which divide the waves' period
#if ELEM_GPU_FLOWS
    vec2 moved = s.current * (LASTS * inversesqrt(1.0 + dot(s.current, s.current) / 9.0));
    int copies = s.current == vec2(0.0) ? 1 : 2;
    vec4 sum = vec4(0.0);
    float share = 1.0;
    for (int i = 0; i < copies; i++) {
        float age = fract(look.seconds / LASTS + phase + 0.5 * float(i)) - 0.5;
        share = copies == 1 ? 1.0 : 1.0 - 2.0 * abs(age);
        sum += share * pattern(scale, times, s.p.xz - age * moved, s.footprint);
    }
    float apart = min(length(moved) * times * 12.0 / look.scales[scale].tile, 1.0);
    float contrast = mix(1.0, inversesqrt(1.0 - 2.0 * share * (1.0 - share)), apart);
    return vec4(mean.xyz + (sum.xyz - mean.xyz) * contrast, sum.w);
#else
    return pattern(scale, times, s.p.xz, s.footprint);
#endif
}

// Each band's mipmaps tell what a pixel cannot resolve (Olano and Baker 2010). Returns the crests.
float add_waves(inout spot s, vec4 gusts) {
    float open = 1.0 - s.frozen, crests = 0.0;
    float gust = mix(0.35, 1.45, smoothstep(0.25, 0.75, gusts.g));
    float stirred = min(0.035 * length(s.current), 0.09) + 0.16 * sqrt(s.churning);
    for (int band = 0; band < look.band_count; band++) {
        float tile = look.scales[band].tile;
        // Gusts roughen the short waves, and shallows have no room for long ones.
        float slope = look.scales[band].slope * (band < 2 ? min(0.3 + 25.0 * s.depth / tile, 1.0) : gust);
        slope = open * length(vec2(slope, band > 0 ? stirred * min(0.2 + 60.0 * s.depth / tile, 1.0) : 0.0));
        if (slope < 5e-4)
            continue;
        vec4 wave = carried(band, 1.0, s, 3.0 * gusts.b, vec4(0.0));
        s.slope += slope * tile * (wave.xy * turn_of(band));
        s.variance += slope * slope * max(wave.w - dot(wave.xy, wave.xy), 0.0);
        s.height += slope * tile * wave.z;
        crests += slope * wave.z * (band < 3 ? 200.0 : 0.0);
    }
    s.variance += open * look.fine_variance * gust * gust;
    return crests;
}

// A train of rings that spreads at the speed of waves as long as the thing is wide.
void add_drop(inout spot s, vec4 drop) {
    vec2 away = s.p.xz - drop.xy;
    float size = drop.z, age = drop.w, r = length(away) + 1e-4;
    float front = 0.5 * size + (0.3 + 1.3 * sqrt(size)) * age;
    if (r > front)
        return;
    float behind = 1.0 - r / front, left = 1.0 - age / ELEM_GPU_WATER_RING_LIFE;
    float wavelength = 0.06 + 0.9 * size + 0.06 * front;
    float steepness = 0.45 * left * left * smoothstep(0.0, 0.12, behind) * (1.0 - smoothstep(0.1, 0.85, behind)) /
                      sqrt(1.0 + 0.3 * front / (size + 0.1)) * (1.0 - s.frozen);
    float resolved = 1.0 - smoothstep(0.2, 0.6, length(away * s.footprint) / (r * wavelength));
    float phase = 2.0 * ELEM_GPU_PI * (front - r) / wavelength * (1.0 + behind) + 5.0 * age;
    s.slope += away * (resolved * steepness * sin(phase) / r);
    s.variance += 0.5 * steepness * steepness * (1.0 - resolved * resolved);
    s.foam += min(4.0 * size, 1.0) * exp(-1.3 * age) * (1.0 - smoothstep(0.4, 1.0, r / (size * (1.0 + age))));
}

void add_rain(inout spot s) {
    float resolved = clamp(1.3 - 25.0 * sqrt(s.width * (length(s.footprint[0]) + length(s.footprint[1]))), 0.0, 1.0);
    float open = 1.0 - s.frozen;
    s.variance += 0.012 * look.rain_share * look.rain_share * open * (1.0 - 0.8 * resolved);
    if (resolved == 0.0)
        return;
    vec2 at = s.p.xz / (2.0 * ELEM_GPU_RIPPLE_CELL) + look.rain_at_eye;
    for (uint grid = 0u; grid < 3u; grid++)
        s.slope += 0.5 * resolved * open *
                   elem_rain_rings(at + float(grid) * vec2(0.33, 0.71), grid, look.rain_turns, look.rain_share);
}

// Ice grows from the shallows, and not on a current.
float frozen_at(spot s, vec4 gusts) {
    float resists = 0.55 * s.depth / (s.depth + 1.0) + 0.4 * clamp(gusts.b, 0.0, 1.0);
    return smoothstep(0.0, 0.02, look.ice - resists) * (1.0 - smoothstep(0.25, 0.5, length(s.current)));
}

// The share of a pixel that an amount of foam, 0..1, covers: lace at first, and then a sheet.
float foam_cover(spot s, float amount, float phase) {
    if (amount < 0.02)
        return 0.0;
    float lace = 0.0;
    for (int i = 0; i < look.band_count / 2; i++)
        lace += 0.5 * carried(LACE, float(1 + 4 * i), s, phase, vec4(0.5)).r;
    // Rafts of it, which still show where the lace is too fine to.
    lace += 0.55 * (carried(GUSTS, 13.0, s, phase, vec4(0.5)).g - 0.5);
    float soft = 0.28 + min(s.width, 0.5);
    return smoothstep(0.0, soft, lace - 0.8 + 0.58 * amount + 0.3 * soft) * min(3.0 * amount, 1.0) * 0.9;
}

// The level's own slope, the current and its foam.
void read_grid(inout spot s, vec2 uv) {
    vec2 half_cell = 0.6 / look.size;
    vec2 rise = vec2(grid_at(uv + vec2(half_cell.x, 0.0)).r - grid_at(uv - vec2(half_cell.x, 0.0)).r,
                     grid_at(uv + vec2(0.0, half_cell.y)).r - grid_at(uv - vec2(0.0, half_cell.y)).r);
    vec4 flow = textureLod(currents, uv, 0.0);
    s.slope = rise * elem_frame.water.uv_per_meter / (2.0 * half_cell);
    s.slope *= inversesqrt(1.0 + dot(s.slope, s.slope));
    s.current = flow.xy * smoothstep(0.01, 0.05, length(flow.xy));
    s.foam = flow.z;
    s.churning = flow.w;
}

// `contact` is how far the scene lies under the still surface, along its normal.
void add_relief(inout spot s, float contact) {
    vec4 gusts = rough_pattern(GUSTS, 1.0, s.p.xz, s.width);
    s.frozen = look.ice > 0.0 ? frozen_at(s, rough_pattern(GUSTS, 5.0, s.p.xz, s.width)) : 0.0;
    float crests = add_waves(s, gusts);
    for (int i = 0; i < look.ring_count; i++)
        add_drop(s, look.rings[i]);
    if (look.rain_share > 0.0)
        add_rain(s);
    // Surf comes in bands that run up the shallows.
    float shallow = max(contact + s.height, 0.0) / (0.01 + 1.8 * look.swash);
    float surge = 0.5 + 0.5 * sin(5.0 * min(shallow, 9.0) + look.seconds * (2.0 * ELEM_GPU_PI / 4.0) + 40.0 * gusts.b);
    float surf = min(0.35 + 5.0 * look.swash, 0.95) * exp(-shallow * (1.6 - surge)) / (1.0 + s.width);
    float amount = max(s.foam, surf) + look.whitecaps * smoothstep(0.25, 0.8, crests);
    s.foam = foam_cover(s, min(amount * look.foam, 1.0), 3.0 * gusts.b) * (1.0 - s.frozen);
}
