#version 450
#include "common/air.glsl"
#include "fire/scene.glsl"

// A flame burns in a thin sheet, where fuel meets air. Here that is where a field, the fuel, passes
// through 0. Between two samples the field is taken as linear and the sheet's glow is integrated
// exactly (after Engel et al. 2001), so a few steps give sharp tongues with no grain.

//                       of a flame                        of a jet
flat in vec4 origin;  // its base; w: gain by night        the ground under its mouth; w: 0
flat in vec4 size;    // from base to tip; w: radius       see jet_radius
flat in vec4 shape;   // turbulence, burn, share of steps, slenderness
                      //                                   its direction in xz; z: burn
flat in vec4 tint;    // colour; a: opacity
flat in vec4 flow;    // phases: of large eddies, of small ones, of slow change, of the flicker
flat in vec4 place;   // where in the noise it is; w: the fineness of a flame's eddies
flat in float blur;   // 1 for a flame too small on screen to show its eddies
layout(location = 0) out vec4 color;

struct gas {
    float fuel;        // positive inside the sheet
    float temperature; // 1 gives the fire's own colour
    float soot;        // how much glows there
};

// Noise that streams along y. The axes are askew, so that a phase from 0 to 1 carries it through
// seven tiles before it repeats.
vec4 stream(vec3 p, float phase, vec3 start) {
    const mat3 askew = mat3(3.0, -6.0, 2.0, 2.0, 3.0, 6.0, 6.0, 2.0, -3.0) / 7.0;
    return noise_at(start + askew * vec3(p.x, p.y - 7.0 * phase, p.z));
}

// 0..1: how much the smaller eddies count where the large ones leave this much fuel. Far outside
// the sheet they are not looked up.
float nearness(float fuel) {
    return clamp(3.0 + 5.0 * fuel, 0.0, 1.0);
}

// p is in radii across and in heights up, along the leaning axis.
gas flame_gas(vec3 p) {
    float h = max(p.y, 0.0), wild = shape.x;
    // The gas speeds up as it rises, which draws its eddies out.
    float risen = sqrt(h + 0.06), fine = place.w, slender = shape.w;
    vec4 large = stream(fine * vec3(0.13 * p.x, 0.7 * slender * risen, 0.13 * p.z), flow.x, place.xyz);
    float puff = sin(2.0 * ELEM_GPU_PI * (flow.w + 0.75 - risen));
    vec2 q = p.xz + large.xy * (mix(0.12 * h, 0.26, wild) * min(h + 0.15 * wild, 0.7));
    float r = length(q), wall = min(ELEM_GPU_FIRE_WIDE - length(p.xz), 2.0 * (ELEM_GPU_FIRE_TALL - h));
    float still = 2.3 * sqrt(h) * (1.0 - h) * (1.0 - 0.25 * h) + 0.02 * h * large.z - r;
    float ragged = 0.31 + 0.25 * shape.y + h * (0.09 * large.z + 0.12 * puff - 0.66) - 0.3 * r * (1.0 + r);
    gas g = gas(mix(still, ragged, wild) - 2.0 * max(0.35 - wall, 0.0),
                1.22 - 0.32 * h + wild * (0.05 * large.z - 0.22 * r),
                smoothstep(0.0, mix(0.55, 0.17 / max(fine * fine, 1.0), wild), h) * (1.0 + 0.25 * wild * puff));
    g.temperature += mix(0.7, 0.3, wild) * clamp(g.fuel, 0.0, 0.5) - 0.3 * (1.0 - wild);
    g.soot += 0.03 * (1.0 - wild);
    float detail = wild * nearness(g.fuel) * (1.0 - blur);
    if (detail > 0.0) {
        vec4 small = stream(fine * vec3(0.33 * q.x, 1.45 * slender * risen + 0.03 * large.w, 0.33 * q.y), flow.y, place.zxy);
        q += small.xy * (0.13 * min(h + 0.12, 0.5));
        // Long streaks, rooted in the fuel, part the flame into tongues.
        vec4 roots = stream(fine * vec3(0.36 * q.x, 0.2 * h, 0.36 * q.y), flow.z, place.yzx);
        g.fuel += detail * (0.26 * (0.8 - abs(roots.x)) + 0.07 * roots.y + (0.04 + 0.1 * h) * small.z);
        g.temperature += 0.08 * detail * small.w;
        g.soot *= mix(1.0, max(1.0 + 0.75 * roots.w, 0.05) * clamp(0.95 + 0.4 * small.z - 0.65 * h, 0.0, 1.0), wild * (1.0 - blur));
    }
    return g;
}

// p is in metres across the jet, up from the ground, and along it.
gas jet_gas(vec3 p) {
    float radius = jet_radius(size, p.z), along = p.z / (size.z * shape.z);
    vec2 q = vec2(p.x, p.y - jet_height(size, p.z)) / radius;
    vec3 at = vec3(0.2 * q.x, 1.15 * sqrt(max(p.z, 0.0) / size.x + 0.3), 0.2 * q.y);
    vec4 large = stream(at, flow.x, place.xyz);
    float wall = min(JET_WIDE - abs(q.x), JET_TALL - q.y), wild = 0.8 + 0.6 * along;
    q.y = (q.y - 0.35 * along * along) / (1.0 + 0.25 * along); // hot gas lifts as it slows
    float spent = smoothstep(0.6, JET_LONG, along);
    gas g = gas(0.68 - length(q) + wild * (0.2 * abs(large.w) + 0.16 * large.z) - 1.3 * spent * spent - 2.5 * max(0.3 - wall, 0.0),
                1.08 - along * (0.3 + 0.2 * q.y) - 0.07 * wild * large.z, 1.0);
    float detail = wild * nearness(g.fuel);
    if (detail > 0.0) {
        vec4 small = stream(2.7 * at + 0.045 * large.xyz, flow.y, place.zxy);
        vec4 fine = stream(vec3(5.5, 4.5, 5.5) * at + 0.1 * large.yzx + 0.06 * small.xyz, flow.z, place.yzx);
        g.fuel += detail * (0.14 * small.x + 0.11 * (0.7 - abs(fine.x)));
        g.temperature += detail * (0.1 * small.y + 0.07 * fine.y);
        g.soot = max(1.0 + 0.7 * fine.w, 0.1);
    }
    g.temperature += 0.45 * clamp(g.fuel, -0.2, 0.7);
    return g;
}

// A ray in a fire's own space, origin + t * direction.
struct path {
    vec3 origin, direction;
    vec2 span;
    float stride, density; // per unit of t, and for a jet per metre of its radius too
    float soft;            // metres over which it fades before the scene
};

path through_flame(vec3 o, vec3 d, vec2 span) {
    mat3 to_local = mat3(size.y, 0.0, 0.0, -size.x, size.w, -size.z, 0.0, 0.0, size.y) / (size.y * size.w);
    path ray = path(to_local * o, to_local * d, span, 0.0, 0.8 * length(d) / size.w, 0.2 * size.w);
    keep_cylinder(ray.span, ray.origin, ray.direction, ELEM_GPU_FIRE_WIDE, ELEM_GPU_FIRE_TALL);
    ray.stride = 1.35 * ELEM_GPU_FIRE_WIDE / (float(view.own.y) * shape.z * length(ray.direction * vec3(1.0, 2.6, 1.0)));
    return ray;
}

path through_jet(vec3 o, vec3 d, vec2 span) {
    mat3 axes = mat3(shape.y, 0.0, -shape.x, 0.0, 1.0, 0.0, shape.x, 0.0, shape.y);
    o *= axes;
    d *= axes;
    float end = JET_LONG * size.z * shape.z, first = jet_radius(size, 0.0);
    float widening = (jet_radius(size, end) - first) / end;
    vec2 radius = vec2(first + widening * o.z, widening * d.z); // at t = 0, and per unit of t
    keep_positive(span, o.z, d.z);
    keep_positive(span, end - o.z, -d.z);
    keep_positive(span, o.y, d.y);
    keep_positive(span, JET_TALL * radius.x + size.w - o.y, JET_TALL * radius.y - d.y);
    keep_positive(span, JET_WIDE * radius.x - o.x, JET_WIDE * radius.y - d.x);
    keep_positive(span, JET_WIDE * radius.x + o.x, JET_WIDE * radius.y + d.x);
    float stride = 3.2 / (float(view.own.y) * length(d * vec3(1.0, 1.0, 0.55)));
    return path(o, d, span, stride, 2.6 * length(d), 0.1 * size.x);
}

// The glow's integral over the fuel from 0. It starts at once and dies away over sheet.x of fuel,
// down to sheet.y.
float sheet_integral(float fuel, vec2 sheet) {
    float inside = max(fuel, 0.0);
    return sheet.x * inside / (inside + sheet.x) + sheet.y * inside;
}

// The brightness that a ray gathers; that times temperature, and times t; and its transmittance.
vec4 gather(path ray, bool jet, vec4 depths) {
    vec2 sheet = jet ? vec2(0.08, 0.22) : mix(vec2(0.03, 0.6), vec2(0.055 - 0.035 * blur, 0.025 + 0.105 * blur), min(1.25 * shape.x, 1.0));
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    float t = ray.span.x, last_t = t;
    gas last = gas(-1.0, 0.0, 0.0);
    for (int i = 0; i < 3 * view.own.y; i++) {
        vec3 p = ray.origin + t * ray.direction;
        gas here = jet ? jet_gas(p) : flame_gas(p);
        float scale = jet ? jet_radius(size, p.z) : 1.0;
        if (max(here.fuel, last.fuel) > 0.0) {
            float rise = here.fuel - last.fuel;
            rise = abs(rise) < 1e-3 ? 1e-3 : rise; // keeps the quotient from rounding
            float glow = (sheet_integral(last.fuel + rise, sheet) - sheet_integral(last.fuel, sheet)) / rise;
            // Most of it lies where the fuel is nearest the sheet's middle.
            float share = 0.1 + 0.8 * clamp((0.5 * sheet.x - last.fuel) / rise, 0.0, 1.0);
            float at = mix(last_t, t, share), temperature = max(mix(last.temperature, here.temperature, share), 0.0);
            float optical = glow * mix(last.soot, here.soot, share) * (t - last_t) * ray.density / scale * unhidden(depths, at, ray.soft);
            float taken = sum.w * (1.0 - exp(-max(optical, 0.0))), squared = temperature * temperature;
            sum += taken * vec4(squared * squared * vec3(1.0, temperature, at), -1.0);
        }
        if (t >= ray.span.y || sum.w < 0.02)
            break;
        last = here;
        last_t = t;
        // Steps grow away from the sheet. A flame's keep to planes that face the eye, or its
        // smooth sheets would show ripples.
        float pace = 1.0 + max((jet ? -1.5 : -4.5) * here.fuel, 0.0);
        t = jet ? t + ray.stride * scale * pace : floor(t / ray.stride + min(floor(pace), 4.0) + 0.001) * ray.stride;
        t = min(t, ray.span.y);
    }
    return sum;
}

void main() {
    bool jet = origin.w == 0.0;
    vec3 start, along;
    vec2 span = pixel_ray(gl_FragCoord.xy, origin.xyz, start, along);
    path ray = jet ? through_jet(start - origin.xyz, along, span) : through_flame(start - origin.xyz, along, span);
    if (ray.span.x >= ray.span.y)
        discard;
    vec4 depths = scene_depths() - elem_view_depth(origin.xyz);
    ray.span.y = min(ray.span.y, max(max(depths.x, depths.y), max(depths.z, depths.w)));
    if (ray.span.x >= ray.span.y)
        discard;
    vec4 sum = gather(ray, jet, depths);
    if (sum.x < 1e-5)
        discard;

    // Thin flame loses more of its heat, so it is deeper in colour too.
    float bright = sum.x * (jet ? 1.1 : 5.0), alpha = 1.0 - sum.w, day = elem_frame.light.color.w;
    float hue = sum.y / sum.x * (mix(0.73, 0.78, day) + mix(0.62, 0.5, day) * bright / (bright + 1.0));
    // Real flame far outshines the sky. This one must hide it, or turn pink; by day the faintest
    // is lost.
    float solid = smoothstep(0.03 * day, 0.3, bright);
    alpha = tint.a * max(alpha, solid * mix(0.85, 1.0, day));
    bright = tint.a * mix(bright * mix(origin.w, 1.0, jet), solid * (0.3 + 0.8 * bright), day);
    vec3 glow = glow_at(tint.rgb, hue), transmittance, scattered;
    float t = sum.z / sum.x;
    if (!jet) { // a still flame's foot has no soot, and is blue
        float foot = 1.0 - smoothstep(0.03, 0.2, ray.origin.y + t * ray.direction.y);
        glow = mix(glow, vec3(0.06, 0.12, 0.6) * glow.r, foot * max(1.0 - 2.0 * shape.x, 0.0));
    }
    elem_veil(start + along * t, transmittance, scattered);
    color = vec4(glow * bright * transmittance + scattered * alpha, alpha);
}
