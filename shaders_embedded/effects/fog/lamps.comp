#version 450
// Adds the lamps' light to each slice. Samples are even in the angle under which the lamp sees the
// ray (Kulla and Fajardo, "Importance Sampling Techniques for Path Tracing in Participating Media",
// 2012), which takes the inverse square exactly. Each is shared between the two nearest slices, so
// that a halo does not pulse as slices pass through it.
#include "base/rolled.glsl"
#include "world/lamps.glsl"
#include "effects/fog/column.glsl"
#include "effects/fog/law.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 1, rgba8) uniform restrict readonly image3D lying_map; // see light.comp

const int CELLS = ELEM_GPU_FOG_RUN + 1; // the stretches between the middles of slices
const float LEAST_CORE = 0.9;           // in columns: a smaller halo would show the grid

// A lamp as one ray passes it. The ray's point at an angle is at t = nearest + gap * tan(angle).
struct passing {
    float nearest, gap;
    vec3 miss; // from the lamp to the ray
    float miss2, inverse_range2;
    float core;  // the least gap
    vec2 inside; // the range of t within its range and its box
    float onset; // the t at which its light starts abruptly
};

vec2 through_lamp_box(int index, column c) {
    vec3 size = elem_lamp_item(index).box_half;
    if (size.x == 0.0)
        return c.kept;
    float yaw = elem_lamp_item(index).box_yaw;
    vec2 turn = vec2(cos(yaw), sin(yaw));
    vec3 scale = 1.0 / max(size, 1e-3);
    vec3 origin = unturn(c.origin - elem_lamp_item(index).box_center, turn) * scale;
    return overlap(c.kept, through_cube(origin, unturn(c.direction, turn) * scale));
}

// A cone whose edge is at least `blur` radians soft; `gain` keeps the sum of its light.
vec4 soften_spot(vec4 spot, float blur, out float gain) {
    float sharpness = length(spot.xyz);
    vec2 cosines = clamp(vec2(1.0 - spot.w, -spot.w) / sharpness, -1.0, 1.0); // inner and outer
    vec2 angles = acos(cosines);
    float wider = length(vec2(angles.y - angles.x, blur)) - (angles.y - angles.x);
    vec2 soft = cos(clamp(angles + wider * vec2(-0.35, 0.65), 0.0, ELEM_GPU_PI));
    const vec2 mean = vec2(2.0, 1.0) / 3.0; // of the cosines, for an edge that is squared
    gain = clamp((1.0 - dot(cosines, mean)) / max(1.0 - dot(soft, mean), 1e-6), 0.0, 1.0);
    return vec4(spot.xyz / sharpness, -soft.y) / max(soft.x - soft.y, 1e-4);
}

passing pass_lamp(int index, column c) {
    passing lamp;
    vec3 position = elem_lamp_item(index).position;
    lamp.inverse_range2 = elem_lamp_item(index).per_range_squared;
    lamp.nearest = dot(position - c.origin, c.direction);
    lamp.miss = c.origin + lamp.nearest * c.direction - position;
    lamp.miss2 = dot(lamp.miss, lamp.miss);
    float range2 = 1.0 / lamp.inverse_range2;
    vec2 boxed = through_lamp_box(index, c);
    lamp.inside =
        overlap(lamp.nearest + vec2(-1.0, 1.0) * sqrt(max(range2 - lamp.miss2, 0.0)), boxed);
    // A range of more than five slices or so sets in gently.
    lamp.onset = 2.0 * sqrt(range2) > lamp.nearest ? boxed.x : lamp.inside.x;
    lamp.core = LEAST_CORE * fog.column_width *
                mix(max(elem_view_depth(position), 0.0), 1.0, elem_frame.camera.orthographic);
    float gap2 = lamp.miss2 + elem_lamp_item(index).radius_squared;
    lamp.gap = sqrt(length(min(vec2(gap2, lamp.core * lamp.core), 1e18)));
    return lamp;
}

// The cone's factor along the ray is clamp(dot(cone, (cos, sin, 1)))^2. Narrows `angles` to it.
vec3 pass_cone(vec4 spot, passing lamp, column c, inout vec2 angles, out float gain) {
    gain = 1.0;
    if (spot.xyz == vec3(0.0))
        return vec3(0.0, 0.0, 1.0);
    float across = length(cross(normalize(spot.xyz), c.direction));
    spot = soften_spot(spot, 2.6 * across * lamp.core / lamp.gap, gain);
    float miss2 = lamp.miss2 + 0.1 * lamp.core * lamp.core + 1e-12;
    vec3 cone =
        vec3(dot(spot.xyz, lamp.miss) * inversesqrt(miss2), dot(spot.xyz, c.direction), spot.w);
    float peak = length(cone.xy);
    if (peak <= -spot.w)
        angles = vec2(0.0);
    else if (spot.w < 0.0)
        angles = overlap(angles, atan(cone.y, cone.x) + vec2(-1.0, 1.0) * acos(-spot.w / peak));
    return cone;
}

// These two give the light, a unit of colour and of extinction, for each slice of the run. Most
// slices are short beside their distance from a point light, and one sample each is enough.
vec4 distant_shares(passing lamp, vec4 starts, vec4 ends) {
    starts = clamp(starts, lamp.inside.x, lamp.inside.y);
    ends = clamp(ends, lamp.inside.x, lamp.inside.y);
    vec4 past = 0.5 * (starts + ends) - lamp.nearest;
    vec4 reach = min((lamp.miss2 + past * past) * lamp.inverse_range2, 1.0);
    vec4 inverse = inversesqrt(lamp.gap * lamp.gap + past * past), cosine = -past * inverse;
    vec4 fall = (1.0 - reach * reach) * inverse;
    float g = fog.anisotropy;
    return (ends - starts) * fall * fall *
           vec4(phase(cosine.x, g), phase(cosine.y, g), phase(cosine.z, g), phase(cosine.w, g));
}

// No light goes to a slice that starts before the onset, or it would show on a wall there.
vec4 close_shares(passing lamp, vec4 spot, column c, float middles[CELLS + 1], int first_slice) {
    vec2 angles = atan((lamp.inside - lamp.nearest) / lamp.gap);
    float gain;
    vec3 cone = pass_cone(spot, lamp, c, angles, gain);
    if (angles.x >= angles.y)
        return vec4(0.0);
    float earliest = slice_at(c, lamp.onset) + 1.0 - float(first_slice);
    float finest = 0.25 * (angles.y - angles.x);
    float from = earliest > -1.0 ? angles.x : atan((middles[0] - lamp.nearest) / lamp.gap);
    vec4 shares = vec4(0.0);
    for (int cell = 0; cell < CELLS; cell++) {
        float to = atan((middles[cell + 1] - lamp.nearest) / lamp.gap);
        vec2 part = overlap(vec2(from, to), angles);
        from = to;
        if (part.x >= part.y)
            continue;
        // Two Gauss points for each piece.
        float pieces = clamp(ceil((part.y - part.x) / finest), 1.0, 4.0);
        float piece = (part.y - part.x) / pieces;
        float rate = 1.0 / max(middles[cell + 1] - middles[cell], 1e-6);
        int i = 0;
        do {
            float angle = part.x + piece * (float(i >> 1) + ((i & 1) == 0 ? 0.2113249 : 0.7886751));
            vec3 toward = vec3(cos(angle), sin(angle), 1.0);
            float past = lamp.gap * toward.y / max(toward.x, 1e-6);
            float reach = min((lamp.miss2 + past * past) * lamp.inverse_range2, 1.0);
            float window = (1.0 - reach * reach) * clamp(dot(cone, toward), 0.0, 1.0);
            float at =
                float(cell - 1) + clamp((lamp.nearest + past - middles[cell]) * rate, 0.0, 1.0);
            shares += max(1.0 - abs(max(at, earliest) - vec4(0.0, 1.0, 2.0, 3.0)), 0.0) *
                      (piece * window * window * phase(-toward.y, fog.anisotropy));
        } while (++i < 2 * int(pieces));
    }
    return shares * (0.5 * gain / lamp.gap);
}

// What the casters leave of a lamp in each slice of the run, from three points of it. It is one
// loop, whose length is 0 with no shadow, as llvmpipe runs both sides of a branch.
vec4 lamp_shadows(int index, column c, vec4 starts, vec4 ends) {
    int points = index < elem_frame.lamp_shadows.count ? 3 * ELEM_GPU_FOG_RUN : 0;
    vec4 lost = vec4(0.0);
    for (int i = 0; i < points; i++) {
        vec4 slice = vec4(equal(ivec4(i & 3), ivec4(0, 1, 2, 3)));
        float t = dot(mix(starts, ends, (float(i >> 2) + 0.5) / 3.0), slice);
        lost += slice * (1.0 - elem_lamp_shadow(index, c.origin + t * c.direction, vec3(0.0)));
    }
    return 1.0 - lost / 3.0;
}

uint lamps_between(ivec3 first, int last_slice, int word) {
    uint bits = 0u;
    for (ivec3 cluster = first; cluster.z <= last_slice; cluster.z++)
        bits |= elem_lamp_bits(cluster, word);
    return bits;
}

vec3 albedo_of(ivec3 texel) {
    if (fog.volume_words == 0)
        return fog.albedo;
    return max(fog.albedo + (255.0 * imageLoad(lying_map, texel).gba - 128.0) / 127.0, 0.0);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID) * ivec3(1, 1, ELEM_GPU_FOG_RUN);
    if (any(greaterThanEqual(texel.xy, imageSize(grid).xy)))
        return;
    column c = column_at(texel.xy);
    float nodes[CELLS + 3], middles[CELLS + 1]; // from two nodes before the run
    for (int i = 0; i < CELLS + 3; i++)
        nodes[i] = node_at(c, max(texel.z + i - 2, 0));
    for (int i = 0; i <= CELLS; i++)
        middles[i] = 0.5 * (nodes[i + 1] + nodes[i + 2]);

    vec4 starts = vec4(nodes[2], nodes[3], nodes[4], nodes[5]), ends = vec4(starts.yzw, nodes[6]);
    vec2 stretch = vec2(nodes[0], middles[CELLS]);
    ivec3 first = elem_lamp_cluster(c.ndc, stretch.x * c.slope);
    int last = elem_lamp_cluster(c.ndc, stretch.y * c.slope).z;
    mat4x3 light = mat4x3(0.0);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = lamps_between(first, last, word); bits != 0u; bits &= bits - 1u) {
            int index = word * 32 + findLSB(bits);
            passing lamp = pass_lamp(index, c);
            if (max(lamp.inside.x, stretch.x) >= min(lamp.inside.y, stretch.y))
                continue;
            vec4 shares, spot = vec4(elem_lamp_item(index).cone_axis,
                                     elem_lamp_item(index).cone_offset);
            float along = lamp.nearest - clamp(lamp.nearest, starts.x, ends.w);
            if (spot.xyz == vec3(0.0) && lamp.onset <= stretch.x &&
                length(vec2(lamp.gap, along)) > 3.0 * (ends.w - starts.w))
                shares = distant_shares(lamp, starts, ends);
            else
                shares = close_shares(lamp, spot, c, middles, texel.z);
            light += outerProduct(elem_lamp_item(index).color,
                                  shares * lamp_shadows(index, c, starts, ends));
        }

    for (int i = 0; i < ELEM_GPU_FOG_RUN; i++) {
        float meters = ends[i] - starts[i];
        texel.z++;
        if (light[i] != vec3(0.0) && meters > 0.0)
            store_slice(texel, load_slice(texel) + vec4(light[i] * albedo_of(texel) / meters, 0.0));
    }
}
