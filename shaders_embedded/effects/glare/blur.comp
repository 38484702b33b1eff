#version 450
#include "effects/glare/pass.glsl"

// Blurs one level of the pyramid into the next, up or down. Four filtered taps make the binomial
// kernel 1 3 3 1 on the way down, which keeps both the sum of the light and its centre.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba16f) uniform image2D written;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, glare.size >> glare.level)))
        return;
    bool down = glare.from < glare.level;
    vec2 at = (vec2(texel) + 0.5) * (down ? 2.0 : 0.5), off = vec2(1.0, -1.0) * (down ? 0.75 : 0.5);
    vec3 light = (pyramid_at(at + off.xx, glare.from) + pyramid_at(at + off.xy, glare.from) +
                  pyramid_at(at + off.yx, glare.from) + pyramid_at(at + off.yy, glare.from)) *
                 (0.25 * glare.other_share);
    if (!down)
        light += glare.own_share * imageLoad(written, texel).rgb;
    imageStore(written, texel, vec4(light, 0.0));
}
