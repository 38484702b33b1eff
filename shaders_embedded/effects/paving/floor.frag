#version 450
#include "frame/claims.glsl"
#include "effects/paving/scorch.glsl"

layout(location = 0, index = 0) out vec4 emission;
layout(location = 0, index = 1) out vec4 kept;

// The scorch alone, over the host's floor.
void main() {
    Spot spot = find_spot();
    vec4 stains = look_up_noise(STAIN_TILE, spot);
    // With no slabs to cut the rock apart, bending it hides its repeat.
    vec2 at = spot.at + 0.5 * sin(spot.at.yx * (2.0 * ELEM_GPU_PI * 37.0 / ELEM_GPU_PAVING_PERIOD));
    Rock rock =
        Rock(look_along(face_map, FACE_TILE, at, spot.major, spot, -0.5),
             look_up(vein_map, FACE_TILE, at, spot, 0.4), look_up_grain(at, spot.major, spot));
    Tinder tinder = make_tinder(spot, rock, clamp(1.5 * stains.x, -1.0, 1.0));
    Scorch scorch = find_scorch(spot, tinder);
    if (scorch.soot <= 0.0 || !elem_takes_marks(ivec2(gl_FragCoord.xy), gl_FragCoord.z))
        discard;
    emission = vec4(scorch_emission(scorch, tinder), 0.0);
    kept = vec4(soot_filter(scorch, tinder), 1.0);
}
