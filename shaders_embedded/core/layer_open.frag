#version 450
#include "core/layer.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = vec4(host_radiance(), 1.0);
}
