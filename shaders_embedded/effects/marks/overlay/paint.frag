#version 450
#include "world/surface.glsl"
#include "effects/marks/overlay/lookup.glsl"

layout(location = 0) out vec4 paint;

void main() {
    vec3 p, n;
    vec4 marks = overlay_lookup(p, n);
    if (marks.a < 1e-4)
        discard;
    vec3 lit = elem_light_surface(p, n, min(marks.rgb / marks.a, 1.0), overlay.roughness, 1.0);
    paint = vec4(min(lit, 16384.0), 1.0) * marks.a; // as far as elem_finish lets a surface go
}
