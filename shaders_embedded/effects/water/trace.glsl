#pragma once
#include "effects/water/look.glsl"

// Where a ray from above the water meets it. A point of the ray is origin + t * direction.

#if ELEM_GPU_FLOWS
layout(std430, binding = 0) readonly buffer tops_block {
    float tops[];
};

// In the rest, x and z count squares and y is above the datum.
float height_over_water(vec3 p) {
    return p.y - textureLod(elem_water_map, (p.xz - 0.5) / look.size, 0.0).r;
}

// The surface is crossed once between these two.
float crossing(vec3 o, vec3 d, float above, float below, float under) {
    float over = max(height_over_water(o + above * d), 0.0), t = above;
    for (int i = 0; i < 3; i++) {
        t = mix(above, below, over / (over - under + 1e-12));
        float height = height_over_water(o + t * d);
        if (height > 0.0) {
            above = t;
            over = height;
        } else {
            below = t;
            under = height;
        }
    }
    return t;
}

// Skips what lies under the ray by a pyramid of highest levels (Tevs et al. 2008).
float trace_grid(vec3 origin, vec3 direction, float t, float end) {
    const int MOST_STEPS = 200;
    vec3 o = vec3(grid_uv(origin.xz) * look.size + 0.5, origin.y - elem_frame.water.datum).xzy;
    vec3 d = vec3(direction.xz * elem_frame.water.uv_per_meter * look.size, direction.y).xzy;
    vec2 ahead = step(0.0, d.xz), way = 2.0 * ahead - 1.0, per_d = way / max(abs(d.xz), 1e-12);
    vec2 enters = (0.5 + (1.0 - ahead) * look.size - o.xz) * per_d;
    vec2 leaves = (0.5 + ahead * look.size - o.xz) * per_d;
    t = max(t, max(enters.x, enters.y));
    end = min(end, min(leaves.x, leaves.y));
    int tier = look.tier_count;
    for (int i = 0; i < MOST_STEPS && t < end; i++) {
        ivec2 square = ivec2(clamp(o.xz + t * d.xz + 0.004 * way, vec2(0.0), look.size + 0.9));
        ivec2 node = square >> 2 * tier;
        vec2 sides = ((vec2(node) + ahead) * float(1 << 2 * tier) - o.xz) * per_d;
        float next = clamp(min(sides.x, sides.y), t, end);
        if (tier == 0) {
            float under = height_over_water(o + next * d);
            if (under <= 0.0) {
                float hit = crossing(o, d, t, next, under);
                vec4 there = grid_at(grid_uv(origin.xz + hit * direction.xz));
                if (there.r > there.g && origin.y + hit * direction.y > there.g - 0.05)
                    return hit;
            }
        } else {
            ivec4 where = look.tiers[tier - 1];
            float top = tops[where.x + node.y * where.y + node.x];
            if (o.y + min(t * d.y, next * d.y) <= top) {
                t = d.y < 0.0 ? max(t, (top - o.y) / d.y) : t;
                tier--;
                continue;
            }
        }
        int crossed = sides.x < sides.y ? node.x + int(ahead.x) : node.y + int(ahead.y);
        tier += int((crossed & 3) == 0 && tier < look.tier_count);
        t = next;
    }
    return NOWHERE;
}
#endif

float trace(vec3 origin, vec3 direction, float start, float end) {
    float t = direction.y < 0.0 ? (elem_frame.water.level - origin.y) / min(direction.y, -1e-9) : NOWHERE;
    vec2 xz = origin.xz + t * direction.xz;
    if (!(t >= start && t < end && still_at(xz)) || on_grid(grid_uv(xz)))
        t = NOWHERE;
#if ELEM_GPU_FLOWS
    t = min(t, trace_grid(origin, direction, start, min(t, end)));
#endif
    return t;
}
