#version 450
#include "paving/scorch.glsl"

layout(location = 0, index = 0) out vec4 emission;
layout(location = 0, index = 1) out vec4 kept;

// The scorch alone, over the host's floor.
void main() {
    Spot spot = find_spot();
    vec4 stains = look_up_stains(spot);
    // With no slabs to cut the rock apart, bending it hides its repeat.
    vec2 rock = spot.at + 0.5 * sin(spot.at.yx * (2.0 * ELEM_GPU_PI * 37.0 / ELEM_GPU_PAVING_PERIOD));
    vec4 face = look_up(face_map, FACE_TILE, rock, spot.detail + 0.5);
    vec4 veins = look_up(vein_map, FACE_TILE, rock, spot.detail + 0.5);
    vec4 grain = look_up(grain_map, GRAIN_TILE, spot.at, spot.detail + 0.5);
    Tinder tinder = make_tinder(face, veins, grain, clamp(1.5 * stains.x, -1.0, 1.0));
    Scorch scorch = find_scorch(spot, tinder);
    if (scorch.soot <= 0.0)
        discard;
    emission = vec4(scorch_emission(scorch, tinder), 0.0);
    kept = vec4(soot_filter(scorch));
}
