#version 450
#include "world/lamps.glsl"
#include "effects/glare/pass.glsl"
#include "frame/depth.glsl"
#include "frame/picture.glsl"

// Shifts what is seen through the hot air over each lamp that has warmth.
layout(local_size_x = ELEM_GPU_SHIMMER_TILE, local_size_y = ELEM_GPU_SHIMMER_TILE) in;
shared uint in_tile[ELEM_GPU_LAMPS / 32]; // a bit for each lamp

// An upright ellipsoid, sheared by the wind.
struct plume {
    vec3 center, radii;
    vec2 lean;
    float eddy; // metres across one
};

plume plume_of(int index) {
    float warmth = elem_lamp_item(index).warmth;
    float wide = clamp(sqrt(elem_lamp_item(index).radius_squared), 0.3 * warmth, warmth);
    float tall = min(0.75 * warmth, 3.0);
    vec2 wind = elem_frame.weather.wind.xz, lean = wind / (length(wind) + 4.0);
    return plume(elem_lamp_item(index).position + 0.6 * tall * vec3(lean.x, 1.0, lean.y),
                 vec3(wide, tall, wide), lean, 0.16 * sqrt(warmth));
}

// To where the plume is a unit ball.
vec3 in_plume(plume air, vec3 v) {
    return vec3(v.xz - air.lean * v.y, v.y).xzy / air.radii;
}

// A pixel's height in metres at a view depth.
float pixel_at(float depth) {
    return length(elem_frame.camera.ray_y) * abs(elem_frame.target.ndc_per_pixel.y) *
           mix(max(depth, 0.3), 1.0, elem_frame.camera.orthographic);
}

bool touches_tile(int index) {
    if (index >= elem_frame_lamps.count || elem_lamp_item(index).warmth < 1e-3)
        return false;
    plume air = plume_of(index);
    vec3 origin, ray;
    vec2 middle = vec2(glare.area.xy) + (vec2(gl_WorkGroupID.xy) + 0.5) * vec2(gl_WorkGroupSize.xy);
    elem_ray(elem_pixel_to_ndc(middle), origin, ray);
    float reach = 1.7 * max(air.radii.x, air.radii.y), depth = elem_view_depth(air.center);
    float slack = 2.0 * float(ELEM_GPU_SHIMMER_TILE) * pixel_at(depth + reach);
    return length(cross(air.center - origin, normalize(ray))) < reach + slack;
}

// About -1..1 each way. Waves that rise at some five eddies a second, bent by slower ones.
vec2 eddies(vec3 at) {
    const mat3 WAYS = mat3(2.9, 3.1, -2.3, -3.7, 2.3, -1.3, 1.1, 4.3, 3.9);
    vec3 slow = sin(at * WAYS - glare.phase * vec3(31.0, 23.0, 43.0));
    vec3 quick = sin(at.zyx * WAYS * vec3(1.9, 2.6, 1.5) + 2.0 * slow.yzx -
                     glare.phase * vec3(73.0, 83.0, 97.0));
    return 0.5 * vec2(quick.x + quick.z * slow.x, quick.y + quick.z * slow.z);
}

// In pixels. `nearest` falls to the view depth at which a plume that counts begins.
vec2 shift_by(plume air, vec3 origin, vec3 ray, float scene, inout float nearest) {
    vec3 o = in_plume(air, origin - air.center), d = in_plume(air, ray);
    float t = -dot(o, d) / dot(d, d), inside = 1.0 - dot(o + t * d, o + t * d);
    if (inside <= 0.0)
        return vec2(0.0);
    float half_chord = sqrt(inside / dot(d, d));
    vec2 span = vec2(elem_frame.camera.orthographic != 0.0 ? -1e30 : 0.0, scene);
    vec2 ends = smoothstep(-1.0, 1.0, (span - t) / half_chord);
    float pixels = air.eddy / pixel_at(t); // across an eddy; those too small to see do nothing
    float size = inside * inside * (ends.y - ends.x) * smoothstep(2.0, 6.0, pixels) *
                 min(0.09 * pixels, 0.006 * elem_frame.target.size.y);
    nearest = size > 0.0 ? min(nearest, t - half_chord) : nearest;
    return size * eddies((origin + max(t, span.x + 0.3) * ray - air.center) / air.eddy);
}

float view_depth_at(ivec2 pixel) {
    return elem_view_depth(elem_unproject(vec2(pixel) + 0.5, elem_depth_or_far(pixel)));
}

void main() {
    uint lamp = gl_LocalInvocationIndex;
    if (lamp < uint(in_tile.length()))
        in_tile[lamp] = 0u;
    barrier();
    if (touches_tile(int(lamp)))
        atomicOr(in_tile[lamp >> 5u], 1u << (lamp & 31u));
    barrier();
    ivec2 pixel = glare.area.xy + ivec2(gl_GlobalInvocationID.xy);
    uint any_lamp = 0u;
    for (int word = 0; word < elem_frame_lamps.words; word++)
        any_lamp |= in_tile[word];
    if (any_lamp == 0u || any(greaterThanEqual(pixel, glare.area.zw)))
        return;

    vec3 origin, ray;
    elem_ray(elem_pixel_to_ndc(vec2(pixel) + 0.5), origin, ray);
    float scene = view_depth_at(pixel), nearest = 1e30;
    vec2 shift = vec2(0.0);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = in_tile[word]; bits != 0u; bits &= bits - 1u)
            shift += shift_by(plume_of(word * 32 + findLSB(bits)), origin, ray, scene, nearest);
    float most = ELEM_GPU_SHIMMER_MOST * elem_frame.target.size.y;
    shift = clamp(shift, -most, most) * glare.shimmer * sign(elem_frame.target.ndc_per_pixel);
    vec2 from = clamp(vec2(pixel) + shift, vec2(glare.area.xy), vec2(glare.area.zw - 1));
    // What stands before the heat must not smear into it.
    ivec2 beyond = ivec2(mix(floor(from), ceil(from), step(0.0, shift)));
    if (dot(shift, shift) < 1e-4 || view_depth_at(beyond) < nearest)
        return;
    imageStore(picture, pixel, vec4(elem_picture_around(from + 0.5), imageLoad(picture, pixel).a));
}
