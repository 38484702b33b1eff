#version 450
// Rings of sky around the point opposite the main light. Each vertex sums the sunlit rain along its
// ray, so that a bow stands only in a shower, and breaks where that is in shadow.
#include "world/clouds.glsl"
#include "world/fog.glsl"
#include "world/land.glsl"
#include "world/weather.glsl"
#include "effects/precipitation/bow.glsl"

layout(location = 0) out vec4 sunlit; // the opacity of such rain before each stage

void main() {
    const float rings[ELEM_GPU_FALL_BOW_RINGS + 1] = float[](24.0, 36.0, 42.0, 50.0, 60.0);
    float angle = radians(rings[gl_InstanceID + (gl_VertexID & 1)]);
    float turn = float(gl_VertexID / 2 % ELEM_GPU_FALL_BOW_SECTORS) *
                 (2.0 * ELEM_GPU_PI / float(ELEM_GPU_FALL_BOW_SECTORS));
    vec3 away = -elem_frame.light.direction, level = normalize(vec3(away.z, 0.0, 1e-9 - away.x));
    vec3 direction = cos(angle) * away + sin(angle) * (cos(turn) * level + sin(turn) * cross(away, level));

    // The stretch between the ground and the clouds.
    vec2 ends = (bow.ground + vec2(0.0, bow.cloud_base)) / (abs(direction.y) < 1e-4 ? 1e-4 : direction.y);
    vec2 wet = vec2(min(ends.x, ends.y), max(ends.x, ends.y));
    float start = 0.0, left = 1.0, sum = 0.0;
    sunlit = vec4(0.0);
    for (int stage = 0; stage < 4; stage++) {
        vec2 part = clamp(vec2(start, STAGES[stage]), wet.x, wet.y);
        float stride = (part.y - part.x) / 8.0;
        for (float i = 0.5; i < 8.0 && stride > 0.0; i++) {
            vec3 p = direction * (part.x + i * stride);
            vec2 source = p.xz + bow.slant * (p.y - bow.ground - ELEM_GPU_FALL_PIVOT);
            float share = bow.map_gain > 0.0 ? min(elem_weather_at(source).g * bow.map_gain, 1.0) : 1.0;
            float stopped = 1.0 - exp(-bow.extinction * share * stride);
            // A fog counts the rain's extinction with its own.
            sum += min(left, elem_fog_to(direction * (part.x + (i - 0.5) * stride)).a) * stopped *
                   elem_cloud_shadow(p) * elem_land_shadow(p);
            left *= 1.0 - stopped;
        }
        sunlit = vec4(sunlit.yzw, sum);
        start = STAGES[stage];
    }
    vec4 clip = elem_frame.camera.to_clip * vec4(direction, 0.0);
    gl_Position = vec4(clip.xy, 0.5 * clip.w, clip.w);
}
