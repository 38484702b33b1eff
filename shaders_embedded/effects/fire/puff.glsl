#pragma once

// What smoke.vert tells smoke.frag. Each defines PASSED as `out` or `in`.
PASSED puff_block {
    vec2 corner;
    vec3 grain; // where in the noise
    vec3 light; // the radiance of thick smoke here
    flat float puff_opacity, puff_radius, puff_depth;
    flat float wispiness; // 1 for wisps to 0 for billows
};
