#version 450
#include "effects/fire/beds/shape.glsl"
#include "world/weathering.glsl"
#include "world/surface.glsl"

// Gathers the direct light once for each bed, so that its pixels need no lamp or shadow.

layout(local_size_x = 64) in;
layout(binding = 0) uniform sampler2D colors;
layout(std430, binding = 1) writeonly buffer light_list {
    elem_gpu_bed_light lights[];
};

vec3 table_color(float field, float heat) {
    const vec2 size = vec2(ELEM_GPU_BED_FIELDS, ELEM_GPU_BED_HEATS);
    return textureLod(colors, (vec2(field, heat) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// A black body reddens as it dims. A given hue does the like: it deepens, and pales where hottest.
void store_glow(uint index, elem_gpu_bed bed) {
    vec3 hot = table_color(1.0, bed.heat), dull = table_color(0.0, bed.heat);
    bool tinted = bed.hue != vec3(0.0);
    lights[index].hot = tinted ? hot.r * bed.hue * mix(bed.hue, vec3(1.0), 0.4) : hot;
    lights[index].dull = hot.r * (tinted ? bed.hue * bed.hue * bed.hue : dull / dull.r);
}

void store_wind(uint index, vec3 n, float open) {
    vec2 wind = (elem_frame.weather.wind * bed_axes(n)).xz * elem_open_to_wind(open);
    float speed = length(wind), gusting = speed * max(elem_frame.weather.gust, 0.0);
    lights[index].fanned = gusting / (gusting + 4.0);
    lights[index].wind_x = wind.x / (speed + 0.5);
    lights[index].wind_z = wind.y / (speed + 0.5);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(pass.count))
        return;
    elem_gpu_bed bed = beds[index];
    vec3 n = bed.normal, toward_lamps = 1e-9 * n;
    vec3 center = elem_relative(bed.cell, bed.offset) + n * dot(bed_rise(bed.radius), vec3(1.0));
    float all_lamps = 1e-9, open = elem_open_air(center);
    vec4 mean = vec4(0.0);
    // Lamps over a hot bed are mostly its own and its flame's, and would wash out its pattern.
    float lamp_share = mix(1.0, 0.06, bed.heat * bed.heat);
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
        vec4 light = vec4(lamps * lamp_share, elem_surface_shadow(p, n) * elem_cloud_shadow(p));
        lights[index].corners[i] = elem_gpu_bed_corner(light.rgb, light.w);
        mean += 0.25 * light;
    }
    toward_lamps /= all_lamps;
    lights[index].toward_lamps = toward_lamps;
    lights[index].open = open;
    lights[index].overall = bed_light(center, n, mean, toward_lamps, open);
    store_glow(index, bed);
    store_wind(index, n, open);
    vec3 cover = vec3(0.0);
    float roughness = 1.0;
    elem_weather_surface(center, 0.0, min(5.0 * bed.heat, 1.0), bed.radius, n, cover, roughness);
    lights[index].cover = cover;
}
