#version 450
#define ELEM_GPU_SKY_DRAWS
#include "frame/output.glsl"
#include "effects/sky/discs.glsl"
#include "effects/sky/stars.glsl"

layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube cubemap;
layout(location = 0) in vec2 ndc;
layout(location = 1) in vec3 ray;
layout(location = 0) out vec4 color;

void main() {
    vec3 direction = normalize(ray), stars = vec3(0.0);
    vec3 sky = textureLod(cubemap, ray, 0.0).rgb * elem_draw.cubemap_gain;
    float above = direction.y - elem_draw.horizon;
    if (elem_draw.star_gain > 0.0 && above > 0.0)
        stars = stars_at(ndc) * (elem_draw.star_gain * above / (above + elem_draw.star_fade));

    bool at_sun = dot(direction, elem_draw.sun.direction) > elem_draw.sun.least_cosine;
    bool at_moon = dot(direction, elem_draw.moon.direction) > elem_draw.moon.least_cosine;
    if (at_sun || at_moon) {
        vec4 discs = at_moon ? moon_at(direction) : vec4(0.0);
        if (at_sun)
            discs.rgb += sun_at(direction);
        if (elem_draw.air_share > 0.0)
            discs.rgb *= mix(vec3(1.0), elem_eye_transmittance(direction.y), elem_draw.air_share);
        // A trace of white, as on film, keeps a red sun distinct from the glow around it.
        discs.rgb += 0.04 * discs.r;
        sky += discs.rgb * clamp(above / elem_draw.pixel_angle + 0.5, 0.0, 1.0);
        stars *= 1.0 - discs.a;
    }
    color = vec4(elem_finish(sky + stars, gl_FragCoord.xy), 1.0);
}
