#version 450
#include "effects/paving/pass.glsl"

// Finds the strokes that may show in each tile of the view.
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = ELEM_GPU_PAVING_STROKES) readonly buffer stroke_block {
    elem_gpu_stroke strokes[];
};
layout(std430, binding = ELEM_GPU_PAVING_BINS) writeonly buffer bin_block {
    uint bins[];
};

// A cone around the tile's rays, and the view depths at which they can meet a patch.
struct Beam {
    vec3 origin, axis;
    vec2 radius; // at depth 0, and its growth a metre
    vec2 depths;
};

vec2 patch_depths(vec2 middle, vec2 half_size) {
    vec2 depths = vec2(1e30, -1e30), rises = depths;
    for (int corner = 0; corner < 4; corner++) {
        vec3 origin, ray;
        elem_ray(middle + half_size * (vec2(corner & 1, corner >> 1) * 2.0 - 1.0), origin, ray);
        vec2 hits = (paving.heights - origin.y) / (abs(ray.y) > 1e-6 ? ray.y : 1e-6);
        depths = vec2(min(depths.x, min(hits.x, hits.y)), max(depths.y, max(hits.x, hits.y)));
        rises = vec2(min(rises.x, ray.y), max(rises.y, ray.y));
    }
    bool has_horizon = rises.x <= 1e-6 && rises.y >= -1e-6;
    return has_horizon ? vec2(-1e30, 1e30) : depths;
}

Beam tile_beam(ivec2 tile) {
    vec2 size = 2.0 / vec2(paving.tiles), middle = (vec2(tile) + 0.5) * size - 1.0;
    // A far stroke is blurred over a little more than a pixel.
    vec2 half_size = 0.5 * size + 2.0 * abs(elem_frame.target.ndc_per_pixel);
    vec3 x = half_size.x * elem_frame.camera.ray_x;
    vec3 y = half_size.y * elem_frame.camera.ray_y;
    float parallel = elem_frame.camera.orthographic;
    Beam beam;
    elem_ray(middle, beam.origin, beam.axis);
    beam.axis = normalize(beam.axis);
    beam.radius = max(length(x + y), length(x - y)) * vec2(parallel, 1.0 - parallel);
    beam.depths = patch_depths(middle, half_size);
    return beam;
}

bool touches(Beam beam, elem_gpu_stroke stroke) {
    float radius = stroke.radius * STROKE_SPREAD, depth = elem_view_depth(stroke.from);
    float run = elem_view_depth(stroke.along);
    vec2 depths = vec2(max(depth + min(run, 0.0) - radius, beam.depths.x),
                       min(depth + max(run, 0.0) + radius, beam.depths.y));
    // Seen down the beam's axis, the stroke must pass within both radii of it.
    vec3 from = cross(stroke.from - beam.origin, beam.axis);
    vec3 along = cross(stroke.along, beam.axis);
    vec3 nearest = from + along * saturate(-dot(from, along) / (dot(along, along) + 1e-12));
    return depths.x <= depths.y &&
           length(nearest) <= radius + beam.radius.x + beam.radius.y * depths.y;
}

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile, paving.tiles)))
        return;
    Beam beam = tile_beam(tile);
    int bin = (tile.y * paving.tiles.x + tile.x) * ELEM_GPU_PAVING_BIN_WORDS;
    uint words = 0u;
    for (int word = 0; word * 32 < paving.strokes; word++) {
        uint bits = 0u;
        for (int bit = 0; bit < min(32, paving.strokes - word * 32); bit++)
            bits |= uint(touches(beam, strokes[word * 32 + bit])) << bit;
        bins[bin + 1 + word] = bits;
        words |= uint(bits != 0u) << word;
    }
    bins[bin] = words;
}
