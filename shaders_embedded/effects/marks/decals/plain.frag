#version 450
#include "effects/marks/decals/receiver.glsl"

// Ellipses and rectangles that multiply.
layout(location = 0) out vec4 factor;

void main() {
    receiver r;
    if (!find_receiver(r))
        discard;
    float weight = r.opacity * outline(r, MARK_SHAPE == ELEM_GPU_DECAL_ELLIPSE, MARK_SOFTNESS);
    if (!(weight > 0.0))
        discard;
    factor = vec4(1.0 - weight * (1.0 - MARK_COLOR), 1.0);
}
