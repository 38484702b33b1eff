#version 450
#include "effects/sky/view.glsl"

// Every name here has the library's prefix, to leave the rest to a user's GLSL.

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) writeonly uniform imageCube elem_cubemap;

vec3 elem_sky_gradient(vec3 direction) {
    vec3 pole = direction.y > 0.0 ? elem_sky_data.sky_color : elem_sky_data.ground_color;
    return mix(elem_sky_data.horizon_color, pole, abs(direction.y));
}

vec3 elem_sky_transmittance(vec3 direction) {
    return elem_eye_transmittance(direction.y) *
           step(elem_horizon_mu(elem_sky_data.height), direction.y);
}

vec3 elem_sky_sun() {
    return elem_sky_data.sun;
}

vec3 elem_sky_moon() {
    return elem_sky_data.moon;
}

float elem_sky_user(int index) {
    vec4 four = elem_sky_data.user[index >> 2 & 3];
    vec2 two = (index & 2) == 0 ? four.xy : four.zw;
    return (index & 1) == 0 ? two.x : two.y;
}

#include "effects/sky/built_in.glsl"

#ifndef ELEM_GPU_SKY_BUILT_IN
void elem_sky_faces(vec3 directions[6], out vec3 colors[6]) {
    for (int face = 0; face < 6; face++) {
        vec3 color = elem_sky(directions[face]); // which may be anything
        colors[face] = clamp(mix(color, vec3(0.0), isnan(color)), 0.0, 6e4);
    }
}
#endif

// A thread fills its texel of every face.
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int size = imageSize(elem_cubemap).x;
    vec2 at = (vec2(texel) + 0.5) * (2.0 / float(size)) - 1.0;
    vec3 d = normalize(vec3(at, 1.0));
    vec3 directions[6] = vec3[](vec3(d.z, -d.y, -d.x), vec3(-d.z, -d.y, d.x), vec3(d.x, d.z, d.y),
                                vec3(d.x, -d.z, -d.y), vec3(d.x, -d.y, d.z), vec3(-d.x, -d.y, -d.z));
    vec3 colors[6];
    elem_sky_faces(directions, colors);
    if (texel.x < size && texel.y < size)
        for (int face = 0; face < 6; face++)
            imageStore(elem_cubemap, ivec3(texel, face), vec4(colors[face], 1.0));
}
