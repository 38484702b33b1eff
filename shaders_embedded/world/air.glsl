#pragma once
#include "world/fog.glsl"
#include "world/indoors.glsl"

// Columns go round a diamond, which takes no inverse tangent, and rows crowd toward the horizon.
vec3 elem_air_coordinates(vec3 p) {
    const vec3 size = vec3(ELEM_GPU_AIR_COLUMNS, ELEM_GPU_AIR_ROWS, ELEM_GPU_AIR_SLICES);
    if (elem_frame.camera.orthographic != 0.0)
        p = elem_frame.camera.forward * max(elem_view_depth(p), 0.0);
    float distance = length(p), up = p.y / (distance + 1e-9);
    float turn = 1.0 - p.x / (abs(p.x) + abs(p.z) + 1e-9);
    vec2 around =
        vec2(p.z < 0.0 ? -0.25 * turn : 0.25 * turn, 0.5 * sign(up) * sqrt(abs(up))) + 0.5;
    // Between two slices the blend is even in distance, so that what is near stays clear.
    float reached = min(distance * elem_frame.air.reach_per_meter, 1.0);
    float square = reached * (size.z - 1.0) * (size.z - 1.0);
    float slice = floor(sqrt(square));
    slice += (square - slice * slice) / (2.0 * slice + 1.0);
    return (vec3(around * (size.xy - 1.0), slice) + 0.5) / (size * vec3(1.0, 1.0, 2.0));
}

// The air between the eye and p that a fog of this transmittance has not counted.
void elem_air(vec3 p, float fog_transmittance, out vec3 transmittance, out vec3 scattered) {
    vec3 at = elem_air_coordinates(p);
    vec3 depth = textureLod(elem_air_map, at + vec3(0.0, 0.0, 0.5), 0.0).rgb;
    // The table's light is that of an opaque stretch of such air; under clouds it is the ambient.
    vec3 glow = mix(textureLod(elem_air_map, at, 0.0).rgb * elem_frame.air.gain,
                    elem_frame.open_light.up, elem_frame.open_light.flatness);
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
