#version 450
#include "world/weathering.glsl"
#include "world/surface.glsl"
#include "effects/marks/decals/mirror.glsl"
#include "effects/marks/decals/stamp.glsl"

// Any shape and blend: the target becomes added + target * factor.
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 factor;

vec3 tilted(vec3 n, vec2 tilt) {
    vec3 lean = tilt.x * normalize(box_x.xyz) + tilt.y * normalize(box_y.xyz);
    return normalize(n + lean - n * dot(n, lean));
}

// A matte surface's brightness, as the host is taken to have lit it.
float brightness(vec3 n) {
    vec3 light = elem_hemisphere(n.y) +
                 elem_frame.light.color * max(dot(n, elem_frame.light.direction), 0.0);
    return light.r + light.g + light.b + 1e-9; // there may be no light
}

// The weaker channels die first, so that orange goes through red, as a black body does.
vec3 embers(float heat) {
    vec3 emission = MARK_EMISSION;
    vec3 weakness = 1.0 - emission / max(max(emission.r, emission.g), max(emission.b, 1e-9));
    return emission * pow(vec3(max(heat, 1e-6)), 2.0 + 1.5 * weakness * weakness);
}

#if ELEM_GPU_DECAL_PROGRAM == ELEM_GPU_DECAL_LIT
// Paint, or the reflections of water, over what `through` leaves of the target.
vec3 coat(receiver r, stamp s, vec3 n, bool is_wet, inout vec3 through) {
    vec3 albedo = vec3(0.0), v = elem_toward_eye(r.p);
    vec4 mirrored = vec4(0.0);
    float roughness = MARK_ROUGHNESS, share = s.lit;
    if (is_wet) {
        // Damp ground around standing water has a weaker, rougher sheen.
        roughness = mix(max(roughness, 0.35), roughness, s.core / s.cover);
        share = mix(s.core, s.cover, 0.12);
        // At its true reflectance, water under a smooth sky reads as a shadow. This flatter
        // Fresnel curve takes the place of Schlick's in elem_light_surface.
        float f = 1.0 - clamp(dot(n, v), 0.0, 1.0), f3 = f * f * f;
        float gloss = 0.96 * (1.0 - roughness) * (1.0 - roughness);
        float fresnel = 0.04 + gloss * (0.07 + 0.93 * f3);
        if (pass.mirrors != 0 && roughness < 0.3)
            mirrored = scene_along(r.p, reflect(-v, n));
        mirrored.a *= 1.0 - smoothstep(0.15, 0.3, roughness);
        mirrored.rgb *= mirrored.a * share * fresnel;
        through *= 1.0 - share * fresnel;
        share *= fresnel / (0.04 + gloss * f3 * f * f);
    } else {
        float footprint = length(r.uv_dy / vec2(length(box_x.xyz), length(box_y.xyz)));
        albedo = s.color;
        elem_weather_surface(r.p, 0.2, 0.0, footprint, n, albedo, roughness);
        through = vec3(1.0 - s.cover);
    }
    return mirrored.rgb + share * elem_light_surface(r.p, n, albedo, roughness, 1.0 - mirrored.a);
}
#endif

void main() {
    receiver r;
    if (!find_receiver(r))
        discard;
    int shape = MARK_SHAPE, blend = MARK_BLEND;
    float weight = r.opacity * outline(r, shape == ELEM_GPU_DECAL_ELLIPSE, MARK_SOFTNESS);
    if (!(weight > 0.0))
        discard;
    stamp s = stamp_at(r, shape);
    if (!(s.cover > 0.0))
        discard;

    vec3 n = tilted(r.n, s.tilt * MARK_BUMP), light = vec3(0.0);
    // Relief shows in a stain as well, though it can never make the surface brighter than it was.
    float relief = mix(1.0, min(brightness(n) / brightness(r.n), 4.0), s.cover);
    vec3 through = mix(s.color, vec3(1.0), min((1.0 - s.stain) * relief, 1.0));
    if (blend == ELEM_GPU_DECAL_GLOW)
        light = embers(MARK_HEAT * s.core / s.cover * sqrt(sqrt(s.cover))) * sqrt(s.cover);
#if ELEM_GPU_DECAL_PROGRAM == ELEM_GPU_DECAL_LIT
    if (blend == ELEM_GPU_DECAL_PAINT || blend == ELEM_GPU_DECAL_WET)
        light = coat(r, s, n, blend == ELEM_GPU_DECAL_WET, through);
#endif
    // However many marks pile up, the sum stays under the limit of elem_finish.
    added = vec4(clamp(light * weight, 0.0, 16384.0), 0.0);
    factor = vec4((1.0 - weight * (1.0 - through)) * (1.0 - added.rgb / 16384.0), 1.0);
}
