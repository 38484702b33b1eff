#version 450
// Fills each slice with its fog, lit by the main light and the sky. The inner loops test at their
// end, because llvmpipe runs the body once more of a loop that tests at its start.
#include "world/indoors.glsl"
#include "world/sky.glsl"
#include "world/land.glsl"
#include "world/shadow.glsl"
#include "effects/fog/volumes.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 1) uniform sampler3D density_map;
layout(binding = 2) uniform sampler3D glow_map; // see glow.comp
// r is local_fog.lying, and gba the slice's albedo less the fog's, with 128 / 255 for 0.
layout(binding = 1, rgba8) uniform restrict writeonly image3D lying_map;

const float WIDEST_SHAFT = 500.0; // metres: a low light leaves a shaft through its side
const float THIN_SLICE = 1.0;     // metres: one step does for it

// The exact mean between two heights, since a far step may cross the whole layer.
float haze_between(float y0, float y1) {
    vec2 h = (vec2(min(y0, y1), max(y0, y1)) - fog.ground) * fog.per_scale_height;
    if (h.y - h.x < 0.01)
        return haze_at(0.5 * (y0 + y1));
    vec2 integral = min(h, 0.0) - exp(-max(h, 0.0));
    return fog.haze * max(integral.y - integral.x, 0.0) / (h.y - h.x);
}

// The mean over a step, with about a lookup for each texel of the weather map that it crosses.
float shafts_between(vec3 from, vec3 to) {
    float under_clouds = (fog.cloud_base - min(from.y, to.y)) / max(abs(to.y - from.y), 1e-3);
    if (fog.shafts == 0.0 || under_clouds <= 0.0)
        return 0.0;
    if (under_clouds < 1.0 && from.y < to.y)
        to = mix(from, to, under_clouds);
    else if (under_clouds < 1.0)
        from = mix(to, from, under_clouds);
    vec2 texels = (shaft_source(to) - shaft_source(from)) * elem_frame.weather.map_per_meter *
                  vec2(textureSize(elem_weather_map, 0));
    float sum = 0.0, taps = clamp(ceil(1.5 * length(texels)), 1.0, 4.0 * float(fog.shadow_taps));
    float i = 0.5;
    do
        sum += shafts_at(mix(from, to, i / taps));
    while (++i < taps);
    return sum / taps * min(under_clouds, 1.0);
}

// The density volume over what it would hold with its noise at the mean. As a factor on the law it
// keeps a layer that is thinner than its texels, and goes on outside as 1.
float patchiness_at(vec3 p, float shafts) {
    vec3 out_to = abs(p - fog.fade_center) * fog.fade_scale;
    float edge = max(out_to.x, max(out_to.y, out_to.z));
    if (edge >= 1.0 || fog.patchiness == 0.0)
        return 1.0;
    float row = (p.y - fog.box_low.y) / fog.texel.y - 0.5, below = p.y - fract(row) * fog.texel.y;
    float haze = mix(haze_at(below), haze_at(below + fog.texel.y), fract(row)) * haze_patch(0.5);
    float stored = textureLod(density_map, (p - fog.box_low) * fog.box_scale, 0.0).r;
    return mix(clamp((stored + 1e-12) / (haze + shafts + 1e-12), 0.4, 1.6), 1.0,
               smoothstep(1.0 - ELEM_GPU_FOG_BORDER, 1.0, edge));
}

// What full wisps add to the density, as a share of it.
float tear_at(vec3 p, float t) {
    float sizes = t * fog.per_wisp_size;
    if (sizes >= ELEM_GPU_FOG_WISP_FAR)
        return 0.0;
    p.y *= ELEM_GPU_FOG_WISP_SQUASH;
    float torn = 4.0 * noise_at(fog.fine_noise, p) * noise_at(fog.broad_noise, p);
    return (torn - 1.0) * (1.0 - smoothstep(ELEM_GPU_FOG_WISP_NEAR, ELEM_GPU_FOG_WISP_FAR, sizes));
}

// The lookups spread over the column's width too, or the edges of shafts would show the grid. Their
// pattern (Roberts' R2 sequence) is the same in every column, so it adds no noise.
float shadow_along(column c, float t0, float t1, int step_index) {
    if (elem_frame.shadow.cascade_count == 0 || t0 > elem_frame.shadow.reach)
        return 1.0;
    vec2 width = 3.0 / vec2(imageSize(grid).xy);
    float sum = 0.0, taps = float(fog.shadow_taps), i = 0.5;
    do {
        float t = mix(t0, t1, i / taps);
        vec2 aside = fract((float(step_index) * taps + i) * vec2(0.7548777, 0.5698403)) - 0.5;
        aside *= width * mix(t * c.slope, 1.0, elem_frame.camera.orthographic);
        sum += elem_air_shadow(c.origin + t * c.direction + aside.x * elem_frame.camera.ray_x +
                               aside.y * elem_frame.camera.ray_y);
    } while (++i < taps);
    return sum / taps;
}

// What the air in front of far fog turns it into, so that it meets the sky with no line. The clouds
// there are blurred, or each would be drawn down through the fog as a stripe.
vec3 sky_at_horizon(vec3 direction) {
    if (fog.airiness == 0.0)
        return vec3(0.0);
    direction = normalize(vec3(direction.x, max(direction.y, 0.01), direction.z));
    vec3 sky = elem_clear_sky(direction, 0.0);
    if (elem_frame.clouds.has_around == 0)
        return mix(sky, elem_eye_hemisphere(direction.y), elem_frame.eye_light.flatness);
    vec2 uv = direction.xz / (2.0 + 2.0 * direction.y) + 0.5; // as in elem_clouds_around
    vec4 clouds = textureLod(elem_clouds_around_map, uv, 0.85 * elem_frame.clouds.roughest_level);
    return sky * clouds.a + clouds.rgb;
}

// The diffuse light that the layer scatters along a ray, under an optical depth. a: the share of it
// that came from the main light.
vec4 glow_at(vec3 direction, float above) {
    const vec3 size = vec3(ELEM_GPU_FOG_GLOW_SECTORS, ELEM_GPU_FOG_GLOW_RINGS, ELEM_GPU_FOG_GLOW_LEVELS);
    vec2 sun = elem_frame.open_light.direction.xz;
    float toward = dot(direction.xz, sun) * inversesqrt(dot(direction.xz, direction.xz) * dot(sun, sun) + 1e-12);
    above = min(above * fog.glow_share, fog.layer_depth);
    float level = log2((ELEM_GPU_FOG_GLOW_KNEE + above) / (ELEM_GPU_FOG_GLOW_KNEE + fog.layer_depth - above));
    vec3 at = vec3(0.5 * toward, 0.5 * direction.y, level * fog.glow_per_octave);
    vec4 glow = textureLod(glow_map, at * (size - 1.0) / size + 0.5, 0.0);
    return vec4(exp2(glow.rgb), glow.a);
}

// The shadows of clouds and land. Fog under the ground, which only hides where the host's world
// ends, takes those at which the ray went in: its long steps would draw them out into stripes.
float sunlit_at(column c, float t) {
    float to_ground = (fog.ground - c.origin.y) / min(c.direction.y, -1e-9);
    vec3 p = c.origin + (to_ground > 0.0 ? min(t, to_ground) : t) * c.direction;
    return elem_cloud_shadow(p) * elem_land_shadow(p);
}

// What is the same all along a column, as half floats to spare registers: what far fog fades to, and
// how far the sky ahead departs from its mean.
uvec3 outlook_of(column c) {
    vec3 horizon = min(sky_at_horizon(c.direction), BRIGHTEST);
    vec3 sided = clamp(elem_ambient_detail(c.direction), -BRIGHTEST, BRIGHTEST) *
                 (1.5 * fog.anisotropy * (1.0 - elem_frame.open_light.flatness));
    return uvec3(packHalf2x16(horizon.rg), packHalf2x16(sided.rg), packHalf2x16(vec2(horizon.b, sided.b)));
}

// What white fog at a height scatters to the eye. `bank` is the optical depth of volumes toward the main
// light; what they and showers take from the beam comes back as diffuse light. `lit` is the share
// that shadows and roofs leave of the beam, of the main light's diffuse light, and of the sky's.
vec3 source_at(float y, vec3 direction, float haze, float shafts, float bank, vec3 lit, float gloom, uvec3 outlook) {
    float under = max(fog.cloud_base - y, 0.0);
    float above = haze * fog.haze_depth + shafts * under * fog.shaft_depth;
    shafts = elem_has_weather_map() ? shafts : 0.0;
    float toward_light = fog.shading * (bank + shafts * min(under * fog.light_path, WIDEST_SHAFT));
    lit.yz *= 0.75 + 0.25 / (1.0 + fog.shading * (bank + shafts * under));
    float beam = exp(-above * fog.beam_path);
    vec4 glow = glow_at(direction, above);
    vec3 sided = vec3(unpackHalf2x16(outlook.y), unpackHalf2x16(outlook.z).y);
    vec3 sky = max(glow.rgb * (1.0 - glow.a) + sided * exp(-2.0 * above), 0.0);
    sky = mix(sky, 0.15 * (sky + sky.ggg), gloom);
    float spilt = 0.55 * max(elem_frame.open_light.direction.y, 0.0) * beam * opacity(2.0 * toward_light);
    beam *= phase(dot(direction, elem_frame.open_light.direction), fog.anisotropy) * exp(-toward_light);
    return fog.beam * (beam * lit.x + spilt * lit.y) + glow.rgb * (glow.a * lit.y) + sky * lit.z;
}

// A far sea of fog rises a degree or so into the sky, whose last strip is darker than it.
float skirt_depth(column c) {
    float rise = 1.0 - smoothstep(0.0, 0.025 - 1.5 * elem_frame.fog.horizon, c.direction.y);
    return fog.airiness > 0.0 ? 3.0 * rise * rise * opacity(8.0 * fog.haze / fog.per_scale_height) : 0.0;
}

// What the volumes do to one slice, as means over its length.
struct local_means {
    float extinction;
    uint shade; // half floats: the optical depth toward the light, and the share of local_fog.lying
    uint left;  // the shares that they leave of haze and shafts, and of the light
    uint look;
};

local_means local_means_of(local_fog sums, int i, float meters) {
    float per_meter = 1.0 / max(meters, 1e-9), per_depth = 1.0 / (sums.depth[i] + 1e-12);
    return local_means(sums.depth[i] * per_meter,
                       packHalf2x16(min(vec2(sums.shaded[i], sums.lying[i]) * per_depth, 1e4)),
                       packUnorm2x16(1.0 - vec2(sums.clear[i], sums.shelter[i]) * per_meter),
                       sums.look[i]);
}

// The source and the extinction over one step. `own` is the volumes' share of that extinction.
vec4 step_of(column c, uvec3 outlook, float t, float stride, int index, local_means local, out float own) {
    vec3 p = c.origin + (t + 0.5 * stride) * c.direction;
    // Under a roof there is no rain, and just enough haze for a sunbeam or a torch to show in.
    // Under the ground is under a roof too, so the lookup stays back from it and above it.
    float lift = 1.5 * fog.column_width * mix(t, 1.0, elem_frame.camera.orthographic);
    vec3 back = c.origin + max(t - stride * float(fog.steps - 1), 0.0) * c.direction;
    float unroofed = elem_unroofed(back + vec3(0.0, lift, 0.0), vec3(0.0));
    float shadow = shadow_along(c, t, t + stride, index);
    vec3 from = c.origin + t * c.direction, to = from + stride * c.direction;
    float shafts = shafts_between(from, to) * elem_open_to_wind(unroofed);
    float haze = haze_between(from.y, to.y) * haze_patch(0.5);
    float open = unpackUnorm2x16(local.left).x * patchiness_at(p, shafts) * mix(0.3, 1.0, unroofed);
    float wisps = fog.wisps + unpackSnorm4x8(local.look).w;
    float tear = wisps > 0.0 ? tear_at(p, t + 0.5 * stride) : 0.0;
    own = local.extinction * max(1.0 + tear * wisps, 0.0);
    float extinction = (haze * (1.0 + tear * fog.wisps) + shafts) * open + own;
    own /= extinction + 1e-20;
    float bank = unpackHalf2x16(local.shade).x * local.extinction /
                 (local.extinction + (haze + shafts) * open + 1e-12);
    // A shower hangs under its own dark cloud, which the shared light knows of only in a full deck.
    float gloom = elem_has_weather_map()
                      ? (1.0 - elem_frame.open_light.flatness) * shafts * open / (extinction + 1e-12)
                      : 0.0;
    // On diffuse light, a shadow map's shadows are half as deep.
    vec3 lit = vec3(vec2(shadow, (0.5 + 0.5 * shadow) * unroofed) * sunlit_at(c, t + 0.5 * stride), unroofed);
    vec3 source = source_at(p.y, c.direction, haze, shafts, bank, lit, gloom, outlook) *
                  max(fog.albedo + own * unpackSnorm4x8(local.look).rgb, 0.0);
    vec3 horizon = vec3(unpackHalf2x16(outlook.x), unpackHalf2x16(outlook.z).x) * unroofed;
    float air = t * fog.airiness * fog.air_share / (1.0 + 8.0 * abs(c.direction.y)); // less if steep
    source = mix(horizon, source, exp(-air * (1.0 - 0.7 * gloom)));
    return vec4(source * unpackUnorm2x16(local.left).y, extinction);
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
    local_fog sums = local_fog_of(c, starts, ends);
    local_means local = local_means_of(sums, 0, ends.x - starts.x),
                second = local_means_of(sums, 1, ends.y - starts.y),
                third = local_means_of(sums, 2, ends.z - starts.z),
                fourth = local_means_of(sums, 3, ends.w - starts.w);
    uvec3 outlook = outlook_of(c);
    float start = starts.x;
    do {
        float meters = max(ends.x - start, 0.0);
        int steps = meters < THIN_SLICE ? 1 : fog.steps;
        float stride = meters / float(steps);
        vec4 source = vec4(0.0); // w: the sum of its weights
        float depth = 0.0, own = 0.0;
        int j = 0;
        do {
            vec4 part = step_of(c, outlook, start + float(j) * stride, stride, texel.z * steps + j, local, own);
            source += vec4(part.rgb, 1.0) * (exp(-depth) * opacity(part.a * stride) + 1e-12);
            depth += part.a * stride;
        } while (++j < steps);
        if (++texel.z + 1 == imageSize(grid).z)
            depth += skirt_depth(c);
        store_slice(texel, vec4(source.rgb / source.w, depth));
        imageStore(lying_map, texel,
                   vec4(unpackHalf2x16(local.shade).y,
                        (128.0 + 127.0 * own * unpackSnorm4x8(local.look).rgb) / 255.0));
        start = ends.x;
        ends = ends.yzww;
        local = second;
        second = third;
        third = fourth;
    } while (texel.z % ELEM_GPU_FOG_RUN != 0 && texel.z + 1 < imageSize(grid).z);
}
