#version 450
#include "beds/shape.glsl"
#include "common/ground.glsl"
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

// Metres from the coals up to p. They sink into the ground at the rim, where `inside` passes 0;
// bright lumps reach further than ash.
float clearance(vec3 p, out float inside) {
    vec2 lump = textureLod(lumps, tile_at(p.xz), lod - 1.0).xy;
    float r = length(p.xz) / look.x;
    inside = 0.79 - r - 0.25 * (0.5 - lump.x);
    float taper = 1.0 - clamp(6.0 * inside, 0.0, 1.0);
    float height =
        rise.x + rise.y * max(1.0 - 1.6 * r * r, 0.0) + rise.z * lump.y * (1.0 - taper * taper);
    return p.y - height * clamp(20.0 * inside, -0.2, 1.0);
}

// Whether the ray o + t * d meets the coals within the span, and where. `doubt` is set if a ray
// elsewhere in the pixel may fare otherwise.
bool march(vec3 o, vec3 d, vec2 span, float pixel, out float t, out bool doubt) {
    keep_cylinder(span, o, d, REACH * look.x + pixel, rise.x + rise.y + rise.z + pixel);
    t = span.x;
    doubt = false;
    if (span.x >= span.y)
        return false;
    float level = length(d.xz), pace = 1.0 / (abs(d.y) + 1.2 * level);
    float least = max(0.7 * pixel, 0.002) / (level + 1e-3), band = 0.03 + 4.0 * pixel / look.x, inside;
    vec2 above = vec2(t, 0.0), below = vec2(t, 1.0); // t and clearance
    for (int i = 0; i < STEPS; i++) {
        below = vec2(t, clearance(o + t * d, inside));
        doubt = doubt || (below.y < 2.0 * pixel + 0.2 * rise.x && inside > -band);
        if (below.y <= 0.0 || t >= span.y)
            break;
        above = below;
        float spread = (span.y - t) / float(max(STEPS - 2 - i, 1)); // so that it gets to the end
        t = min(t + max(max(below.y * pace, least), spread), span.y);
    }
    if (below.y > 0.0)
        return false;
    for (int i = 0; i < 3; i++) {
        t = mix(above.x, below.x, above.y / max(above.y - below.y, 1e-12));
        bool last = i == 2 || (below.x - above.x) * level < pixel;
        float gap = clearance(o + (last ? t + 4.0 * pixel : t) * d, inside);
        if (last) {
            doubt = (gap > -pixel || inside < band) && length(o.xz - o.y / min(d.y, -1e-4) * d.xz) > (0.66 - band) * look.x;
            break;
        }
        if (gap > 0.0)
            above = vec2(t, gap);
        else
            below = vec2(t, gap);
    }
    return true;
}

// The share of a pixel that the coals cover, and a point of them in it. One ray decides, but at
// the outline five do.
float cover(vec3 o, vec3 d, vec2 span, float pixel, mat3 axes, out vec3 p) {
    const vec2 places[5] = {{0.0, 0.0}, {0.2, 0.4}, {0.4, -0.2}, {-0.2, -0.4}, {-0.4, 0.2}};
    mat2x3 sides = pixel * mat2x3(normalize(elem_frame.camera.ray_x.xyz) * axes,
                                  normalize(elem_frame.camera.ray_y.xyz) * axes);
    float hits = 0.0, t;
    int rays = 1;
    p = o;
    for (int i = 0; i < rays; i++) {
        bool doubt;
        vec3 from = o + sides * places[i];
        if (march(from, d, span, pixel, t, doubt) && ++hits == 1.0)
            p = from + t * d;
        rays = doubt ? 5 : rays;
    }
    return hits / float(rays);
}

vec3 shade(vec3 p, mat3 axes, float pixel) {
    vec2 uv = tile_at(p.xz);
    vec4 lump = textureLod(lumps, uv, lod);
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
    float roughness = mix(0.6, 1.0, ash);
    p = center + axes * p;
    elem_weather_surface(p, 0.0, min(5.0 * heat, 1.0), pixel, n, albedo, roughness);
    // Light from above would wash the pattern out of a hot bed.
    return glow + elem_light_surface(p, n, albedo, roughness, 1.0) *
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
    vec2 span = pixel_ray(gl_FragCoord.xy, center, start, along);
    mat3 axes = bed_axes(normal);
    vec3 o = (start - center) * axes, d = along * axes;
    float depth = elem_view_depth(center), pixel = pixel_at(depth);
    vec2 near_side = span;
    keep_cylinder(near_side, o, d, REACH * look.x + pixel, rise.x + rise.y + rise.z + pixel);
    pixel = pixel_at(depth + clamp(near_side.x, -look.x, look.x));
    // Lumps stand up, so even from the side a pixel covers little more than its width of them.
    float stretch = inversesqrt(max(abs(d.y) / length(d), 0.4));
    lod = log2(pixel * stretch * tile.z * float(ELEM_GPU_BED_TEXELS));
    vec3 p;
    float coverage = look.w * cover(o, d, span, pixel, axes, p);
    if (coverage < 1e-4)
        discard;

    // With multisampling, samples carry as much of the edge as they can, so that depth is right.
    float samples = clamp(elem_frame.target.encoding.z, 1.0, 16.0), covered = ceil(coverage * samples);
    gl_SampleMask[0] = covered < samples ? (1 << int(covered)) - 1 : -1;
    color = vec4(elem_finish(shade(p, axes, pixel), gl_FragCoord.xy), 1.0) *
            (coverage * samples / covered);
    // One depth serves the whole pixel, across which the ground below comes this much nearer.
    float t = dot(p - o, d) / dot(d, d), height = o.y + t * d.y;
    float slack = min(max(0.7 * pixel - height, 0.0) / max(abs(d.y), 1e-4), 0.1 * max(depth + t, look.x));
    gl_FragDepth = window_depth(start + (t - slack) * along);
}
