#version 450
#include "world/air.glsl"
#include "world/sky.glsl"
#include "effects/clouds/march.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2D picture;
layout(std430, binding = 0) readonly buffer bound_block {
    vec2 bounds[]; // see bounds.comp
};

// With no elem_air: haze that thins with height, and has the colour of the sky.
void plain_haze(vec3 p, vec3 direction, out vec3 passed, out vec3 added) {
    vec2 heights = max(vec2(clouds.eye_height, height_at(p)), 0.0) / 4000.0;
    float apart = abs(heights.x - heights.y) + 1e-2;
    float density = exp(-min(heights.x, heights.y)) * (1.0 - exp(-apart)) / apart;
    float clarity = exp(-length(p) * density / mix(21000.0, 14000.0, clouds.overcast));
    // The air before a near cloud is partly in its shade, and lacks the glare around the sun.
    direction.y = mix(max(direction.y, 0.03), direction.y, smoothstep(2.0, 8.0, heights.x));
    vec3 sky = elem_clear_sky(direction, 0.06 + 0.6 * clarity * clarity);
    passed = vec3(clarity);
    added = mix(sky, clouds.grey, clouds.overcast) * (1.0 - clarity);
}

// Cloud behind its own share of the air: what is seen is the rest * a + rgb.
vec4 hazed(vec4 cloud, float reach, vec3 direction) {
    if (cloud.a < 1e-5)
        return vec4(0.0, 0.0, 0.0, 1.0);
    vec3 p = reach / cloud.a * direction, passed, added;
    if (elem_frame.air.present != 0 && elem_frame.camera.orthographic == 0.0)
        elem_air(p, 1.0, passed, added);
    else
        plain_haze(p, direction, passed, added);
    cloud /= max(cloud.a, OPAQUE);
    return vec4(clamp(cloud.rgb * passed + cloud.a * added, 0.0, 16384.0),
                cloud.a > 0.9999 ? 0.0 : 1.0 - cloud.a);
}

// The scene's nearest and farthest distance among all the pixels that read this ray.
vec2 scene_bounds(ivec2 ray) {
    if (clouds.reads_depth == 0)
        return vec2(1e9);
    vec2 range = vec2(1e9, 0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 beside = clamp(ray + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(clouds.texels) - 1);
        vec2 cell = bounds[beside.y * int(clouds.texels.x) + beside.x];
        range = vec2(min(range.x, cell.x), max(range.y, cell.y));
    }
    return range;
}

// The view and the map for reflections share this program, which saves compiling the march twice.
void main() {
    ivec2 ray = ivec2(gl_GlobalInvocationID.xy), size = ivec2(clouds.texels);
    if (any(greaterThanEqual(ray, size)))
        return;
    vec3 origin = vec3(0.0), direction;
    vec2 at = ndc_of_ray(vec2(ray) + 0.5), range = scene_bounds(ray);
    if (clouds.around != 0) {
        // As elem_clouds_around reads it. The corners mirror the sky across the horizon.
        direction = vec3(2.0 * at.x, abs(1.0 - dot(at, at)), 2.0 * at.y);
    } else {
        elem_ray(at, origin, direction);
        vec3 across = origin - elem_frame.camera.ray_z;
        direction += across * (0.5 * clouds.lens / max(length(elem_frame.camera.ray_y), 1e-30));
        origin -= across * clouds.lens;
    }
    clouds_along(origin, normalize(direction), range.x, range.y);
    vec4 all = hazed(sum.all, sum.reach.x, sum.direction);
    imageStore(picture, ray, all);
    if (clouds.around != 0)
        return;
    // The four parts that world/clouds_seen.glsl describes.
    vec2 reach = sum.reach / max(vec2(sum.all.a, sum.front.a), OPAQUE);
    imageStore(picture, ray + ivec2(size.x, 0),
               sum.front.a == sum.all.a ? all : hazed(sum.front, sum.reach.y, sum.direction));
    imageStore(picture, ray + ivec2(0, size.y), min(vec4(reach, sum.near, 0.0) * 1e-3, 6e4));
    imageStore(picture, ray + size, min(sum.knots * 1e-3, 6e4));
}
