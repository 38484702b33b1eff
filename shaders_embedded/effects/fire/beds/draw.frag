#version 450
#include "base/rolled.glsl"
#include "effects/fire/beds/look.glsl"
#include "frame/claim.glsl"
#include "frame/output.glsl"

layout(location = 0) out vec4 color;

// Metres from the ground up to a lump of this height (0..1) at xz. Toward the rim all sinks, until
// only the tallest lumps stand out of the ground.
float height_of(float lump, vec2 xz) {
    float rr = dot(xz, xz) / (bed_radius * bed_radius);
    float sunk = max(rr - 0.36, 0.0) * (1.0 / (REACH * REACH - 0.36));
    return rise[LIFT] + rise[MOUND] * max(1.0 - 1.6 * rr, 0.0) + rise[LUMPS] * lump -
           (rise[LIFT] + rise[LUMPS]) * sunk * sunk;
}

// Metres from the coals up to p.
float clearance(vec3 p) {
    return p.y - height_of(textureLod(lumps, tile_at(p.xz), lod - 1.0).x, p.xz);
}

// Returns the t at which the ray o + t * d meets the coals, or passes nearest to them. `deepest`
// is the t and the clearance where it is deepest in them, or again nearest.
float march(vec3 o, vec3 d, vec2 span, float pixel, out vec2 deepest) {
    float level = length(d.xz), pace = 1.0 / (abs(d.y) + 1.8 * level);
    float least = max(0.7 * pixel, 0.0012) / (level + 1e-3), t = span.x;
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
    for (int i = 0; i < 4; i++) {
        t = mix(above.x, below.x, above.y / max(above.y - below.y, 1e-12));
        if (i == 3 || (below.x - above.x) * level < pixel)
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

// For a steep ray, and lumps about as small as a pixel: one step from the smooth mound to the lump
// there. Returns the t, and gives the share of the pixel that the coals cover.
float drop_onto(vec3 o, vec3 d, float pixel, out float coverage) {
    float per_rise = 1.0 / d.y, t = (rise[LIFT] + 0.5 * rise[LUMPS] - o.y) * per_rise;
    t = (max(height_of(0.5, o.xz + t * d.xz), 0.0) - o.y) * per_rise;
    vec3 p = o + t * d;
    float height = p.y - clearance(p);
    float steepness = 6.0 * (rise[LIFT] + rise[LUMPS]) / bed_radius + 0.5 * rise[LUMPS] / pixel;
    coverage = clamp(0.5 + height / (pixel * steepness), 0.0, 1.0);
    return (max(height, 0.0) - o.y) * per_rise;
}

// A point's window depth, brought nearer by the buffer's rounding.
float window_depth(vec3 p) {
    vec4 clip = elem_to_clip(p);
    float window =
        elem_frame.target.far_depth +
        (clip.z / max(clip.w, 1e-12) - elem_frame.target.far_ndc) * pass.view.depth_per_ndc;
    return window - elem_frame.target.depth_sign * (2.0 * pass.view.depth_step + 4e-7 * window);
}

bool is_in_view(vec3 p) {
    return min(min(dot(pass.view.ends[0], vec4(p, 1.0)), dot(pass.view.ends[1], vec4(p, 1.0))),
               elem_clip_distance(p)) >= 0.0;
}

// Lumps stand up, so even from the side a pixel covers little more than its width of them.
float level_for(float pixel, vec3 d) {
    float squash = max(abs(d.y) * inversesqrt(dot(d, d)), 0.4);
    return log2(pixel * inversesqrt(squash) * tiles_per_meter * pass.texels);
}

void main() {
    vec3 start, along;
    float depth = elem_view_depth(center), pixel = pixel_at(depth), t, coverage;
    elem_ray(elem_pixel_to_ndc(gl_FragCoord.xy), start, along);
    start += depth * along;
    mat3 axes = bed_axes(normal);
    vec3 o = (start - center) * axes, d = along * axes;
    if (rise[LUMPS] < 3.5 * pixel && rise[MOUND] < 4.0 * pixel && length(d.xz) < -1.3 * d.y) {
        lod = level_for(pixel, d);
        t = drop_onto(o, d, pixel, coverage);
        coverage *= float(is_in_view(start + t * along));
    } else {
        vec2 span = pixel_ray(gl_FragCoord.xy, center, start, along), deepest;
        keep_cylinder(span, o, d, REACH * bed_radius + pixel,
                      rise[LIFT] + rise[MOUND] + rise[LUMPS] + pixel);
        if (span.x >= span.y)
            discard;
        pixel = pixel_at(depth + span.x);
        lod = level_for(pixel, d);
        t = march(o, d, span, pixel, deepest);
        coverage = coverage_of(o, d, deepest, pixel);
    }
    coverage *= opacity;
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
