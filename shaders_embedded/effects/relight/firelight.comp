#version 450
#include "effects/relight/firelight.glsl"

layout(local_size_x = ELEM_GPU_RELIGHT_GROUP, local_size_y = ELEM_GPU_RELIGHT_GROUP) in;
layout(binding = 0, rgba16f) uniform image2D picture;

void main() {
    ivec2 pixel = firelight.area.xy + ivec2(gl_GlobalInvocationID.xy);
    vec3 gain = is_within(firelight.area, pixel) ? gain_at(pixel, true) : vec3(0.0);
    if (gain == vec3(0.0))
        return;
    vec4 color = imageLoad(picture, pixel);
    imageStore(picture, pixel, vec4(min(color.rgb * (1.0 + gain), 65504.0), color.a));
}
