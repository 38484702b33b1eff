#version 450
#include "world/weathering.glsl"
#include "frame/claim.glsl"
#include "frame/output.glsl"
#include "world/surface.glsl"
#include "effects/terrain/cover.glsl"

layout(early_fragment_tests) in;
in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    elem_claim(gl_FragCoord.z, fwidth(gl_FragCoord.z), true);
    Spot spot = find_spot(position);
    Ground ground = find_ground(spot);
    vec3 n = normalize(spot.normal + ground.tilt), albedo = min(ground.albedo, 1.0);
    float roughness = 0.95;
    // Water gathers where it has run.
    float hollow = saturate(ground.hollow + 0.4 * saturate(spot.damp - 0.3));
    elem_weather_surface(position, hollow, 0.0, spot.footprint, n, albedo, roughness);

    // What hides the sky is other ground, which gives some light back.
    float open = elem_land_light(position).y;
    vec3 light = elem_light_surface(position, n, albedo, roughness, 0.15 + 0.85 * open * open);
    color = vec4(elem_finish(light, gl_FragCoord.xy), 1.0);
}
