#version 450
#include "frame/depth.glsl"
#include "effects/precipitation/bow.glsl"

layout(location = 0) in vec4 sunlit;
layout(location = 0) out vec4 color;

// One bow, `inside` degrees past Descartes' ray, on the side to which the drops turn the rest of
// that light. The sun's disc and the spread of wavelengths in a channel blur its edge.
vec3 caustic(vec3 inside, float width) {
    vec3 x = inside / width;
    return exp(-x * x) + 0.45 * smoothstep(0.0, 1.5, x) * inversesqrt(1.0 + 0.6 * abs(x));
}

void main() {
    vec3 origin, direction;
    elem_ray(elem_pixel_to_ndc(gl_FragCoord.xy), origin, direction);
    float angle = degrees(acos(clamp(-dot(normalize(direction), elem_frame.light.direction), -1.0, 1.0)));
    // Red, green and blue after one reflection in a drop and after two, for water's refractive
    // indices of 1.331, 1.335 and 1.340. Between the two lies Alexander's dark band.
    vec3 phase = caustic(vec3(42.2, 41.55, 40.85) - angle, 0.6) * smoothstep(24.0, 40.0, angle) +
                 0.2 * caustic(angle - vec3(50.6, 51.7, 53.0), 1.0) * (1.0 - smoothstep(53.0, 59.5, angle));
    float depth = elem_depth_or_far(ivec2(gl_FragCoord.xy));
    float distance = elem_is_background(depth) ? STAGES.w : length(elem_unproject(gl_FragCoord.xy, depth));
    vec4 starts = vec4(0.0, STAGES.xyz);
    float rain = dot(sunlit - vec4(0.0, sunlit.xyz), clamp((distance - starts) / (STAGES - starts), 0.0, 1.0));
    color = vec4(min(bow.color * phase * rain, 1e4), 0.0);
}
