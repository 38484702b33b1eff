#version 450
#define PASSED in
#include "effects/fire/beds/shape.glsl"
#include "effects/fire/beds/varyings.glsl"
#include "world/sky.glsl"
#include "frame/claim.glsl"
#include "frame/output.glsl"

layout(binding = 0) uniform sampler2D lumps; // see effects/fire/beds/tile.comp
layout(binding = 1) uniform sampler2D crust;
layout(binding = 2) uniform sampler2D colors;
layout(std430, binding = 1) readonly buffer light_list {
    elem_gpu_bed_light lights[];
};
layout(location = 0) out vec4 color;

float lod = 0.0; // of the tile, for this pixel

vec2 tile_at(vec2 xz) {
    return in_tile + xz * tiles_per_meter;
}

// Metres from the coals up to p. They sink into the ground at the rim, where `inside` passes 0;
// bright lumps reach further than ash.
float clearance(vec3 p) {
    vec2 lump = textureLod(lumps, tile_at(p.xz), lod - 1.0).xy;
    float r = length(p.xz) / bed_radius, inside = 0.79 - r - 0.25 * (0.5 - lump.x);
    float taper = 1.0 - clamp(6.0 * inside, 0.0, 1.0);
    float height = rise[LIFT] + rise[MOUND] * max(1.0 - 1.6 * r * r, 0.0) +
                   rise[LUMPS] * lump.y * (1.0 - taper * taper);
    return p.y - height * clamp(20.0 * inside, -0.5, 1.0);
}

// Returns the t at which the ray o + t * d meets the coals, or passes nearest to them. `deepest`
// is the t and the clearance where it is deepest in them, or again nearest.
float march(vec3 o, vec3 d, vec2 span, float pixel, out vec2 deepest) {
    float level = length(d.xz), pace = 1.0 / (abs(d.y) + 1.2 * level);
    float least = max(0.7 * pixel, 0.002) / (level + 1e-3), t = span.x;
    vec2 above = vec2(t, 0.0), below = vec2(t, 1.0); // t and clearance, around the first meeting
    deepest = vec2(t, 1e9);
    for (int left = pass.steps; left > 0; left--) {
        vec2 here = vec2(t, clearance(o + t * d));
        deepest = here.y < deepest.y ? here : deepest;
        if (below.y > 0.0) {
            below = here;
            above = here.y > 0.0 ? here : above;
        }
        if (here.y < -2.0 * pixel || t >= span.y)
            break;
        float spread = (span.y - t) / float(max(left - 1, 1)); // so that it gets to the end
        t = min(t + max(max(here.y * pace, least), spread), span.y);
    }
    if (below.y > 0.0)
        return deepest.x;
    for (int i = 0; i < 3; i++) {
        t = mix(above.x, below.x, above.y / max(above.y - below.y, 1e-12));
        if (i == 2 || (below.x - above.x) * level < pixel)
            break;
        vec2 here = vec2(t, clearance(o + t * d));
        above = here.y > 0.0 ? here : above;
        below = here.y > 0.0 ? below : here;
    }
    return t;
}

// The share of a pixel that the coals cover. Near the outline, four more rays through the pixel
// are each tried where the middle one was deepest.
float coverage_of(vec3 o, vec3 d, vec2 deepest, float pixel) {
    float hits = float(deepest.y <= 0.0), floor_t = -o.y / min(d.y, -1e-6);
    bool over_middle =
        d.y < 0.0 && length(o.xz + floor_t * d.xz) < 0.66 * bed_radius - pixel / -d.y;
    if (abs(deepest.y) > 2.0 * pixel || (over_middle && hits > 0.0))
        return hits;
    vec3 across = normalize(dot(d.xz, d.xz) > 1e-6 ? vec3(d.z, 0.0, -d.x) : vec3(1.0, 0.0, 0.0));
    mat2x3 sides = pixel * mat2x3(across, cross(normalize(d), across));
    vec2 place = vec2(0.2, 0.4);
    for (int i = 0; i < pass.edge_rays; i++, place = vec2(place.y, -place.x)) {
        vec3 p = o + deepest.x * d + sides * place;
        if (d.y < 0.0 && (p.y < 0.0 || deepest.x > floor_t - 0.01 * pixel))
            p -= d * (p.y / min(d.y, -1e-3)); // to where this ray meets the ground
        hits += float(clearance(p) <= 0.0);
    }
    return hits / 5.0;
}

// A corner's two values, to be interpolated together.
vec4 corner_light(int i) {
    return vec4(lights[bed_index].corners[i].lamps, lights[bed_index].corners[i].main_share);
}

// What a white surface at xz with this unit normal shows; `open` (0..1) is its share of the sky.
vec3 light_on(vec2 xz, vec3 n, float open) {
    vec2 f = clamp(0.5 + xz * (0.5 / (LIGHT_CORNER * bed_radius)), 0.0, 1.0);
    vec4 local = mix(mix(corner_light(0), corner_light(1), f.x),
                     mix(corner_light(2), corner_light(3), f.x), f.y);
    vec3 lamps = local.rgb;
    float main_share = local.w;
    vec3 toward = lights[bed_index].toward_lamps;
    float facing = max(dot(n, toward), 0.0) + 0.25 * (1.0 - dot(toward, toward));
    return open *
           (elem_sky_ambient(n) + lamps * facing +
            elem_frame.light.color * (main_share * max(dot(n, elem_frame.light.direction), 0.0)));
}

vec3 shade(vec3 p, mat3 axes) {
    vec2 uv = tile_at(p.xz);
    vec4 lump = textureLod(lumps, uv, lod);
    vec3 skin = textureLod(crust, uv, lod).xyz;
    // The slow noise has 6 cells a tile and drifts by (0.35, -0.21) of them a second.
    const vec2 beats = ELEM_GPU_HEARTH_LOOP * vec2(0.35, 0.21) / 6.0 + 0.5;
    vec2 drift = vec2(phase_of(uint(beats.x)), -phase_of(uint(beats.y)));
    float breath = textureLod(crust, uv - drift, lod).w;
    float r = length(p.xz) / bed_radius;

    // Glow grows as about the 7th power of brightness, so far off that is what is averaged.
    float blur = clamp(lod, 0.0, 1.0), value = mix(lump.x, pow(lump.w + 1e-9, 1.0 / 7.0), blur);
    float field =
        value * (0.88 + 0.24 * breath) * (1.0 - 0.38 * smoothstep(0.0, 1.0, pow(r + 1e-9, 1.4)));
    // Ash creeps over a dying lump from its skin, and over the rim's before the middle's.
    float soft = 0.05 + 0.06 * clamp(lod - 3.0, 0.0, 3.0);
    float dead = 1.0 - smoothstep(-soft, soft, heat - lump.z * (0.8 + 0.25 * skin.z + 0.2 * r * r));
    dead *= min(8.0 * (1.0 - heat), 1.0);
    const vec2 size = vec2(ELEM_GPU_BED_FIELDS, ELEM_GPU_BED_HEATS);
    vec3 glow =
        textureLod(colors, (min(vec2(field, heat), 1.0) * (size - 1.0) + 0.5) / size, 0.0).rgb;
    glow *= strength * (1.0 - smoothstep(0.8, 1.0, r)) * (1.0 - dead);

    vec2 slope = skin.xy * rise[LUMPS] * tiles_per_meter -
                 3.2 * rise[MOUND] * p.xz / (bed_radius * bed_radius);
    vec3 n = axes * normalize(vec3(-slope.x, 1.0, -slope.y));
    float ash = dead * smoothstep(0.25, 0.95, skin.z + 0.3 * (heat - 0.3));
    float open = mix(0.2, 1.0, smoothstep(0.0, 0.5, min(lump.y, 0.25 * p.y / rise[LIFT] + blur)));
    // The ash's own glow is less on a lump's sides, and leaves the gaps first as the bed cools.
    glow += vec3(0.030, 0.017, 0.011) * (0.15 + 0.85 * heat) *
            mix(open * open, 1.0, heat * heat * heat * heat) * (0.6 + 0.4 * dot(n, normal));
    vec3 cover = lights[bed_index].cover;
    vec3 albedo = cover + mix(vec3(0.055, 0.054, 0.056), vec3(0.29, 0.28, 0.27), ash) *
                              max(1.0 - 1.2 * cover.g, 0.0);
    // Light from above would wash the pattern out of a hot bed.
    return glow + albedo * light_on(p.xz, n, open) * mix(1.0, 0.15, heat * heat * (1.0 - dead));
}

// A point's window depth, brought nearer by the buffer's rounding.
float window_depth(vec3 p) {
    vec4 clip = elem_to_clip(p);
    float window =
        elem_frame.target.far_depth +
        (clip.z / max(clip.w, 1e-12) - elem_frame.target.far_ndc) * pass.view.depth_per_ndc;
    return window - elem_frame.target.depth_sign * (2.0 * pass.view.depth_step + 4e-7 * window);
}

void main() {
    vec3 start, along;
    vec2 span = pixel_ray(gl_FragCoord.xy, center, start, along);
    mat3 axes = bed_axes(normal);
    vec3 o = (start - center) * axes, d = along * axes;
    float depth = elem_view_depth(center), pixel = pixel_at(depth);
    keep_cylinder(span, o, d, REACH * bed_radius + pixel,
                  rise[LIFT] + rise[MOUND] + rise[LUMPS] + pixel);
    if (span.x >= span.y)
        discard;
    pixel = pixel_at(depth + span.x);
    // Lumps stand up, so even from the side a pixel covers little more than its width of them.
    float stretch = inversesqrt(max(abs(d.y) / length(d), 0.4));
    lod = log2(pixel * stretch * tiles_per_meter * float(ELEM_GPU_BED_TEXELS));
    vec2 deepest;
    float t = march(o, d, span, pixel, deepest);
    float coverage = opacity * coverage_of(o, d, deepest, pixel);
    vec3 p = o + t * d;
    if (coverage <
        (elem_frame.composite.relit != 0 ? 0.5 / max(elem_frame.target.samples, 1.0) : 1e-4))
        discard;

    // With multisampling, samples carry as much of the edge as they can, so that depth is right.
    float samples = clamp(elem_frame.target.samples, 1.0, 16.0), covered = ceil(coverage * samples);
    gl_SampleMask[0] = covered < samples ? (1 << int(covered)) - 1 : -1;
    // The host's colour, before it is relit, must not show through.
    if (elem_frame.composite.relit != 0)
        coverage = covered / samples;
    color =
        vec4(elem_finish(shade(p, axes), gl_FragCoord.xy), 1.0) * (coverage * samples / covered);
    // One depth serves the whole pixel, across which the ground below comes this much nearer.
    float slack =
        min(max(0.7 * pixel - p.y, 0.0) / max(abs(d.y), 1e-4), 0.1 * max(depth + t, bed_radius));
    float window = window_depth(start + (t - slack) * along);
    gl_FragDepth = window;
    if (color.a >= 0.5)
        elem_claim(window, 0.0, false);
}
