#pragma once
#include "effects/water/relief.glsl"
#include "frame/mirror.glsl"
#include "world/surface.glsl"
#include "world/veil.glsl"

const float INDEX = 1.333;

// Schlick's reflectance, averaged over slopes of this variance (Bruneton et al. 2010).
float mean_fresnel(float cosine, float variance) {
    float sigma = sqrt(0.5 * variance);
    return 0.02 + 0.98 * pow(clamp(1.0 - cosine, 1e-6, 1.0), 5.0 * exp(-2.69 * sigma)) /
                      (1.0 + 22.7 * sigma * sqrt(sigma));
}

// A source's mirror image in normally distributed slopes (Cox and Munk 1954), as a factor on its
// light. `spread` is half its angular radius, upward and sideways. Calm water shows a glow of the source's size, and
// rough water draws that out into a streak.
float glitter(spot s, vec3 v, vec3 l, vec2 spread) {
    vec3 h = l + v;
    if (l.y <= 0.0 || h.y <= 1e-4)
        return 0.0;
    vec2 miss = -h.xz / h.y - s.slope, along = normalize(v.xz + vec2(1e-6, 0.0));
    float size = dot(h, h), upright = h.y * h.y / size, f = 1.0 - min(0.5 * sqrt(size), 1.0);
    miss = vec2(dot(miss, along), dot(miss, vec2(-along.y, along.x)));
    vec2 variance = 0.5 * s.variance + spread * spread * vec2(0.25, 1.0 / size);
    float density = exp(-0.5 * dot(miss, miss / variance)) * 0.5 * inversesqrt(variance.x * variance.y);
    float facing = sqrt(v.y * v.y + 0.25 * s.variance + 1e-6); // with the waves that hide others
    return (0.02 + 0.98 * f * f * f * f * f) * density / (4.0 * facing * upright * upright + 1e-6);
}

// Lamps and fires are mirrored from any distance, unless the scene at `blocked` metres hides them.
void add_lamps(spot s, vec3 v, float blocked, inout vec3 glints, inout vec3 diffuse) {
    for (int i = 0; i < min(elem_frame_lamps.count, look.most_lamps); i++) {
        elem_gpu_lamp lamp = elem_lamp_item(i);
        vec3 l = lamp.position - s.p;
        float d2 = dot(l, l) + 1e-9, d = sqrt(d2), reach = min(d2 * lamp.per_range_squared, 1.0);
        l /= d;
        float cone = clamp(lamp.cone_offset - dot(lamp.cone_axis, l), 0.0, 1.0);
        vec3 light = lamp.color * (cone * cone * elem_lamp_box(i, s.p) / (d2 + lamp.radius_squared));
        float seen = smoothstep(0.6, 0.9, blocked / d);
        // A flame is narrower than its light's source, and drawn dimmer than the light that it casts.
        vec3 shape = lamp.warmth > 0.0 ? vec3(0.45, 0.2, 0.22) : vec3(0.5, 0.5, 1.0);
        glints += light * (seen * shape.z * glitter(s, v, l, shape.xy * sqrt((lamp.radius_squared + 1e-3) / d2)));
        diffuse += light * ((1.0 - reach * reach) * (1.0 - reach * reach) * (0.2 + 0.8 * max(l.y, 0.0)));
    }
}

vec2 window_of(vec4 clip) {
    return (clip.xy / max(clip.w, 1e-6) - elem_frame.target.ndc_at_corner) /
               elem_frame.target.ndc_per_pixel + elem_frame.target.corner;
}

vec2 within_area(vec2 window) {
    return clamp(window, vec2(look.area.xy) + 0.5, vec2(look.area.zw) - 0.5);
}

// With no sky of ours, the host's own background is the sky.
vec3 sky_toward(vec3 p, vec3 direction, float roughness) {
    vec3 sky = elem_sky_reflection_at(p, direction, roughness);
    if (look.has_sky != 0)
        return sky;
    vec2 window = within_area(window_of(elem_frame.camera.to_clip * vec4(direction, 0.0)));
    vec2 top = vec2(window.x, within_area(window_of(elem_frame.camera.to_clip * vec4(UP, 0.0))).y);
    ivec2 pixel = ivec2(elem_is_background(elem_scene_depth(ivec2(window))) ? window : top);
    vec3 origin, looks;
    elem_ray(elem_pixel_to_ndc(vec2(pixel)), origin, looks);
    // Toward the horizon, so that the picture's top edge does not show as it sinks below that.
    float is_sky = elem_is_background(elem_scene_depth(pixel)) ? smoothstep(-0.2, 0.0, looks.y) : 0.0;
    return mix(sky, elem_picture_at(pixel), is_sky);
}

// What a mirror at s shows of the screen, as a colour and its share, and where that is.
vec4 mirrored_scene(spot s, vec2 window, vec3 direction, out vec3 found) {
    mat4 m = elem_frame.target.unproject;
    vec4 at_far = m * vec4(elem_pixel_to_ndc(window), 0.0, 1.0);
    vec4 plane = vec4(elem_frame.camera.forward, -elem_view_depth(s.p));
    float depth = elem_frame.target.far_depth - dot(plane, at_far) / dot(plane, m[2]);
    vec2 hit;
    float sure = elem_scene_along(vec3(window, depth), s.p, direction, vec4(look.area),
                                  3.0 * elem_depth_error(depth), look.mirror_steps, hit, found);
    // Waves that the pixel cannot resolve smear the image up and down. Beside a miss, they can still
    // show what is far off. A tap on something too near tells nothing of what is behind that, and
    // does not count.
    float reach = sure > 0.0 ? distance(found, s.p) : 40.0 * length(s.p) + 100.0;
    float own = elem_view_depth(s.p);
    float nearest = sure > 0.0 ? min(0.7 * elem_view_depth(found), 1.5 * own) : 1.5 * own;
    float spread = min(2.2 * sqrt(s.variance) + 0.002, direction.y), taps = look.mirror_taps, counted = 1e-6;
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < taps; i++) {
        float off = 2.0 * i / taps - 1.0, weight = 1.0 - 0.8 * off * off;
        vec2 at = i + i == taps && sure > 0.0 ? hit : window_of(elem_to_clip(s.p + reach * (direction + UP * (spread * off))));
        vec2 inside = within_area(at);
        float there = elem_scene_depth(ivec2(inside));
        vec3 q = elem_unproject(inside, there);
        bool is_sky = elem_is_background(there), too_near = !is_sky && elem_view_depth(q) < nearest;
        counted += too_near ? 0.0 : weight;
        if (is_sky || too_near)
            continue;
        weight *= max(1.0 - 12.0 * distance(at, inside) / elem_frame.target.size.y, 0.0);
        sum += vec4(elem_picture_at(ivec2(inside)), 1.0) * weight;
        found = q;
    }
    return vec4(sum.rgb / max(sum.a, 1e-6), sum.a / counted);
}

// The bright net that waves focus on a bed this far down, as a factor on the main light.
float caustics(spot s, vec3 bed, float down) {
    float strength = min(14.0 * look.scales[2].slope + length(s.current), 1.0) * smoothstep(0.0, 0.35, down) *
                     exp(-0.3 * down) * (1.0 - smoothstep(0.02, 0.12, s.width)) * (1.0 - s.frozen);
    if (strength < 0.02)
        return 1.0;
    vec2 xz = bed.xz + 0.7 * down * elem_frame.light.direction.xz;
    vec4 large = rough_pattern(2, 1.0, xz, s.width);
    float small = rough_pattern(2, 2.0, xz + 0.05 * large.xy, s.width).z;
    float lines = exp(-130.0 * abs(large.z)) + exp(-130.0 * abs(small));
    return 1.0 + strength * (1.1 * lines * lines - 0.35);
}

// Frost, bubbles and cracks: how much of the ice is white.
float frost(inout spot s) {
    vec4 plates = rough_pattern(GUSTS, 9.0, s.p.xz, s.width), fine = rough_pattern(LACE, 1.0, s.p.xz, s.width);
    vec4 grain = rough_pattern(LACE, 7.0, s.p.xz, s.width);
    float crack = max(exp(-45.0 * abs(plates.a)), 0.8 * exp(-30.0 * abs(fine.a)) * smoothstep(0.4, 0.6, plates.b));
    float white = smoothstep(0.42, 0.72, 0.5 * plates.g + 0.3 * fine.b + 0.2 * grain.g + 0.1 * exp(-6.0 * s.depth));
    white += 0.5 * (1.0 - smoothstep(0.1, 0.22, grain.r)) * fine.g; // bubbles
    float snow = smoothstep(0.0, 0.25, 1.25 * elem_frame.ground.snow - 1.0 + plates.g);
    s.slope += 0.03 * s.frozen * (fine.gb - 0.5);
    s.variance += s.frozen * (2e-4 + 0.008 * white + 0.3 * snow);
    return s.frozen * max(max(0.04 + 0.3 * white, 0.55 * crack), snow);
}
