#version 450
#include "beds/shape.glsl"
#include "common/output.glsl"
#include "common/surface.glsl"

layout(binding = 0) uniform sampler2D lumps; // see beds/tile.comp
layout(binding = 1) uniform sampler2D crust;
layout(binding = 2) uniform sampler2D colors;
flat in vec3 center, normal;
flat in vec3 rise; // metres: the lift off the ground, the mound on that, and the lumps on that
flat in vec4 look; // radius, heat, strength, opacity
flat in vec4 tile; // xy: where in it the centre is; z: tiles a metre
layout(location = 0) out vec4 color;

const int STEPS = 28;
float lod = 0.0; // of the tile, for this pixel

vec2 tile_at(vec2 xz) {
    return tile.xy + xz * tile.z;
}

// Positive on the bed. Bright lumps reach further than ash.
float inside(vec2 xz, float value) {
    return 0.79 - length(xz) / look.x - 0.25 * (0.5 - value);
}

// Metres from the coals up to p. Outside the rim they fall steeply to the ground.
float clearance(vec3 p, out float within) {
    vec2 lump = textureLod(lumps, tile_at(p.xz), lod).xy;
    float r2 = dot(p.xz, p.xz) / (look.x * look.x);
    within = inside(p.xz, lump.x);
    float taper = 1.0 - clamp(6.0 * within, 0.0, 1.0);
    float height = rise.x + rise.y * max(1.0 - 1.6 * r2, 0.0) + rise.z * lump.y * (1.0 - taper * taper);
    return p.y - height * clamp(20.0 * within, 0.0, 1.0);
}

// Where a ray meets the coals, or the span's end. `miss` is the t and the clearance of its
// nearest pass over them.
float march(vec3 o, vec3 d, vec2 span, float pixel, out vec2 miss) {
    float level = length(d.xz), pace = 1.0 / (abs(d.y) + 1.2 * level);
    float least = max(pixel, 0.002) / (level + 1e-3), t = span.x, within;
    vec2 above = vec2(t, 0.0), below = vec2(span.y, 0.0);
    miss = vec2(t, 1e9);
    for (int i = 0; i < STEPS; i++) {
        float gap = clearance(o + t * d, within);
        if (gap <= 0.0) {
            below = vec2(t, gap);
            break;
        }
        above = vec2(t, gap);
        if (gap < miss.y && within > 0.0)
            miss = above;
        if (t >= span.y)
            return t;
        float spread = (span.y - t) / float(max(STEPS - 2 - i, 1));
        t = min(t + max(max(gap * pace, least), spread), span.y);
    }
    for (int i = 0; i < 3; i++) {
        t = mix(above.x, below.x, above.y / max(above.y - below.y, 1e-12));
        if (i == 2 || (below.x - above.x) * level < pixel)
            break;
        float gap = clearance(o + t * d, within);
        if (gap > 0.0)
            above = vec2(t, gap);
        else
            below = vec2(t, gap);
    }
    return t;
}

// How much of a pixel lies inside the rim. `steps` are the pixel's sides along the ground.
float rim_coverage(vec2 xz, float value, mat2 steps) {
    float here = inside(xz, value);
    if (here > 0.26 + (length(steps[0]) + length(steps[1])) / look.x)
        return 1.0;
    vec2 change;
    for (int i = 0; i < 2; i++) {
        vec2 beside = xz + 0.5 * steps[i];
        change[i] = inside(beside, textureLod(lumps, tile_at(beside), lod).x) - here;
    }
    return clamp(0.5 + here / max(2.0 * length(change), 1e-6), 0.0, 1.0);
}

vec3 shade(vec3 p, vec4 lump, mat3 axes) {
    vec2 uv = tile_at(p.xz);
    vec3 skin = textureLod(crust, uv, lod).xyz;
    // The slow noise has 6 cells a tile and drifts by (0.35, -0.21) of them a second.
    const vec2 beats = ELEM_GPU_HEARTH_LOOP * vec2(0.35, 0.21) / 6.0 + 0.5;
    vec2 drift = vec2(phase_of(uint(beats.x)), -phase_of(uint(beats.y)));
    float breath = textureLod(crust, uv - drift, lod).w;
    float r = length(p.xz) / look.x, heat = look.y;

    // Glow grows as about the 7th power of brightness, so far off that is what is averaged.
    float blur = clamp(lod, 0.0, 1.0), value = mix(lump.x, pow(lump.w + 1e-9, 1.0 / 7.0), blur);
    float field = value * (0.88 + 0.24 * breath) * (1.0 - 0.38 * smoothstep(0.0, 1.0, pow(r + 1e-9, 1.4)));
    // Ash creeps over a dying lump from its skin, and over the rim's before the middle's.
    float soft = 0.05 + 0.06 * clamp(lod - 3.0, 0.0, 3.0);
    float dead = 1.0 - smoothstep(-soft, soft, heat - lump.z * (0.8 + 0.25 * skin.z + 0.2 * r * r));
    dead *= min(8.0 * (1.0 - heat), 1.0);
    const vec2 size = vec2(ELEM_GPU_BED_FIELDS, ELEM_GPU_BED_HEATS);
    vec3 glow = textureLod(colors, (min(vec2(field, heat), 1.0) * (size - 1.0) + 0.5) / size, 0.0).rgb;
    glow *= look.z * (1.0 - smoothstep(0.8, 1.0, r)) * (1.0 - dead);

    vec2 slope = skin.xy * rise.z * tile.z - 3.2 * rise.y * p.xz / (look.x * look.x);
    vec3 n = axes * normalize(vec3(-slope.x, 1.0, -slope.y));
    float ash = dead * smoothstep(0.25, 0.95, skin.z + 0.3 * (heat - 0.3));
    float open = mix(0.2, 1.0, smoothstep(0.0, 0.5, min(lump.y, 0.25 * p.y / rise.x + blur)));
    // As the bed cools, the glow of its ash leaves the gaps first.
    glow += vec3(0.030, 0.017, 0.011) * (0.15 + 0.85 * heat) * mix(open * open, 1.0, heat * heat * heat * heat);
    vec3 albedo = mix(vec3(0.035, 0.033, 0.033), vec3(0.27, 0.26, 0.25), ash);
    // Light from above would wash the pattern out of a hot bed.
    return glow + elem_light_surface(center + axes * p, n, albedo, mix(0.6, 1.0, ash), 1.0) *
                      (open * mix(1.0, 0.15, heat * heat * (1.0 - dead)));
}

// A point's window depth, brought nearer by the buffer's rounding.
float window_depth(vec3 p) {
    vec4 clip = elem_to_clip(p), depth = elem_frame.target.depth;
    float window = depth.x + (clip.z / max(clip.w, 1e-12) - depth.y) * view.scale.y;
    return window - depth.z * (2.0 * view.scale.z + 4e-7 * window);
}

void main() {
    vec3 start, along;
    vec2 span = pixel_ray(gl_FragCoord.xy, center, start, along), miss;
    mat3 axes = bed_axes(normal);
    vec3 o = (start - center) * axes, d = along * axes;
    float depth = elem_view_depth(center), pixel = pixel_at(depth);
    keep_cylinder(span, o, d, REACH * look.x + pixel, rise.x + rise.y + rise.z + pixel);
    if (span.x >= span.y)
        discard;
    pixel = pixel_at(depth + span.x);
    // Lumps stand up, so even from the side a pixel covers little more than its width of them.
    float facing = abs(d.y) / length(d), stretch = 1.0 / max(facing, 0.4);
    lod = log2(pixel * sqrt(stretch) * tile.z * float(ELEM_GPU_BED_TEXELS));

    float t = march(o, d, span, pixel, miss);
    vec3 p = o + t * d;
    vec4 lump = textureLod(lumps, tile_at(p.xz), lod);
    vec2 ahead = dot(d.xz, d.xz) > 1e-12 ? normalize(d.xz) : vec2(1.0, 0.0);
    mat2 steps = pixel * mat2(ahead * stretch, -ahead.y, ahead.x);
    float coverage = t < span.y || p.y < rise.x ? rim_coverage(p.xz, lump.x, steps) : 0.0;
    if (t < span.y) // a ray that meets the rim's side goes on into the heap
        coverage = max(coverage, min(2.0 * p.y * (1.0 - facing) / pixel, 1.0));
    float skimmed = 1.0 - miss.y * (1.0 - facing) / pixel - facing * facing * 4.0;
    if (skimmed > coverage) {
        coverage = skimmed;
        t = miss.x;
        p = o + t * d;
        lump = textureLod(lumps, tile_at(p.xz), lod);
    }
    coverage *= look.w;
    if (coverage < 0.004)
        discard;

    // With multisampling, samples carry as much of the edge as they can, so that depth is right.
    float samples = clamp(elem_frame.target.encoding.z, 1.0, 16.0), covered = ceil(coverage * samples);
    gl_SampleMask[0] = covered < samples ? (1 << int(covered)) - 1 : -1;
    color = vec4(elem_finish(shade(p, lump, axes), gl_FragCoord.xy), 1.0) *
            (coverage * samples / covered);
    // One depth serves the whole pixel, across which the ground below comes this much nearer.
    float slack = min(max(0.7 * pixel - p.y, 0.0) / max(abs(d.y), 1e-4), 0.1 * max(depth + t, look.x));
    gl_FragDepth = window_depth(start + (t - slack) * along);
}
