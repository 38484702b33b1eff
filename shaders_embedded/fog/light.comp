#version 450
// Fills each slice with its fog, lit by the main light and the sky.
#include "common/environment.glsl"
#include "common/shadow.glsl"
#include "fog/volumes.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 1) uniform sampler3D density_map;

const float WIDEST_SHAFT = 500.0; // metres: a low light leaves a shaft through its side

// The exact mean between two heights, since a far step may cross the whole layer.
float haze_between(float y0, float y1) {
    vec2 h = (vec2(min(y0, y1), max(y0, y1)) - fog.haze.z) * fog.haze.y;
    if (h.y - h.x < 0.01)
        return haze_at(0.5 * (y0 + y1));
    vec2 integral = min(h, 0.0) - exp(-max(h, 0.0));
    return fog.haze.x * max(integral.y - integral.x, 0.0) / (h.y - h.x);
}

float share_under_clouds(float y0, float y1) {
    return clamp((fog.shafts.z - min(y0, y1)) / max(abs(y1 - y0), 1e-3), 0.0, 1.0);
}

// The density volume over what it would hold with its noise at the mean. As a factor on the law it
// keeps a layer that is thinner than its texels, and goes on outside as 1.
float patchiness_at(vec3 p, float shafts) {
    vec3 out_to = abs(p - fog.fade_center.xyz) * fog.fade_scale.xyz;
    float edge = max(out_to.x, max(out_to.y, out_to.z));
    if (edge >= 1.0 || fog.haze.w == 0.0)
        return 1.0;
    float row = (p.y - fog.box_low.y) / fog.texel.y - 0.5, below = p.y - fract(row) * fog.texel.y;
    float haze = mix(haze_at(below), haze_at(below + fog.texel.y), fract(row)) * haze_patch(0.5);
    float stored = textureLod(density_map, (p - fog.box_low.xyz) * fog.box_scale.xyz, 0.0).r;
    return mix(clamp((stored + 1e-12) / (haze + shafts + 1e-12), 0.4, 1.6), 1.0,
               smoothstep(1.0 - ELEM_GPU_FOG_BORDER, 1.0, edge));
}

float wisps_at(vec3 p, float t) {
    float sizes = t * fog.wisps.y;
    if (fog.wisps.x == 0.0 || sizes >= ELEM_GPU_FOG_WISP_FAR)
        return 1.0;
    p.y *= ELEM_GPU_FOG_WISP_SQUASH;
    float torn = 4.0 * noise_at(fog.wisp_noise[0], p) * noise_at(fog.wisp_noise[1], p);
    return mix(1.0, torn, fog.wisps.x * (1.0 - smoothstep(ELEM_GPU_FOG_WISP_NEAR,
                                                          ELEM_GPU_FOG_WISP_FAR, sizes)));
}

// The lookups spread over the column's width too, or the edges of shafts would show the grid. Their
// pattern (Roberts' R2 sequence) is the same in every column, so it adds no noise.
float shadow_along(column c, float t0, float t1, int step_index) {
    if (elem_frame.shadow.info.x == 0.0 || t0 > elem_frame.shadow.info.z)
        return 1.0;
    vec2 width = 3.0 / vec2(imageSize(grid).xy);
    float sum = 0.0, taps = float(fog.work.y);
    for (float i = 0.5; i < taps; i++) {
        float t = mix(t0, t1, i / taps);
        vec2 aside = fract((float(step_index) * taps + i) * vec2(0.7548777, 0.5698403)) - 0.5;
        aside *= width * mix(t * c.slope, 1.0, elem_frame.camera.forward.w);
        sum += elem_air_shadow(c.origin + t * c.direction + aside.x * elem_frame.camera.ray_x.xyz +
                               aside.y * elem_frame.camera.ray_y.xyz);
    }
    return sum / taps;
}

// The sky's light as one scattering shows it, going over to the even glow of a layer so thick that
// the ground is out of its sight.
vec3 sky_light(vec3 direction) {
    vec3 once = mix(elem_hemisphere(0.0), elem_sky_ambient(direction), 1.5 * fog.albedo.w);
    return mix(max(once, 0.0), elem_frame.light.up.rgb, opacity(2.0 * fog.shade.z));
}

// What fog at p scatters to the eye. `bank` is the optical depth of volumes toward the main light.
// What the fog takes from the beam comes back as diffuse light, on which shadows are half as deep.
vec3 source_at(vec3 p, float haze, float shafts, float bank, float shadow, float beam, vec3 sky) {
    float under = max(fog.shafts.z - p.y, 0.0), of_haze = haze / fog.haze.y;
    float above = fog.shade.x * (of_haze + shafts * under + bank);
    float toward_light = fog.shade.x * (of_haze * fog.shade.y + bank +
                                        shafts * min(under * fog.shade.y, WIDEST_SHAFT));
    float held = opacity(fog.shade.z * fog.shade.y + 2.0 * fog.shade.x * bank);
    float spilt = 0.8 * held * max(elem_frame.light.direction.y, 0.0) * (0.5 + 0.5 * shadow);
    float diffuse = 0.5 + 0.5 / (1.0 + above);
    return elem_frame.light.color.rgb * elem_canopy_shadow(p) *
               (beam * shadow * exp(-toward_light) + spilt * diffuse) +
           sky * diffuse;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID) * ivec3(1, 1, ELEM_GPU_FOG_RUN);
    if (any(greaterThanEqual(texel.xy, imageSize(grid).xy)))
        return;
    column c = column_at(texel.xy);
    vec4 starts = vec4(0.0), ends = vec4(0.0);
    for (int i = 0; i <= ELEM_GPU_FOG_RUN; i++) {
        starts = ends;
        ends = vec4(ends.yzw, node_at(c, texel.z + i));
    }
    local_fog local = local_fog_of(c, starts, ends);
    float beam = phase(dot(c.direction, elem_frame.light.direction.xyz), fog.albedo.w);
    vec3 sky = sky_light(c.direction);

    for (int i = 0; i < ELEM_GPU_FOG_RUN; i++) {
        float meters = ends[i] - starts[i], stride = meters / float(fog.work.x), depth = 0.0;
        vec3 light = vec3(0.0);
        for (int j = 0; j < fog.work.x && meters > 0.0; j++) {
            float t = starts[i] + float(j) * stride;
            float y0 = c.origin.y + t * c.direction.y, y1 = y0 + stride * c.direction.y;
            vec3 p = c.origin + (t + 0.5 * stride) * c.direction;
            float haze = haze_between(y0, y1) * haze_patch(0.5);
            float shafts = shafts_at(p) * share_under_clouds(y0, y1);
            float open = max(1.0 - local.clear[i] / meters, 0.0) * patchiness_at(p, shafts);
            float wisps = wisps_at(p, t + 0.5 * stride), added = local.depth[i] / meters;
            float extinction = (haze * open + added) * wisps + shafts * open;
            float bank = local.shaded[i] / (local.depth[i] + (haze + shafts) * open * meters + 1e-12);
            float shadow = shadow_along(c, t, t + stride, (texel.z + i) * fog.work.x + j);
            light += exp(-depth) * opacity(extinction * stride) *
                     max(1.0 - local.shelter[i] / meters, 0.0) *
                     source_at(p, haze, shafts, bank, shadow, beam, sky);
            depth += extinction * stride;
        }
        imageStore(grid, texel + ivec3(0, 0, i + 1),
                   vec4(min(light * fog.albedo.rgb, BRIGHTEST), min(depth, OPAQUE) * DEPTH_SCALE));
    }
}
