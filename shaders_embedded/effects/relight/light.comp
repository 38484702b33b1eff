#version 450
#include "effects/relight/pass.glsl"
#include "frame/output.glsl"
#include "world/surface.glsl"
#include "world/weathering.glsl"

// Lights the host's pixels, as elem_weathered and elem_shade would have. To run 16 wide on Intel's
// Gen9 it may hold about 60 floats. The cascades and the weather each take 40, so little is kept
// across them, and each term of the light has a branch of its own, which ends its values' lives.
layout(binding = 0, rgba16f) uniform image2D picture;
layout(binding = 1, rgba8) readonly uniform image2D occlusion;
// It comes from host_normals.comp, and goes on to mirror.comp.
layout(binding = 2, rgba16f) uniform image2D surfaces;

bool glows(vec3 color) {
    bool found = max(color.r, max(color.g, color.b)) > relight.glow_above;
    for (int i = 0; i < relight.color_count; i++)
        found = found || clamp(color, relight.color_low[i].rgb, relight.color_high[i].rgb) == color;
    return found;
}

bool is_boxed(vec3 p) {
    bool found = false;
    for (int i = 0; i < relight.box_count; i++)
        found = found || clamp(p, relight.boxes[i].low.xyz, relight.boxes[i].high.xyz) == p;
    return found;
}

// Takes the host's own light out of its colour.
vec3 albedo_of(vec3 color, vec3 n) {
    vec3 light = relight.scene_color * max(dot(n, relight.scene_direction), 0.0) +
                 mix(relight.scene_down, relight.scene_up, n.y * 0.5 + 0.5);
    light = max(light, 0.02);
    color =
        relight.scene_on_codes != 0 ? elem_from_srgb(elem_to_srgb(color) / light) : color / light;
    return clamp(color, 0.0, 1.0);
}

// Returns the share of the sky that is open, and gives the smoothed normal.
float surroundings(receiver at, ivec2 pixel, float depth, out vec3 n) {
    n = at.n;
    if (relight.occlusion + relight.smoothing == 0.0)
        return 1.0;
    ivec2 place = pixel - relight.area.xy;
    vec3 plane = at.n * at.moves, bend = vec3(0.0);
    float slack = 2.0 * (at.pixel + at.doubt);
    vec2 sum = vec2(1e-9), past = 0.02 + 0.48 * vec2(place & 1);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), tap = min((place >> 1) + corner, last_texel());
        vec2 share = mix(1.0 - past, past, vec2(corner));
        vec4 value = imageLoad(occlusion, tap);
        vec3 there = value.xyz * 2.0 - 1.0;
        float weight = shares_surface(pixel, depth, at.n, plane, slack, tap, value);
        if (dot(there, at.n) > 0.9)
            bend += (there - at.n) * (share.x * share.y * weight);
        // A surface too small for a texel of its own takes the mean of those around it.
        weight += value.xyz == vec3(0.0) ? 0.0 : 1e-3;
        sum += vec2(value.a, 1.0) * (share.x * share.y * weight);
    }
    bend /= sum.y;
    // A plane keeps its own normal, which is finer than the texels' eight bits.
    if (relight.smoothing > 2.0 * at.pixel)
        n = normalize(n + bend * smoothstep(0.008, 0.02, length(bend)));
    return pow(clamp(sum.x / sum.y, 0.02, 1.0), relight.occlusion);
}

void note_mirror(ivec2 pixel, vec4 mirror) {
    if (relight.mirrors > 0.0)
        imageStore(surfaces, pixel - relight.area.xy, mirror);
}

// `kept` is two halves: the share of the sky that is open, negative unless the surface is level,
// and a pixel's width in metres.
void shade(ivec2 pixel, vec3 p, vec3 n, uint kept) {
    float sunny = 0.0, roughness = relight.roughness;
    if (elem_frame.ground.settled != 0 || dot(n, elem_frame.light.direction) > 0.0)
        sunny = elem_sunny(p, n);
    float width = unpackHalf2x16(kept).y;
    kept = packHalf2x16(vec2(unpackHalf2x16(kept).x, sunny));
    vec3 albedo = albedo_of(imageLoad(picture, pixel).rgb, n);
    if (elem_frame.ground.settled != 0) {
        vec3 v = elem_toward_eye(p);
        float footprint = width / (max(abs(dot(n, v)), 0.05) * -elem_view_depth(v));
        elem_weather_surface(p, 0.3, 0.0, footprint, n, albedo, roughness);
    }
    float open = unpackHalf2x16(kept).x;
    bool mirrors = open > 0.0 && roughness < ELEM_GPU_RELIGHT_GLOSSY;
    note_mirror(pixel, mirrors ? vec4(n.xz, roughness, open) : vec4(0.0));
    vec3 lit = elem_light_on(p, n, albedo, roughness, vec3(0.04), abs(open) * elem_open_sky(p, n), unpackHalf2x16(kept).y);
    imageStore(picture, pixel, vec4(clamp(lit, 0.0, 16384.0), 0.0));
}

// Returns false for a pixel that stays as it was drawn.
bool relight_pixel(ivec2 pixel) {
    float depth = elem_scene_depth(pixel);
    vec4 color = imageLoad(picture, pixel);
    if (relight.stencilled != 0 && color.r < 0.0) {
        imageStore(picture, pixel, vec4(-color.rgb - ELEM_GPU_RELIGHT_MARK, color.a));
        return false;
    }
    if (!is_hosts(pixel, depth) || glows(color.rgb))
        return false;
    vec3 given =
        elem_has_host_normals() ? imageLoad(surfaces, pixel - relight.area.xy).xyz : vec3(0.0);
    receiver at = receiver_at(relight.area, pixel, depth, given, 0.004);
    if (is_boxed(at.p))
        return false;
    vec3 n;
    float open = surroundings(at, pixel, depth, n);
    vec3 p = at.p + at.n * at.doubt; // so that rounding does not sink it into its own shadow
    shade(pixel, p, n, packHalf2x16(vec2(at.n.y > 0.9 ? open : -open, min(at.pixel, 6e4))));
    return true;
}

void main() {
    // The min keeps the compiler from holding the invocation's number beside the pixel.
    ivec2 pixel = min(relight.area.xy + ivec2(gl_GlobalInvocationID.xy), relight.area.zw);
    if (is_within(relight.area, pixel) && !relight_pixel(pixel))
        note_mirror(pixel, vec4(0.0));
}
