#version 450
#include "effects/relight/firelight.glsl"

layout(local_size_x = ELEM_GPU_RELIGHT_GROUP, local_size_y = ELEM_GPU_RELIGHT_GROUP) in;
layout(binding = 0, rgba16f) uniform image2D picture;

bool is_near_a_lamp(vec3 p) {
    ivec3 cluster = elem_lamp_cluster(p);
    uint bits = 0u;
    for (int word = 0; word < elem_frame_lamps.words; word++)
        bits |= elem_lamp_bits(cluster, word);
    return bits != 0u;
}

void main() {
    ivec2 pixel = firelight.area.xy + ivec2(gl_GlobalInvocationID.xy);
    if (!is_within(firelight.area, pixel))
        return;
    float depth = elem_scene_depth(pixel);
    if (!is_hosts(pixel, depth) || !is_near_a_lamp(elem_unproject(vec2(pixel) + 0.5, depth)))
        return;
    vec3 gain = 1.0 + gain_at(pixel, depth, true);
    vec4 color = imageLoad(picture, pixel);
    imageStore(picture, pixel, vec4(min(color.rgb * gain, 65504.0), color.a));
}
