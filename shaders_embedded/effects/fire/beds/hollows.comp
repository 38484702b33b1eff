#version 450
#include "base/types.glsl"
#include "effects/fire/beds/layout.h"

// The second step in baking the coals. A surface that sees the sky cools, and one that sees other
// coals stays hot, so the glow follows from how shut in each point of the heap is.
//   lumps: the height, the glow as a share of the hottest, the heat below which it dies, its sky
//   crust: the normal's x and z, how ashen it is, the glow in a crack there

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform sampler2D heap; // see effects/fire/beds/tile.comp
layout(binding = 0, rgba16f) uniform writeonly image2D lumps;
layout(binding = 1, rgba8) uniform writeonly image2D crust;

const float RELIEF = ELEM_GPU_BED_LUMPS / ELEM_GPU_BED_TILE;

float rise_over(vec2 uv, vec2 step) {
    return textureLod(heap, uv + step, 0.0).x - textureLod(heap, uv - step, 0.0).x;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    float size = float(imageSize(lumps).x), step = 1.0 / size;
    vec2 uv = (vec2(texel) + 0.5) * step;
    vec4 here = textureLod(heap, uv, 0.0);
    vec2 slope = vec2(rise_over(uv, vec2(step, 0.0)), rise_over(uv, vec2(0.0, step)));
    vec3 n = normalize(vec3(-slope.x, 2.0 * step / RELIEF, -slope.y));

    // Points on a spiral out to 3 cm: how far each stands over this one.
    int count = 16 * int(gl_NumWorkGroups.z);
    float shut = 0.0;
    for (int i = 0; i < count; i++) {
        float far = 0.085 * (float(i) + 1.0) / float(count), angle = 2.39996 * float(i);
        vec2 off = far * vec2(cos(angle), sin(angle));
        float over = (textureLod(heap, uv + off, log2(0.5 * far * size)).x - here.x) * RELIEF;
        shut += max(over, 0.0) / length(vec2(over, far));
    }
    shut = min(1.75 * shut / float(count), 1.0);

    // The glow falls steeply with temperature. Heat shows through a lump's thin edges too.
    float low = 1.0 - here.x, side = 1.0 - n.y, inner = here.y * here.y * here.y;
    float warmth = 0.6 * shut + 0.24 * low + 0.2 * side + 0.52 * inner * (1.0 - 0.75 * shut);
    float glow = exp(-5.8 * max(1.0 - warmth, 0.0));
    float ash = (0.2 + 0.7 * here.w) * smoothstep(0.0, 0.8, n.y) * (1.0 - 0.8 * shut);
    imageStore(lumps, texel, vec4(here.x, glow, here.z, 1.0 - 0.85 * shut));
    imageStore(crust, texel, vec4(0.5 + 0.5 * n.xz, ash, min(0.04 + 0.5 * inner + 1.2 * glow, 1.0)));
}
