#pragma once

// A user's GLSL takes this file's place.
#define ELEM_GPU_SKY_BUILT_IN

// The four sides have the same elevation at a texel, as have top and bottom but for the sign. With
// no branch between the faces, a compiler shares that work and waits for their lookups together.
void elem_sky_faces(vec3 directions[6], out vec3 colors[6]) {
    if (elem_sky_data.is_atmosphere == 0) {
        for (int face = 0; face < 6; face++)
            colors[face] = min(elem_sky_gradient(directions[face]), 6e4);
        return;
    }
    vec3 places[6];
    for (int face = 0; face < 6; face++) {
        places[face] = elem_sky_place(directions[face]);
        colors[face] = elem_sky_under(0, places[face]);
    }
    if (elem_sky_data.body_count > 1)
        for (int face = 0; face < 6; face++)
            colors[face] += elem_sky_under(1, places[face]);
}
