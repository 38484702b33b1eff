#version 450
#define PASSED out
#include "effects/fire/beds/shape.glsl"
#include "effects/fire/beds/varyings.glsl"

void main() {
    elem_gpu_bed bed = beds[gl_InstanceID];
    center = elem_relative(bed.cell, bed.offset);
    normal = bed.normal;
    float radius = bed.radius, pixel = pixel_at(elem_view_depth(center));
    rise = bed_rise(radius);

    // A bed that would fall between pixels is drawn wider or taller, and fainter to match.
    float facing = abs(dot(normal, elem_toward_eye(center)));
    float seen = 1.3 * radius * facing + dot(rise, vec3(0.9, 0.6, 0.6));
    float wider = max(1.0, 2.0 * pixel / radius);
    radius *= wider;
    rise *= wider;
    float lacking = max(2.0 * pixel - seen * wider, 0.0);
    rise[LIFT] += lacking;
    opacity = seen / (wider * (seen * wider + lacking));
    bed_radius = radius;
    heat = bed.heat;
    strength = bed.strength;
    in_tile = bed.in_tile;
    tiles_per_meter = 1.0 / (ELEM_GPU_BED_TILE * wider);
    bed_index = gl_InstanceID;

    vec3 corner = box_corner(gl_VertexID);
    corner.xz = (2.0 * corner.xz - 1.0) * (REACH * radius + pixel);
    corner.y = corner.y * (rise[LIFT] + rise[MOUND] + rise[LUMPS] + 2.0 * pixel) - pixel;
    gl_Position = elem_to_clip(center + bed_axes(normal) * corner);
}
