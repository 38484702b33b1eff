#version 450
#include "frame/depth.glsl"
#include "effects/clouds/block.glsl"

// The least and the greatest distance of the scene among the pixels nearest to each ray.
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 0) writeonly buffer bound_block {
    vec2 bounds[];
};

const float ENDLESS = 1e9;

vec2 window_of_ray(vec2 ray) {
    return (ndc_of_ray(ray) - elem_frame.target.ndc_at_corner) / elem_frame.target.ndc_per_pixel +
           elem_frame.target.corner;
}

// The depth is that of a pixel's nearest surface, so nothing is known of its other samples.
bool has_one_surface(ivec2 pixel) {
    return elem_frame.target.samples == 0.0 ||
           bitCount(texelFetch(elem_samples_map, pixel, 0).r) >= int(elem_frame.target.samples);
}

void main() {
    vec2 ray = vec2(gl_GlobalInvocationID.xy), a = window_of_ray(ray), b = window_of_ray(ray + 1.0);
    ivec2 first = clamp(ivec2(floor(min(a, b) + 0.49)), clouds.area.xy, clouds.area.zw - 1);
    ivec2 last = clamp(ivec2(floor(max(a, b) - 0.49)), clouds.area.xy, clouds.area.zw - 1);
    vec2 range = vec2(ENDLESS, 0.0);
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++) {
            float depth = elem_scene_depth(ivec2(x, y));
            vec3 p = elem_unproject(vec2(x, y) + 0.5, depth);
            float t = mix(length(p), elem_view_depth(p), elem_frame.camera.orthographic);
            t = elem_is_background(depth) ? ENDLESS : t;
            range = vec2(min(range.x, t), max(range.y, has_one_surface(ivec2(x, y)) ? t : ENDLESS));
        }
    if (all(lessThan(ray, clouds.texels)))
        bounds[int(ray.y) * int(clouds.texels.x) + int(ray.x)] = range;
}
