#pragma once
#include "effects/fire/gas.glsl"
#include "effects/fire/lit.glsl"
#include "effects/fire/scene.glsl"

// A flame burns in a thin sheet, where fuel meets air. Here that is where a field, the fuel, passes
// through 0. Between two samples the field is taken as linear and the sheet's glow is integrated
// exactly (after Engel et al. 2001), so a few steps give sharp tongues with no grain.

// A ray ends when this much is left of it, and counts as wholly absorbed.
const float SPENT = 0.15;

// A ray in a fire's own space, origin + t * direction.
struct path {
    vec3 origin, direction;
    vec2 span;
    float stride, density; // per unit of t, and for a jet per metre of its radius too
    float soft;            // metres over which it fades before the scene
};

// `meters` is the length of d before it came into the flame's own space.
path through_flame(vec3 o, vec3 d, vec2 span, float meters) {
    float below = ELEM_GPU_FIRE_WIDE * nose;
    keep_cylinder(span, o + vec3(0.0, below, 0.0), d, ELEM_GPU_FIRE_WIDE, ELEM_GPU_FIRE_TALL + below);
    float stride = 1.5 * ELEM_GPU_FIRE_WIDE /
                   (float(pass.flame_steps) * effort * length(d * vec3(1.0, 2.6, 1.0)));
    return path(o, d, span, stride, 0.8 * meters / body.radius, 0.2 * body.radius);
}

path through_jet(vec3 o, vec3 d, vec2 span) {
    float end = ELEM_GPU_FIRE_JET_LONG * this_jet.reach_far * burn, first = jet_radius(this_jet, 0.0);
    float last = jet_radius(this_jet, end), widening = (last - first) / end;
    vec2 radius = vec2(first + widening * o.z, widening * d.z); // at t = 0, and per unit of t
    keep_positive(span, o.z, d.z);
    keep_positive(span, end - o.z, -d.z);
    vec2 under = is_aimed ? ELEM_GPU_FIRE_JET_WIDE * radius : vec2(0.0);
    keep_positive(span, under.x + o.y, under.y + d.y);
    float top = jet_top(this_jet, 0.0), last_top = jet_top(this_jet, end),
          slope = (last_top - top) / end;
    keep_positive(span, top + slope * o.z - o.y, slope * d.z - d.y);
    keep_positive(span, ELEM_GPU_FIRE_JET_WIDE * radius.x - o.x, ELEM_GPU_FIRE_JET_WIDE * radius.y - d.x);
    keep_positive(span, ELEM_GPU_FIRE_JET_WIDE * radius.x + o.x, ELEM_GPU_FIRE_JET_WIDE * radius.y + d.x);
    float stride = 3.2 / (float(pass.flame_steps) * length(d * vec3(1.0, 1.0, 0.55)));
    return path(o, d, span, stride, 3.0 * length(d), 0.1 * this_jet.radius);
}

// The glow's integral over the fuel from 0. It starts at once and dies away over sheet.x of fuel,
// down to sheet.y.
float sheet_integral(float fuel, vec2 sheet) {
    float inside = max(fuel, 0.0);
    return sheet.x * inside / (inside + sheet.x) + sheet.y * inside;
}

// The brightness that a ray gathers; that times temperature, and times t; and its transmittance.
vec4 gather(path ray, bool jet, float scene) {
    vec2 sheet = jet ? vec2(0.08, 0.45)
                     : mix(vec2(0.03, 0.6), vec2(0.055 - 0.035 * blur, 0.025 + 0.105 * blur),
                           min(1.25 * turbulence, 1.0));
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    float t = ray.span.x, last_t = t, level = elem_view_depth(body.origin);
    float longest = 0.25 * float(pass.flame_steps); // strides in 0.8 radii: more could pass over a jet
    gas last = gas(-1.0, 0.0, 0.0);
    for (int i = 0; i < 3 * pass.flame_steps; i++) {
        vec3 p = ray.origin + t * ray.direction;
        float scale = jet ? jet_radius(this_jet, p.z) : 1.0, pace = 1.0;
        gas here =
            jet ? jet_gas(p, scale, pixel_at(level + t), pace) : flame_gas(p);
        if (max(here.fuel, last.fuel) > 0.0) {
            float rise = here.fuel - last.fuel;
            rise = abs(rise) < 1e-3 ? 1e-3 : rise; // keeps the quotient from rounding
            float before = sheet_integral(last.fuel, sheet);
            float glow = (sheet_integral(last.fuel + rise, sheet) - before) / rise;
            // Most of it lies where the fuel is nearest the sheet's middle.
            float share = 0.1 + 0.8 * clamp((0.5 * sheet.x - last.fuel) / rise, 0.0, 1.0);
            float at = mix(last_t, t, share);
            float temperature = max(mix(last.temperature, here.temperature, share), 0.0);
            float optical = glow * mix(last.soot, here.soot, share) * (t - last_t) * ray.density /
                            scale * unhidden(scene, at, ray.soft);
            float taken = min(sum.w * (1.0 - exp(-max(optical, 0.0))), sum.w - 0.99 * SPENT);
            float squared = temperature * temperature;
            sum += taken * vec4(squared * squared * vec3(1.0, temperature, at), -1.0);
        }
        if (t >= ray.span.y || sum.w < SPENT)
            break;
        last = here;
        last_t = t;
        // Steps grow away from the sheet. A flame's keep to planes that face the eye, or its
        // smooth sheets would show ripples.
        float planes = clamp(floor(1.0 - 4.5 * here.fuel), 1.0, 4.0);
        t = jet ? t + ray.stride * scale * min(pace, longest)
                : floor(t / ray.stride + planes + 0.001) * ray.stride;
        t = min(t, ray.span.y);
    }
    return sum;
}

// The radiance and the opacity of what a ray gathered. `height` is where in a flame that was.
vec4 develop(float bright, float temperature, float absorbed, float height, bool jet) {
    float gain = jet ? 1.0 : dazzle;
    // Thin flame loses more of its heat, so it is deeper in colour too.
    float day = elem_frame.light.daylight, thick = bright / (bright + 1.0);
    vec3 glow = glow_at(body.color, temperature * mix(0.73 + 0.62 * thick, 0.78 + 0.5 * thick, day));
    // A still flame's foot has no soot, and is blue.
    float blue = (1.0 - smoothstep(0.03, 0.2, height)) * (jet ? 0.0 : max(1.0 - 2.0 * turbulence, 0.0));
    glow = mix(glow, vec3(0.06, 0.12, 0.6) * glow.r, blue);
    // Real flame far outshines the sky. This one must hide it, or turn pink; by day the faintest
    // is lost.
    float solid = smoothstep(0.03 * day, 0.3, bright);
    bright = mix(bright * gain, solid * (0.3 + 0.8 * bright), day);
    solid *= 1.0 - elem_frame.camera.photometric; // a real one does not darken a sunlit scene
    return body.opacity * vec4(glow * (bright * pass.emission), max(absorbed, solid * mix(0.85, 1.0, day)));
}

// What a ray in the body's own space sees of a flame or a jet, and in `t` where.
vec4 see_sheets(bool jet, vec3 o, vec3 d, vec2 span, float meters, out float t) {
    hold_body();
    float scene = span.y;
    path ray = jet ? through_jet(o, d, span) : through_flame(o, d, span, meters);
    t = 0.0;
    if (ray.span.x >= ray.span.y)
        return vec4(0.0);
    vec4 sum = gather(ray, jet, scene);
    if (sum.x < 1e-5)
        return vec4(0.0);
    t = sum.z / sum.x;
    vec4 color = develop(sum.x * (jet ? 1.15 : 5.0), sum.y / sum.x,
                         min((1.0 - sum.w) / (1.0 - SPENT), 1.0), o.y + t * d.y, jet);
    float along = jet ? clamp((o.z + t * d.z) / this_jet.reach_far, 0.0, 1.0) : 0.0;
    return vec4(color.rgb * mix(lit.passed.rgb, lit.far_passed.rgb, along) +
                    color.a * mix(lit.scattered.rgb, lit.far_scattered.rgb, along),
                color.a);
}
