#version 450
#include "effects/fire/rays.glsl"
#include "effects/fire/scene.glsl"

in vec2 corner;
flat in vec4 glow;
flat in float spark_depth;
layout(location = 0) out vec4 color;

// What the smoke and flames in front leave of it.
float undimmed(ivec2 pixel) {
    ivec2 offset = max(pixel - ivec2(elem_frame.target.corner), 0), tile = offset / tile_pixels();
    int slot = words[pass.first_tile + tile.y * pass.columns + tile.x] - 1;
    if (slot < 0)
        return 1.0;
    ray_met ray = ray_at(slot, (offset - tile * tile_pixels()) / ray_spacing(slot));
    return 1.0 - ray.color.a * (1.0 - unhidden(ray.depth + 0.2, spark_depth, 0.4));
}

void main() {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy), pass.area.xy, pass.area.zw - 1);
    vec2 falloff = max(1.0 - corner * corner, 0.0);
    float showing = unhidden(scene_depth(pixel), spark_depth, 0.01) * undimmed(pixel);
    color = glow * (falloff.x * falloff.x * falloff.y * showing);
}
