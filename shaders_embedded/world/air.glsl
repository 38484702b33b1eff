#pragma once
#include "world/air_ray.glsl"
#include "world/fog.glsl"
#include "world/indoors.glsl"

// Columns go round a diamond, which takes no inverse tangent. `km` is how much of the way is in air.
vec3 elem_air_coordinates(vec3 p, out float km) {
    const vec3 size = vec3(ELEM_GPU_AIR_COLUMNS, ELEM_GPU_AIR_ROWS, ELEM_GPU_AIR_SLICES);
    if (elem_frame.camera.orthographic != 0.0)
        p = elem_frame.camera.forward * max(elem_view_depth(p), 0.0);
    float distance = length(p), sine = p.y / (distance + 1e-9), up = sine - elem_frame.air.horizon;
    float turn = 1.0 - p.x / (abs(p.x) + abs(p.z) + 1e-9), side = up < 0.0 ? -1.0 : 1.0;
    vec2 around = vec2(p.z < 0.0 ? -0.25 * turn : 0.25 * turn,
                       0.5 * side * sqrt(abs(up) / (1.0 - side * elem_frame.air.horizon + 1e-9))) + 0.5;
    vec2 near = elem_air_near_part(elem_frame.air, sine);
    km = clamp(distance * elem_frame.air.km_per_meter - near.x, 0.0, near.y + elem_frame.air.reach);
    float along = min(km / near.y, 1.0), slices = elem_frame.air.near_slices;
    // Next to the ground the blend is even in distance, or a hill would stand in its foot's haze.
    vec3 parts = vec3(along, 1.0 - along, max(km - near.y, 0.0) / elem_frame.air.reach);
    vec3 roots = min(sqrt(parts), parts * vec3(1e4, 0.6 * slices + 1.0, size.z - 1.0 - slices));
    float slice = 0.5 * slices * (1.0 + roots.x - roots.y) + (size.z - 1.0 - slices) * roots.z;
    return (vec3(around * (size.xy - 1.0), slice) + 0.5) / (size * vec3(1.0, 1.0, 2.0));
}

// The air between the eye and p that a fog of this transmittance has not counted.
void elem_air(vec3 p, float fog_transmittance, out vec3 transmittance, out vec3 scattered) {
    float km;
    vec3 at = elem_air_coordinates(p, km);
    vec3 depth = textureLod(elem_air_map, at + vec3(0.0, 0.0, 0.5), 0.0).rgb * (km / ELEM_GPU_AIR_SPAN);
    // The table's light is that of an opaque stretch of such air; under clouds it is the ambient.
    vec3 glow = mix(textureLod(elem_air_map, at, 0.0).rgb * elem_frame.air.gain,
                    elem_frame.eye_light.up, elem_frame.eye_light.flatness);
    if (fog_transmittance < 1.0) {
        // Visibility includes clear air, which is then this share of the fog's optical depth. The
        // fog's noise has a mean of 0.8.
        float share = elem_frame.air.extinction /
                      max(0.8 * elem_frame.fog.extinction, elem_frame.air.extinction + 1e-20);
        float counted = -log(max(fog_transmittance, 1e-6)) * share;
        depth *= max(1.0 - counted / max(depth.g, 1e-9), 0.0);
    }
    transmittance = exp(-depth * elem_open_way(p));
    scattered = glow * (1.0 - transmittance);
}
