#pragma once

// A user's GLSL takes this file's place.
vec3 elem_sky(vec3 direction) {
    return elem_sky_data.is_atmosphere != 0 ? elem_sky_atmosphere(direction)
                                            : elem_sky_gradient(direction);
}
