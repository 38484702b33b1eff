#version 450
#include "common/ground.glsl"
#include "common/output.glsl"
#include "common/surface.glsl"
#include "paving/stone.glsl"

layout(location = 0) out vec4 color;

void main() {
    Spot spot = find_spot();
    Stone stone = find_stone(spot);
    Scorch scorch = find_scorch(spot, stone.tinder);
    vec3 emission = vec3(0.0);
    if (scorch.soot > 0.0) {
        emission = scorch_emission(scorch, stone.tinder);
        stone.albedo *= soot_filter(scorch, stone.tinder);
        stone.roughness = mix(mix(stone.roughness, 0.95, scorch.soot), 0.55, scorch.heat.x);
    }
    vec3 n = normalize(vec3(stone.tilt.x, 1.0, stone.tilt.y));
    float footprint = max(spot.extent.x, spot.extent.y) / paving.pattern.z;
    // Fresh soot, over the half that stays, marks ground that is still too warm to be wet.
    float warmth = saturate(max(4.0 * scorch.heat.y, 4.0 * scorch.soot - 2.0));
    float filled = elem_weather_surface(spot.p, stone.hollow, warmth, footprint, n, stone.albedo,
                                        stone.roughness);
    stone.occlusion = mix(stone.occlusion, 1.0, filled);
    // Pores, joints and soot swallow part of the gloss, unless water fills them. The light is linear
    // in the albedo, so dividing that first leaves the matte part as it is.
    float gloss = mix(1.0, stone.gloss * (1.0 - 0.7 * scorch.soot), saturate(4.0 * stone.roughness - 1.0 - 4.0 * filled));
    vec3 radiance = gloss * elem_light_surface(spot.p, n, stone.albedo / gloss, stone.roughness,
                                               stone.occlusion);
    color = vec4(elem_finish(radiance + emission, gl_FragCoord.xy), 1.0);
}
