#version 450
// The land's shadow, in one visit to each texel. An invocation walks away from the light and
// carries the top of the shadow along. It fills one column, so the map is sheared; a line that
// leaves one side of the terrain starts afresh at the other.
//
// r, g: the heights at which the light starts to show and is whole. b: the share of the sky that
// the ground sees. a: the ground's height.
#include "base/types.glsl"
#include "effects/terrain/uniforms.h"

layout(local_size_x = 32) in;
layout(binding = 0) uniform sampler2D heights;
layout(binding = 1) uniform sampler2D openness;
layout(binding = 0, rgba16) writeonly uniform image2D light;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_terrain_shadow pass;
};

void main() {
    int line = int(gl_GlobalInvocationID.x), side = imageSize(light).x;
    if (line >= side)
        return;
    vec2 tops = vec2(-1e30), margins = vec2(0.3, 0.02) * pass.step_length;
    float lap = 0.0;
    for (int i = 0; i < side; i++) {
        float along = float(i) + 0.5, across = float(line) + 0.5 + pass.shear * along;
        float laps = floor(across / float(side));
        vec2 uv = pass.uv_at_start + along * pass.uv_per_step +
                  (across - laps * float(side)) * pass.uv_per_line;
        float height = textureLod(heights, uv, 0.0).r;
        tops = laps == lap ? tops - pass.drops : vec2(-1e30);
        lap = laps;
        // Far under the ground is as good as none, and filters better.
        vec2 shown = max(tops, height - 2.0 * pass.step_length) - margins;
        vec3 values =
            (vec3(shown, height) - pass.bottom) / pass.range - vec3(4.0, 2.0, 0.0) / 65535.0;
        imageStore(light, ivec2(line, i),
                   vec4(values.xy, textureLod(openness, uv, 0.0).r, values.z));
        tops = max(tops, height);
    }
}
