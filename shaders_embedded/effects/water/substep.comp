#version 450
// One substep of the shallow-water equations, on a staggered grid with upwind depths and advection
// that conserves momentum (Stelling and Duinmeijer 2003).
#include "effects/water/flow.glsl"

layout(local_size_x = ELEM_GPU_FLOW_WIDE, local_size_y = ELEM_GPU_FLOW_HIGH) in;
layout(binding = 0) uniform sampler2D before;
layout(binding = 1) uniform sampler2D beds;
layout(binding = 0, rgba32f) writeonly uniform image2D after;
layout(std430, binding = 1) readonly buffer source_block {
    elem_gpu_flow_source sources[];
};

const ivec2 GROUP = ivec2(ELEM_GPU_FLOW_WIDE, ELEM_GPU_FLOW_HIGH);
const int RIM = ELEM_GPU_FLOW_RIM, ROW = GROUP.x, CELLS = GROUP.x * GROUP.y;
const int PADDED = CELLS + 2 * ROW; // so that every thread has neighbours; the rim's are never used
const float DRY = 1e-5;             // metres; a face with less is closed

shared vec2 velocity[PADDED], discharge[PADDED];
shared float bed[PADDED], supply[PADDED], depth[PADDED], head[PADDED];
shared uint fastest, sources_near[2];

float bed_at(ivec2 cell) {
    return texelFetch(beds, clamp(cell, ivec2(0), flow.size - 1), 0).r;
}

// The cell just outside an edge is the sea. Else it is like the one inside, and lower by the land's
// own slope or at least by a gentle one, so that a river leaves at its depth and a lake drains.
// Water that runs along the edge is not drawn over it.
void stand_outside(ivec2 cell, ivec2 edge, inout float ground, inout vec4 state) {
    vec3 inside = texelFetch(before, edge + 1, 0).xyz;
    vec2 outward = vec2(notEqual(cell, edge)), squares = inside.yz * inside.yz;
    float heads_out = (dot(squares, outward) + 1e-6) / (squares.x + squares.y + 1e-6);
    state.yz = mix(inside.yz, state.yz, outward);
    state.x = ground < flow.sea ? flow.sea - ground : inside.x;
    if (ground < flow.sea)
        return;
    ground -= max(bed_at(2 * edge - cell) - ground, 1e-3 * heads_out / dot(flow.per_cell, outward));
}

// Drops the velocities that the edges do not allow.
vec2 through_edges(vec2 u, ivec2 cell, bool at_sea) {
    ivec2 last = flow.size - 1;
    float open = at_sea || flow.open_edges != 0 ? flow.top_speed : 0.0;
    float inward = at_sea ? flow.top_speed : 0.0;
    vec2 first_face = vec2(equal(cell, ivec2(-1))), last_face = vec2(equal(cell, last));
    vec2 inner = vec2(lessThan(uvec2(cell), uvec2(last))) * flow.top_speed;
    vec2 beside = vec2(lessThan(uvec2(cell.yx), uvec2(flow.size.yx)));
    return beside * clamp(u, -(inner + first_face * open + last_face * inward),
                          inner + first_face * inward + last_face * open);
}

void find_sources(ivec2 first) {
    uint index = gl_LocalInvocationIndex;
    if (index >= uint(flow.source_count))
        return;
    ivec4 box = sources[index].box;
    if (all(lessThanEqual(ivec4(box.xy, first), ivec4(first + GROUP, box.zw))))
        atomicOr(sources_near[index >> 5u], 1u << (index & 31u));
}

float inflow(ivec2 cell, float ground) {
    float gain = flow.gain + (ground > flow.melt_height ? flow.melt : 0.0);
    for (int word = 0; word * 32 < flow.source_count; word++)
        for (uint bits = sources_near[word]; bits != 0u; bits &= bits - 1u) {
            elem_gpu_flow_source source = sources[word * 32 + findLSB(bits)];
            if (all(lessThanEqual(ivec4(source.box.xy, cell), ivec4(cell, source.box.zw))))
                gain += source.gain;
        }
    return gain;
}

// The depth that passes a face, from the cell upwind, over a bed that rises by `rise` across it.
float face_depth(float u, float here, float there, float rise) {
    return max(u > 0.0 ? here - max(rise, 0.0) : there + min(rise, 0.0), 0.0);
}

// Manning's friction on the whole velocity, implicit: solves u (1 + k sqrt(u^2 + v^2)) = pushed by
// one step of Newton's method. It starts from the last speed, so a steady flow is exact.
float slowed(float pushed, float last, float v, float k) {
    float most = pushed / max(0.5 + sqrt(0.25 + k * pushed), 1.0 + k * abs(v));
    float u = clamp(last, 0.7 * most, most), per_speed = inversesqrt(u * u + v * v + 1e-20);
    float pull = k * u * u * per_speed;
    return (pushed + pull * u) / (1.0 + k * (u * u + v * v) * per_speed + pull);
}

float minmod(float a, float b) {
    return clamp(a, min(b, 0.0), max(b, 0.0));
}

// The new velocity through the face between cells i and i + along. `axis` picks its component.
float accelerated(int i, int along, int across, vec2 axis, float dt) {
    int j = i + along;
    float here = depth[i], there = depth[j], rise = bed[j] - bed[i];
    if (max(here - max(rise, 0.0), there + min(rise, 0.0)) < DRY)
        return 0.0;
    bool east = axis.x != 0.0;
#define OWN(v) (east ? (v).x : (v).y)
#define OTHER(v) (east ? (v).y : (v).x)
    float u = OWN(velocity[i]), q = OWN(discharge[i]);
    vec4 arrives = max(vec4(OWN(discharge[i - along]) + q, -q - OWN(discharge[j]),
                            OTHER(discharge[i - across]) + OTHER(discharge[j - across]),
                            -OTHER(discharge[i]) - OTHER(discharge[j])), 0.0);
    vec4 brings = vec4(OWN(velocity[i - along]), OWN(velocity[j]), OWN(velocity[i - across]),
                       OWN(velocity[i + across]));
    // Along the flow, what passes each centre is reconstructed to second order.
    float behind = OWN(discharge[i - along]) + q, ahead = q + OWN(discharge[j]);
    vec4 steps = vec4(brings.x - OWN(velocity[i - 2 * along]), u - brings.x, brings.y - u,
                      OWN(velocity[j + along]) - brings.y);
    float sharpening = abs(behind) * minmod(steps.y, behind > 0.0 ? steps.x : steps.z) -
                       abs(ahead) * minmod(steps.z, ahead > 0.0 ? steps.y : steps.w);
    float pushed = u + (dot(arrives, brings - u) + 0.4 * sharpening) /
                           max(here + there, dot(arrives, vec4(1.0)));
    // Gravity is weakened where waves would pass the top speed.
    float gravity = min(G, flow.top_speed * flow.top_speed / max(here, there));
    precise float slope = rise + (head[j] - head[i]);
    pushed -= gravity * dt * OWN(flow.per_cell) * slope;

    float h = face_depth(pushed, here, there, rise);
    if (h < DRY)
        return 0.0;
    float v = 0.25 * (OTHER(velocity[i]) + OTHER(velocity[j]) + OTHER(velocity[i - across]) +
                      OTHER(velocity[j - across]));
    return sign(pushed) * slowed(abs(pushed), abs(u), v, dt * flow.friction * pow(h, -4.0 / 3.0));
}

// Divides the time that is left evenly.
float substep_length() {
    float left = clock.left[flow.slot];
    float rate = max(uintBitsToFloat(clock.rate[flow.slot]), flow.least_rate);
    float count = max(ceil(left * rate / ELEM_GPU_FLOW_COURANT), 1.0), dt = left / count;
    if (gl_GlobalInvocationID.xy == uvec2(0)) {
        clock.left[(flow.slot + 1) % 3] = left - dt;
        clock.rate[(flow.slot + 2) % 3] = 0u;
        clock.taken++;
        if (count == 1.0)
            clock.groups[0] = 0u;
    }
    return dt;
}

void main() {
    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    ivec2 first = ivec2(gl_WorkGroupID.xy) * (GROUP - 2 * RIM) - RIM - 1, cell = first + local;
    ivec2 edge = clamp(cell, ivec2(0), flow.size - 1);
    int i = int(gl_LocalInvocationIndex) + ROW;
    bool inside = cell == edge, stored = cell == clamp(cell, ivec2(-1), flow.size - 1);
    vec4 state = stored ? texelFetch(before, cell + 1, 0) : vec4(0.0);
    float ground = texelFetch(beds, edge, 0).r, dt = substep_length();
    bool at_sea = ground < flow.sea;
    bool inner = all(lessThan(uvec2(cell), uvec2(flow.size - 1)));
    if (!inner)
        state.yz = through_edges(state.yz, cell, at_sea);
    if (!inside)
        stand_outside(cell, edge, ground, state);
    velocity[i] = state.yz;
    bed[i] = ground;
    if (i == ROW)
        fastest = sources_near[0] = sources_near[1] = 0u;
    barrier();

    // No cell gives more than it holds.
    vec2 reach = dt * flow.per_cell;
    vec2 leaves = max(state.yz, 0.0) - min(vec2(velocity[i - 1].x, velocity[i - ROW].y), 0.0);
    float gives = state.x / max(dot(leaves, reach), 1.0);
    supply[i] = gives;
    find_sources(first);
    barrier();

    vec2 out_of = state.yz * reach *
                  vec2(face_depth(state.y, gives, supply[i + 1], bed[i + 1] - ground),
                       face_depth(state.z, gives, supply[i + ROW], bed[i + ROW] - ground));
    discharge[i] = out_of; // as a depth
    barrier();

    // Kahan's sum: a float that holds metres cannot take one substep's rain.
    precise float gain = (discharge[i - 1].x - out_of.x) + (discharge[i - ROW].y - out_of.y) +
                         (dt * inflow(cell, ground) + state.w);
    precise float sum = state.x + gain;
    precise float remainder = gain - (sum - state.x);
    float h = inside ? max(sum, 0.0) : state.x;
    depth[i] = h;
    head[i] = h + 0.05 * (h - state.x); // looking ahead damps waves as short as the cells
    barrier();

    if (stored && all(lessThan(uvec2(local - RIM), uvec2(GROUP - 2 * RIM)))) {
        vec2 u = vec2(accelerated(i, 1, ROW, vec2(1.0, 0.0), dt),
                      accelerated(i, ROW, 1, vec2(0.0, 1.0), dt));
        u = inner ? clamp(u, -flow.top_speed, flow.top_speed) : through_edges(u, cell, at_sea);
        state = vec4(inside ? h : 0.0, u, inside && h > 0.0 ? remainder : 0.0);
        imageStore(after, cell + 1, state);
        uint rate = floatBitsToUint(crossing_rate(state.xyz));
        if (rate > fastest)
            atomicMax(fastest, rate);
    }
    barrier();
    if (i == ROW && fastest > clock.rate[(flow.slot + 1) % 3])
        atomicMax(clock.rate[(flow.slot + 1) % 3], fastest);
}
