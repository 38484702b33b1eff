#version 450
#include "common/air.glsl"
#include "fire/scene.glsl"

// A flame burns in a thin sheet, where fuel meets air. Here that is where a field, the fuel, passes
// through 0. Between two samples the field is taken as linear and the sheet's glow is integrated
// exactly (after Engel et al. 2001), so a few steps give sharp tongues with no grain.

//                       of a flame                        of a jet
flat in vec4 origin;  // its base; w: 0                    the ground under its mouth; w: 1
flat in vec4 size;    // from base to tip; w: radius       see jet_radius
flat in vec4 shape;   // turbulence, burn, detail, blur    its direction in xz; z: burn
flat in vec4 tint;    // colour; a: opacity
flat in vec4 flow;    // phases: of large eddies, of small ones, of slow change, of the flicker
flat in vec4 place;   // where in the noise it is; w: the fineness of a flame's eddies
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

// p is in radii across and in heights up, along the leaning axis.
gas flame_gas(vec3 p) {
    float h = max(p.y, 0.0), wild = shape.x;
    // The gas speeds up as it rises, which draws its eddies out.
    float risen = sqrt(h + 0.06), fine = place.w;
    vec4 large = stream(fine * vec3(0.13 * p.x, 0.7 * risen, 0.13 * p.z), flow.x, place.xyz);
    float puff = sin(2.0 * ELEM_GPU_PI * (flow.w + 0.9 - 1.3 * risen));
    vec2 q = p.xz + large.xy * (mix(0.07 * h, 0.26, wild) * min(h + 0.15 * wild, 0.7));
    vec4 small = stream(fine * vec3(0.33 * q.x, 1.45 * risen + 0.03 * large.w, 0.33 * q.y), flow.y, place.zxy);
    q += small.xy * (0.13 * wild * min(h + 0.12, 0.5));
    vec4 roots = stream(fine * vec3(0.36 * q.x, 0.2 * h, 0.36 * q.y), flow.z, place.yzx);
    float r = length(q);
    float still = 2.3 * sqrt(h) * (1.0 - h) * (1.0 - 0.25 * h) + 0.02 * h * large.z - r;
    float ragged = 0.56 - 0.66 * h - 0.3 * r - 0.3 * r * r + 0.26 * (0.8 - abs(roots.x)) + 0.07 * roots.y + (0.04 + 0.1 * h) * small.z +
                   h * (0.09 * large.z + 0.07 * puff) - 0.25 * (1.0 - shape.y);
    float wall = min(ELEM_GPU_FIRE_WIDE - length(p.xz), 2.0 * (ELEM_GPU_FIRE_TALL - h));
    float fuel = mix(still, ragged, wild) - 2.0 * max(0.35 - wall, 0.0);
    // A tongue cools toward its tip, where little fuel is left along its streak.
    float temperature = 1.22 - 0.32 * h + wild * (0.08 * small.w + 0.05 * large.z - 0.22 * r);
    float soot = smoothstep(0.0, mix(0.4, 0.17, wild), h) * max(1.0 + 0.75 * wild * roots.w, 0.05);
    return gas(fuel, temperature, soot * mix(1.0, clamp(0.95 + 0.4 * small.z - 0.65 * h, 0.0, 1.0), wild));
}

// p is in metres across the jet, up from the ground, and along it.
gas jet_gas(vec3 p) {
    float radius = jet_radius(size, p.z), along = p.z / (size.z * shape.z);
    vec2 q = vec2(p.x, p.y - jet_height(size, p.z)) / radius;
    vec3 at = vec3(0.2 * q.x, 1.15 * sqrt(max(p.z, 0.0) / size.x + 0.3), 0.2 * q.y);
    vec4 large = stream(at, flow.x, place.xyz);
    vec4 small = stream(2.7 * at + 0.045 * large.xyz, flow.y, place.zxy);
    vec4 fine = stream(vec3(5.5, 4.5, 5.5) * at + 0.1 * large.yzx + 0.06 * small.xyz, flow.z, place.yzx);
    float wall = min(JET_WIDE - abs(q.x), JET_TALL - q.y);
    q.y = (q.y - 0.35 * along * along) / (1.0 + 0.25 * along);
    float spent = smoothstep(0.6, JET_LONG, along);
    float fuel = 0.62 - length(q) + (0.2 * abs(large.w) + 0.16 * large.z + 0.14 * small.x + 0.11 * (0.7 - abs(fine.x))) * (0.8 + 0.6 * along) -
                 1.1 * spent * spent - 2.5 * max(0.3 - wall, 0.0);
    float temperature = 1.08 - 0.3 * along + 0.45 * clamp(fuel, -0.2, 0.7) + (0.1 * small.y + 0.07 * fine.y - 0.07 * large.z) * (0.6 + along) - 0.2 * q.y * along;
    return gas(fuel, temperature, max(1.0 + 0.7 * fine.w, 0.1));
}

// The glow's integral over the fuel from 0: it starts at once and dies away over `thickness`,
// leaving `body`.
float sheet_integral(float fuel, float thickness, float body) {
    float inside = max(fuel, 0.0);
    return thickness * inside / (inside + thickness) + body * inside;
}

void main() {
    bool jet = origin.w != 0.0;
    vec3 start, along;
    vec2 span = pixel_ray(gl_FragCoord.xy, origin.xyz, start, along);
    vec3 o = start - origin.xyz, d = along;
    float depth = elem_view_depth(origin.xyz), steps = float(view.own.y), stride, soft;
    if (jet) {
        mat3 axes = mat3(shape.y, 0.0, -shape.x, 0.0, 1.0, 0.0, shape.x, 0.0, shape.y);
        o *= axes;
        d *= axes;
        float end = JET_LONG * size.z * shape.z, first = jet_radius(size, 0.0);
        float widening = (jet_radius(size, end) - first) / max(end, 1e-9);
        vec2 radius = vec2(first + widening * o.z, widening * d.z);
        keep_positive(span, o.z, d.z);
        keep_positive(span, end - o.z, -d.z);
        keep_positive(span, o.y, d.y);
        keep_positive(span, JET_TALL * radius.x + size.w - o.y, JET_TALL * radius.y - d.y);
        keep_positive(span, JET_WIDE * radius.x - o.x, JET_WIDE * radius.y - d.x);
        keep_positive(span, JET_WIDE * radius.x + o.x, JET_WIDE * radius.y + d.x);
        stride = 3.2 / (steps * length(d * vec3(1.0, 1.0, 0.55)));
        soft = 0.1 * size.x;
    } else {
        mat3 to_local = inverse(mat3(1.0, 0.0, 0.0, size.xyz / size.w, 0.0, 0.0, 1.0));
        o = to_local * o / size.w;
        d = to_local * d / size.w;
        keep_cylinder(span, o, d, ELEM_GPU_FIRE_WIDE, ELEM_GPU_FIRE_TALL);
        stride = 2.0 * ELEM_GPU_FIRE_WIDE / (steps * shape.z * length(d * vec3(1.0, 2.2, 1.0)));
        soft = 0.2 * size.w;
    }
    if (span.x >= span.y)
        discard;
    vec4 depths = scene_depths() - depth;
    span.y = min(span.y, max(max(depths.x, depths.y), max(depths.z, depths.w)));
    if (span.x >= span.y)
        discard;

    float thickness = jet ? 0.08 : mix(0.3, 0.055, shape.x), body = jet ? 0.22 : mix(0.5, 0.0, shape.x);
    float density = jet ? 2.6 * length(d) : 0.8 * length(along) / size.w;
    float through = 1.0, t = span.x, last_t = t, last_integral = 0.0;
    vec3 sum = vec3(0.0); // brightness, and that times temperature and times t
    gas last = gas(0.0, 0.0, 0.0);
    for (int i = 0; i < 3 * view.own.y; i++) {
        vec3 p = o + t * d;
        gas here = jet ? jet_gas(p) : flame_gas(p);
        float scale = jet ? jet_radius(size, p.z) : 1.0;
        here.fuel += abs(here.fuel - last.fuel) < 1e-3 ? 2e-3 : 0.0; // keeps the quotient exact
        float integral = sheet_integral(here.fuel, thickness, body);
        if (i > 0 && integral + last_integral > 0.0) {
            float glow = (integral - last_integral) / (here.fuel - last.fuel);
            // The glow lies nearest the end whose fuel is nearest the sheet's middle.
            float share = clamp((0.5 * thickness - last.fuel) / (here.fuel - last.fuel), 0.0, 1.0);
            share = mix(0.5, share, 0.8);
            float at = mix(last_t, t, share), temperature = mix(last.temperature, here.temperature, share);
            float optical = glow * (t - last_t) * density / scale * mix(last.soot, here.soot, share) * unhidden(depths, at, soft);
            float taken = through * optical / (1.0 + 0.5 * optical + 0.5 * optical * optical / (1.0 + optical));
            float squared = temperature * temperature;
            sum += taken * squared * squared * vec3(1.0, temperature, at);
            through -= taken;
        }
        if (t >= span.y || through < 0.02)
            break;
        last = here;
        last_t = t;
        last_integral = integral;
        // A flame's samples lie in planes that face the eye, so they move smoothly between pixels.
        t = min(jet ? t + stride * scale * (1.0 + max(-here.fuel, 0.0)) : (floor(t / stride + 1.001)) * stride, span.y);
    }
    if (sum.x < 1e-5)
        discard;

    // A flame hides little, but by day it must, or the scene behind would bleach it.
    float opacity = 1.0 - through, day = elem_frame.light.color.w;
    float alpha = tint.a * mix(opacity, opacity / (opacity + 0.1 * through), day);
    vec3 transmittance, scattered;
    elem_veil(start + along * (sum.z / sum.x), transmittance, scattered);
    // Thin flame loses more of its heat, so it is deeper in colour too.
    float bright = sum.x * (jet ? 1.5 : 4.2), hue = sum.y / sum.x * (0.68 + 0.62 * bright / (bright + 1.0));
    vec3 radiance = glow_at(tint.rgb, hue) * (tint.a * bright);
    color = vec4(radiance * transmittance + scattered * alpha, alpha);
}
