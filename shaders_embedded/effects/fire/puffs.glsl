#pragma once
#include "effects/fire/lit.glsl"
#include "effects/fire/scene.glsl"

// Wisps and billows, each within the unit sphere of its own space. The numbers here were chosen by
// eye.

layout(binding = 1) uniform sampler3D billow_map;

// A wisp is a sheet of noise that faces the ray, which passes it at q. The noise is fixed to the
// wisp, so it does not turn with the camera.
vec4 see_wisp(vec3 q, float showing) {
    float rim = 1.0 - dot(q, q), wispiness = puff_softness;
    // One lookup bends the next into curls.
    vec3 grain = body.grain + q * vec3(0.16, 0.11, 0.16) * puff_fineness;
    vec4 large = noise_at(grain);
    vec4 small = noise_at(mix(2.4, 1.3, wispiness) * grain + 0.05 * large.xyz);
    float wisp = mix(0.45, 1.0 / (1.0 + 7.0 * small.x * small.x), wispiness);
    float density = rim * rim * (1.8 - 0.8 * rim) *
                    max(0.3 + 0.3 * large.w + 0.12 * small.z + wisp * (0.8 + 0.45 * small.y), 0.0);
    float optical = body.opacity * density * showing;
    vec3 light = lit.ambient + lit.main.rgb * (1.0 + 0.5 * dot(q, lit.to_main.xyz)) +
                 lit.lamps.rgb * (1.0 + 0.9 * dot(q, lit.to_lamps.xyz));
    return vec4(light + lit.scattered.rgb, 1.0) * (optical / (1.0 + optical));
}

// Tiles of the largest bumps a radius.
float bump_scale() {
    return 0.62 * (1.0 + puff_fineness);
}

// The gradient and the height of the bumps on a billow, at a scale.
vec4 bumps_at(vec3 p, float scale) {
    return textureLod(billow_map, body.grain + p * (scale * bump_scale()), 0.0);
}

// The integral from 0 of a density that ramps from 0 to 1 over `soft`.
float ramp_integral(float field, float soft) {
    float on_ramp = clamp(field, 0.0, soft);
    return 0.5 * on_ramp * on_ramp / soft + max(field - soft, 0.0);
}

// The optical depth along a span, and the mean t of what shows. As for flames, the field is taken
// as linear between samples.
vec2 march_billow(vec3 o, vec3 d, vec2 span, float radius) {
    float step = (span.y - span.x) / float(pass.billow_steps), soft = puff_softness;
    float thickness = body.opacity * step * length(d);
    vec3 grain = body.grain;
    float scale = bump_scale(), optical = 0.0, passed = 1.0, moment = 0.0, last = 0.0;
    for (int i = 0; i <= pass.billow_steps && passed > 0.01; i++) {
        float t = span.x + float(i) * step;
        vec3 p = o + t * d;
        float field = radius - length(p) + 0.3 * textureLod(billow_map, grain + scale * p, 0.0).w;
        if (i > 0 && max(field, last) > 0.0) {
            float rise = abs(field - last) < 1e-3 ? 1e-3 : field - last;
            float here = thickness * (ramp_integral(last + rise, soft) - ramp_integral(last, soft)) / rise;
            // It shows from where the ray enters it, for about a free path.
            float entry = last < 0.0 ? -last / rise : 0.0, taken = passed * (1.0 - exp(-here));
            moment += taken * (t - step * (1.0 - entry) * (1.0 - 1.0 / (2.0 + 0.5 * here)));
            passed -= taken;
            optical += here;
        }
        last = field;
    }
    return vec2(optical, moment / max(1.0 - passed, 1e-9));
}

// A billow's skin: 1 gives the fire's own colour. Soot forms first on the tops of its bumps and at
// its rim, and the fire inside shows longest in the creases.
float billow_temperature(float height, float rim) {
    float heat = body.heat, temperature = 1.2 * heat - 0.42 * rim - height * mix(0.7, 0.33, min(heat, 1.0));
    return max(temperature, 0.0) * min(5.0 * heat, 1.0);
}

// The large bumps give its shape. The small ones are looked up once for the outline, and once where
// the ray stopped.
vec4 see_billow(vec3 o, vec3 d, vec2 span, vec3 q, out float t) {
    float pixels = body.radius / (float(pass.scale) * pixel_at(elem_view_depth(body.origin)));
    float detail = smoothstep(6.0, 24.0, pixels), inside = smoothstep(0.0, 0.15, 1.0 - dot(q, q));
    float outline = detail * dot(q, q) * bumps_at(q.zxy, 2.7).w * (0.11 + 0.2 * puff_softness);
    vec2 marched = march_billow(o, d, span, 0.72 + 0.15 * puff_softness + outline);
    t = marched.y;
    if (marched.x < 1e-3)
        return vec4(0.0);
    vec3 p = o + t * d;
    vec4 swirl = noise_at(body.grain.yzx + 0.5 * p), large = bumps_at(p + 0.025 * swirl.xyz, 1.0);
    vec4 small = detail * bumps_at(p.yzx + 0.018 * swirl.zxy, 3.1);
    float optical = min(marched.x, 4.6) * exp((0.7 * small.w + 0.3 * swirl.w) * exp(-0.4 * marched.x));
    float alpha = min(1.01 * (1.0 - exp(-optical * inside)), 1.0);

    // Light gets into thin smoke, which therefore shows less relief.
    float relief = 1.0 - exp(-0.09 * body.opacity / (0.15 + puff_softness));
    float height = large.w + 0.45 * small.w;
    vec3 outward = p * inversesqrt(dot(p, p) + 1e-6);
    vec3 n = normalize(outward - 0.9 * large.xyz - 0.4 * small.zxy + 1e-6);
    float open = mix(1.0, clamp(0.62 + 0.8 * height, 0.2, 1.1), relief);
    float facing = clamp(0.22 + dot(0.6 * n + 0.3 * outward, lit.to_main.xyz), 0.0, 1.0);
    vec3 light = lit.ambient * open + lit.main.rgb * mix(1.0, 0.15 + 2.1 * facing * open, relief) +
                 lit.lamps.rgb * max(0.8 + 1.6 * relief * dot(n, lit.to_lamps.xyz), 0.0);
    if (body.heat > 0.0) {
        float patches = noise_at(body.grain.zxy + 0.16 * p).x;
        float rim = 0.5 + 0.5 * dot(n, normalize(d)) + 0.5 * exp(-0.7 * marched.x);
        float temperature = billow_temperature(0.8 * height - 0.1 * swirl.w + 0.24 * patches, rim);
        float bright = smoothstep(0.08, 0.6, temperature) * temperature * (0.5 + temperature * temperature);
        // Soot that glows is black, or its grey would wash out the red.
        light = light / (1.0 + 12.0 * temperature * temperature + 1.5 * body.heat) +
                lit.passed.rgb * glow_at(body.color, 0.5 + 0.72 * temperature) * (bright * pass.emission);
    }
    return vec4(light + lit.scattered.rgb, 1.0) * alpha;
}

// Narrows a span to a puff's sphere. Returns where the ray passes its middle, and the whole chord.
vec4 cross_puff(vec3 o, vec3 d, inout vec2 span, out float t) {
    float per_t = dot(d, d);
    t = -dot(o, d) / per_t;
    vec3 q = o + t * d;
    float half_chord = sqrt(max(1.0 - dot(q, q), 0.0) / per_t);
    span = vec2(max(span.x, t - half_chord), min(span.y, t + half_chord));
    return vec4(q, 2.0 * half_chord);
}
