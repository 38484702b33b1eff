#version 450
#include "effects/fire/beds/shape.glsl"
#include "world/weathering.glsl"
#include "world/surface.glsl"

// Gathers the direct light once for each bed, so that its pixels need no lamp or shadow.

layout(local_size_x = 64) in;
layout(std430, binding = 1) writeonly buffer light_list {
    elem_gpu_bed_light lights[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(pass.count))
        return;
    elem_gpu_bed bed = beds[index];
    vec3 n = bed.normal, toward_lamps = 1e-9 * n;
    vec3 center = elem_relative(bed.cell, bed.offset) + n * dot(bed_rise(bed.radius), vec3(1.0));
    float all_lamps = 1e-9;
    for (int i = 0; i < pass.corners; i++) {
        vec2 corner = (2.0 * vec2(i & 1, i >> 1) - 1.0) * (LIGHT_CORNER * bed.radius);
        vec3 p = center + bed_axes(n) * vec3(corner.x, 0.0, corner.y), lamps = vec3(0.0);
        ivec3 cluster = elem_lamp_cluster(p);
        for (int word = 0; word < elem_frame_lamps.words; word++)
            for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
                vec3 toward, light = elem_lamp_light(elem_lamp_index(word, bits), p, toward);
                lamps += light;
                toward_lamps += toward * (light.r + light.g + light.b);
            }
        all_lamps += lamps.r + lamps.g + lamps.b;
        lights[index].corners[i] =
            elem_gpu_bed_corner(lamps, elem_surface_shadow(p, n) * elem_cloud_shadow(p));
    }
    lights[index].toward_lamps = toward_lamps / all_lamps;
    vec3 cover = vec3(0.0);
    float roughness = 1.0;
    elem_weather_surface(center, 0.0, min(5.0 * bed.heat, 1.0), bed.radius, n, cover, roughness);
    lights[index].cover = cover;
}
