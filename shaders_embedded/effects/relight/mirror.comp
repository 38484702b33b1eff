#version 450
#include "effects/relight/pass.glsl"
#include "world/surface.glsl"

// Where smooth, level ground mirrors something that is in the picture, shows that in place of the
// sky. A ray that rises never meets such ground, so no pixel is both read and written.
layout(binding = 0, rgba16f) uniform image2D picture;
// The normal's x and z, the roughness, and the share of the sky that is open; 0 for no mirror.
layout(binding = 2, rgba16f) readonly uniform image2D mirrors;

// Window x and y, and a depth that, like the window's, is linear along a line on the screen.
vec3 to_window(vec3 p) {
    vec4 clip = elem_to_clip(p);
    vec2 window =
        (clip.xy / clip.w - elem_frame.target.ndc_at_corner) / elem_frame.target.ndc_per_pixel +
        elem_frame.target.corner;
    float deep = elem_view_depth(p);
    return vec3(window, elem_frame.camera.orthographic != 0.0 ? deep : 1.0 / deep);
}

// Metres by which a point of the ray lies behind the scene.
float behind(vec3 at) {
    float depth = elem_scene_depth(clamp(ivec2(at.xy), relight.area.xy, relight.area.zw - 1));
    float deep = elem_frame.camera.orthographic != 0.0 ? at.z : 1.0 / at.z;
    return elem_is_background(depth) ? -1e9 : deep - elem_view_depth(elem_unproject(at.xy, depth));
}

// Marches over the screen (McGuire and Mara 2014). Returns whether the ray met a surface.
bool march(vec3 p, vec3 ray, out vec2 hit) {
    float deep = elem_view_depth(p), onward = elem_view_depth(ray), reach = 200.0;
    if (elem_frame.camera.orthographic == 0.0 && onward < 0.0)
        reach = min(reach, -0.9 * deep / onward);
    vec3 from = to_window(p), way = to_window(p + ray * reach) - from;
    vec2 room = mix(from.xy - vec2(relight.area.xy), vec2(relight.area.zw) - from.xy,
                    greaterThan(way.xy, vec2(0.0))) /
                (abs(way.xy) + 1e-6);
    way *= min(min(room.x, room.y), 1.0);
    float before = 0.0;
    bool was_behind = false;
    hit = from.xy;
    for (int i = 1; i <= relight.mirror_steps; i++) {
        float t = float(i) / float(relight.mirror_steps);
        t *= 0.25 + 0.75 * t;
        float gap = behind(from + way * t);
        if (gap > 0.0 && !was_behind) {
            vec2 span = vec2(before, t);
            for (int halving = 0; halving < 5; halving++) {
                float middle = 0.5 * (span.x + span.y), there = behind(from + way * middle);
                span = there > 0.0 ? vec2(span.x, middle) : vec2(middle, span.y);
                gap = there > 0.0 ? there : gap;
            }
            hit = from.xy + way.xy * span.y;
            if (gap < 0.8 + 0.08 * abs(deep))
                return true;
        }
        was_behind = gap > 0.0;
        before = t;
    }
    return false;
}

// The picture around a hit, smeared along the ray as rough water does. Alpha is the taps' weight.
vec4 seen_at(vec2 hit, vec2 smear) {
    vec4 sum = vec4(0.0);
    for (int i = -2; i <= 2; i++) {
        ivec2 tap = clamp(ivec2(hit + smear * float(i)), relight.area.xy, relight.area.zw - 1);
        if (imageLoad(mirrors, tap - relight.area.xy).a == 0.0 &&
            !elem_is_background(elem_scene_depth(tap)))
            sum += vec4(imageLoad(picture, tap).rgb, 1.0);
    }
    return sum;
}

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy), pixel = relight.area.xy + place;
    if (!is_within(relight.area, pixel))
        return;
    vec4 mirror = imageLoad(mirrors, place);
    if (mirror.a == 0.0)
        return;
    float depth = elem_scene_depth(pixel), roughness = mirror.z;
    vec3 n = vec3(mirror.x, sqrt(max(1.0 - dot(mirror.xy, mirror.xy), 0.0)), mirror.y);
    vec3 p = elem_unproject(vec2(pixel) + 0.5, depth), v = elem_toward_eye(p), ray = reflect(-v, n);
    mat3 moves = elem_unproject_derivatives(p);
    p.y += length(moves[1]) + 2.0 * abs(moves[2].y) * elem_depth_error(depth);
    vec2 hit;
    if (ray.y <= 0.0 || !march(p, ray, hit))
        return;
    vec4 seen = seen_at(hit, (hit - vec2(pixel)) * (0.5 * roughness * roughness));
    if (seen.a == 0.0)
        return;
    float fresnel = elem_sky_fresnel(n, v, roughness);
    float inside = min(hit.y - float(relight.area.y), float(relight.area.w) - hit.y);
    float trust = clamp(inside / (0.08 * elem_frame.target.size.y), 0.0, 1.0) *
                  min(4.0 * (ELEM_GPU_RELIGHT_GLOSSY - roughness), 1.0) * relight.mirrors;
    vec3 color = imageLoad(picture, pixel).rgb;
    vec3 sky =
        min(fresnel * mirror.a * elem_open_sky(p, n) * elem_sky_reflection_at(p, ray, roughness),
            color);
    imageStore(picture, pixel, vec4(color + trust * (fresnel * seen.rgb / seen.a - sky), 0.0));
}
