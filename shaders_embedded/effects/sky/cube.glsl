#pragma once

// Through a point of a face, given in texels; not normalised. Its greatest component is 1.
vec3 elem_cube_direction(vec2 texel, int face, int size) {
    vec2 at = texel * (2.0 / float(size)) - 1.0;
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2   ? vec3(side, -at.y, -side * at.x)
           : face < 4 ? vec3(at.x, side, side * at.y)
                      : vec3(side * at.x, -at.y, side);
}
