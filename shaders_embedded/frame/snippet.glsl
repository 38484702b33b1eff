#define ELEM_GPU_EXPORTED
#include "world/veil.glsl"
#include "world/weathering.glsl"
#include "frame/output.glsl"
#include "world/surface.glsl"

// What a host calls: the functions above, in the host's own axes and units.

vec3 elem_host_point(vec3 position) {
    return mat3(elem_frame.camera.from_host) * (position - elem_frame.camera.host_eye);
}

vec3 elem_host_direction(vec3 direction) {
    return normalize(mat3(elem_frame.camera.from_host) * direction);
}

vec3 elem_sun_direction() {
    return normalize(elem_frame.light.direction * mat3(elem_frame.camera.from_host));
}

vec3 elem_sun(vec3 position, vec3 normal) {
    return elem_main_light(elem_host_point(position), elem_host_direction(normal));
}

vec3 elem_ambient(vec3 normal) {
    return elem_sky_ambient(elem_host_direction(normal));
}

vec3 elem_ambient_at(vec3 position, vec3 normal) {
    vec3 p = elem_host_point(position), n = elem_host_direction(normal);
    return elem_sky_ambient_at(p, n) * elem_open_sky(p, n);
}

vec3 elem_reflection(vec3 direction, float roughness) {
    return elem_sky_reflection(elem_host_direction(direction), roughness);
}

vec3 elem_lamps(vec3 position, vec3 normal) {
    return elem_lamps_on(elem_host_point(position), elem_host_direction(normal));
}

vec3 elem_shade(vec3 position, vec3 normal, vec3 albedo, float roughness) {
    return elem_light_surface(elem_host_point(position), elem_host_direction(normal), albedo,
                              roughness, 1.0);
}

// A metal has no diffuse light, and mirrors in its own colour. A rough one loses none of the sky's.
vec3 elem_shade(vec3 position, vec3 normal, vec3 color, float roughness, float metalness) {
    vec3 p = elem_host_point(position), n = elem_host_direction(normal);
    return elem_light_on(p, n, color * (1.0 - metalness), roughness, mix(vec3(0.04), color, metalness),
                         elem_open_sky(p, n), elem_sunny(p, n));
}

void elem_weathered(vec3 position, inout vec3 normal, inout vec3 albedo, inout float roughness) {
    vec3 p = elem_host_point(position), n = elem_host_direction(normal);
    // From the distance, not from derivatives, so that the call is valid in any stage or branch.
    float footprint = length(elem_frame.camera.ray_y) * abs(elem_frame.target.ndc_per_pixel.y) *
                      mix(length(p), 1.0, elem_frame.camera.orthographic) /
                      max(abs(dot(n, elem_toward_eye(p))), 0.05);
    elem_weather_surface(p, 0.3, 0.0, footprint, n, albedo, roughness);
    normal = normalize(n * mat3(elem_frame.camera.from_host));
}

vec3 elem_fog(vec3 color, vec3 position) {
    vec3 transmittance, scattered;
    elem_veil(elem_host_point(position), transmittance, scattered);
    return color * transmittance + scattered;
}

vec3 elem_fog_transmittance(vec3 position) {
    vec3 transmittance, scattered;
    elem_veil(elem_host_point(position), transmittance, scattered);
    return transmittance;
}
