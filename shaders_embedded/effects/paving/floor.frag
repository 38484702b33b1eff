#version 450
#include "effects/paving/variant.glsl"
#include "frame/claims.glsl"
#include "frame/depth_normal.glsl"
#include "effects/paving/scorch.glsl"

layout(location = 7) flat in vec3 low; // of the box, in the patch's own space
layout(location = 8) flat in vec3 high;
layout(location = 0, index = 0) out vec4 emission;
layout(location = 0, index = 1) out vec4 kept;

// Finds the scene's surface under this fragment, and returns how much of the scorch it takes: none
// outside the box, and none on walls.
float find_ground(out Spot spot) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = elem_scene_depth(pixel), error = 2.0 * elem_depth_error(depth);
    vec3 p = elem_unproject(gl_FragCoord.xy, depth), own = to_patch(p);
    mat3 moves = transpose(patch_axes()) * elem_unproject_derivatives(p);
    vec3 doubt = vec3(0.0, abs(moves[2].y) * error, 0.0);
    if (any(lessThan(own, low - doubt)) || any(greaterThanEqual(own, high + doubt)) ||
        elem_is_background(depth) || elem_clip_distance(p) < 0.0 || !elem_takes_marks(pixel, depth))
        return 0.0;
    // The slopes nearest to the patch's own that the depth buffer's steps allow.
    vec2 found = elem_depth_slopes(depth);
    vec2 slopes = -vec2(moves[0].y, moves[1].y) / (abs(moves[2].y) > 1e-20 ? moves[2].y : 1e-20);
    slopes = clamp(slopes, found - error, found + error);
    vec3 along_x = moves[0] + slopes.x * moves[2], along_y = moves[1] + slopes.y * moves[2];
    spot = make_spot(p, own.xz, along_x.xz * paving.pattern_per_meter, along_y.xz * paving.pattern_per_meter,
                     elem_view_depth(p));
    vec3 n = elem_facing_normal(p, from_patch(along_x), from_patch(along_y));
    return smoothstep(0.25, 0.5, to_patch(n).y);
}

// The scorch alone, over the host's ground.
void main() {
    Spot spot;
    float share = find_ground(spot);
    if (share <= 0.0)
        discard;
    vec4 stains = look_up_noise(STAIN_TILE, spot);
    // With no slabs to cut the rock apart, bending it hides its repeat.
    vec2 at = spot.at + 0.5 * sin(spot.at.yx * (2.0 * ELEM_GPU_PI * 37.0 / ELEM_GPU_PAVING_PERIOD));
    at *= 1.0 / FACE_TILE;
    Rock rock =
        Rock(look_along(face_map, 1.0, at, spot.major, spot, -0.5),
             look_up(vein_map, 1.0, at, spot, 0.4), vec4(0.0));
    Tinder tinder = make_tinder(rock, clamp(1.5 * stains.x, -1.0, 1.0));
    if (spot.close_by > 0.0)
        add_grit(tinder, rock, spot.close_by, look_up_grain(at, spot.major, spot).w);
    Scorch scorch = find_scorch(spot, tinder);
    if (scorch.soot <= 0.0)
        discard;
    emission = vec4(share * scorch_emission(scorch, tinder), 0.0);
    kept = vec4(mix(vec3(1.0), soot_filter(scorch, tinder), share), 1.0);
}
