#version 450
#include "base/types.glsl"
#include "effects/relight/uniforms.h"

// Turns the colours that pass the stencil test negative, which tells light.comp to put them back.
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 factor;

void main() {
    added = vec4(-ELEM_GPU_RELIGHT_MARK);
    factor = vec4(-1.0);
}
