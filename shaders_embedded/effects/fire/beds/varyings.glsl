#pragma once

// What draw.vert tells draw.frag. Each defines PASSED as `out` or `in`.
PASSED bed_block {
    flat vec3 center, normal;
    flat vec3 rise;    // see bed_rise
    flat vec2 in_tile; // where the centre is
    flat float tiles_per_meter;
    flat float bed_radius, heat, strength, opacity;
    flat int bed_index;
};
