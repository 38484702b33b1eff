#version 450
#include "effects/fire/beds/shape.glsl"

flat out vec3 center, normal, rise;
flat out vec4 look, tile; // see draw.frag

void main() {
    elem_gpu_bed bed = beds[gl_InstanceID];
    center = elem_relative(bed.cell.xyz, bed.offset.xyz);
    normal = bed.normal.xyz;
    float radius = bed.offset.w, pixel = pixel_at(elem_view_depth(center));
    rise = bed_rise(radius);

    // A bed that would fall between pixels is drawn wider or taller, and fainter to match.
    float facing = abs(dot(normal, elem_toward_eye(center)));
    float seen = 1.3 * radius * facing + dot(rise, vec3(0.9, 0.6, 0.6));
    float wider = max(1.0, 2.0 * pixel / radius);
    radius *= wider;
    rise *= wider;
    float lacking = max(2.0 * pixel - seen * wider, 0.0);
    rise.x += lacking;
    look = vec4(radius, bed.normal.w, bed.look.z, seen / (wider * (seen * wider + lacking)));
    tile = vec4(bed.look.xy, 1.0 / (ELEM_GPU_BED_TILE * wider), gl_InstanceID);

    vec3 corner = box_corner(gl_VertexID);
    corner.xz = (2.0 * corner.xz - 1.0) * (REACH * radius + pixel);
    corner.y = corner.y * (rise.x + rise.y + rise.z + 2.0 * pixel) - pixel;
    gl_Position = elem_to_clip(center + bed_axes(normal) * corner);
}
