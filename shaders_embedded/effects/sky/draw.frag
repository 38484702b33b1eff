#version 450
#include "base/rolled.glsl"
#include "effects/sky/background.glsl"
#include "effects/sky/discs.glsl"

layout(binding = ELEM_GPU_SKY_UNIT_GALAXY) uniform samplerCube galaxy;
layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 color;

void main() {
    vec3 direction = normalize(ray), stars = vec3(0.0);
    vec3 sky = background(direction);
    float above = direction.y - elem_draw.horizon;
    if (elem_draw.galaxy_gain > 0.0) {
        stars = textureLod(galaxy, ray * mat3(elem_draw.from_stars), 0.0).rgb;
        stars *= stars * (elem_draw.galaxy_gain * starlight_left(direction));
    }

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
