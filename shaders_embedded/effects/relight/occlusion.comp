#version 450
#include "effects/relight/pass.glsl"

// Ground-truth ambient occlusion (Jimenez et al. 2016). The nine texels of each 3x3 block look
// along different slices, and occlusion_blur.comp sums exactly one of each, which leaves no noise.
layout(binding = 0, rgba8) writeonly uniform image2D occlusion;

const int SLICES = 2;

// The cosine between v and the horizon, which starts as `open`, along a way across the window.
float horizon(receiver at, ivec2 pixel, vec3 v, vec2 way, float radius, float offset, float open) {
    vec3 from = at.p + at.n * (2.0 * at.doubt + 0.3 * at.pixel);
    float reach = radius / at.pixel;
    vec2 highest = vec2(open); // and the next: a thin rail is met once, and a wall more often
    for (int i = 0; i < relight.occlusion_steps; i++) {
        float t = (float(i) + offset) / float(relight.occlusion_steps);
        ivec2 tap = pixel + ivec2(round(way * (1.5 + t * t * reach)));
        if (!is_within(relight.area, tap))
            break;
        float depth = elem_scene_depth(tap);
        vec3 d = elem_unproject(vec2(tap) + 0.5, depth) - from;
        float away = length(d) + 1e-9;
        // What stands well in front hides nothing, so it has no dark halo.
        float counts = elem_is_background(depth) ? 0.0 : clamp(2.0 - 2.0 * away / radius, 0.0, 1.0);
        // A tap is rounded off the slice, so only one that is over the plane may raise the horizon.
        counts *= clamp(dot(d, at.n) / away * 12.0 - 0.5, 0.0, 1.0);
        float here = mix(open, dot(d, v) / away, counts);
        highest = max(highest, vec2(here, min(here, highest.x)));
    }
    return clamp(mix(highest.x, highest.y, 0.6), -1.0, 1.0);
}

// The cosine-weighted arcs from v to two horizons, for a normal at the angle `lean`.
float arcs(vec2 angles, float lean) {
    return dot(cos(lean) + 2.0 * angles * sin(lean) - cos(2.0 * angles - lean), vec2(0.25));
}

float open_share(receiver at, ivec2 pixel, ivec2 cell) {
    vec3 v = elem_toward_eye(at.p);
    float radius = min(relight.occlusion_radius, 0.3 * elem_frame.target.size.y * at.pixel);
    float turn = (float(cell.x * 3 + cell.y) + 0.5) / 9.0;
    float offset = (float(cell.y * 3 + (cell.x + cell.y) % 3) + 0.5) / 9.0;
    float seen = 0.0, whole = 1e-6;
    for (int slice = 0; slice < SLICES; slice++) {
        float angle = (float(slice) + turn) * ELEM_GPU_PI / float(SLICES);
        vec2 way = vec2(cos(angle), sin(angle) * sign(elem_frame.target.ndc_per_pixel.y));
        vec3 side = at.moves * vec3(way, 0.0);
        side = normalize(side - v * dot(side, v));
        vec2 n = vec2(max(dot(at.n, v), 1e-3), dot(at.n, side));
        float lean = atan(n.y, n.x), open = sin(lean);
        vec2 horizons = vec2(-acos(horizon(at, pixel, v, -way, radius, offset, open)),
                             acos(horizon(at, pixel, v, way, radius, 1.0 - offset, -open)));
        seen += length(n) * arcs(horizons, lean);
        whole += length(n) * (cos(lean) + lean * open);
        offset = fract(offset + 0.5);
    }
    return seen / whole;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = pixel_of_texel(texel);
    if (!is_within(relight.area, pixel))
        return;
    float depth = elem_scene_depth(pixel);
    vec4 value = vec4(0.0);
    if (is_hosts(pixel, depth)) {
        receiver at = receiver_at(relight.area, pixel, depth,
                                  elem_host_normal(pixel, depth, vec3(0.0)), 0.03);
        // It fades out before its radius is down to a few pixels, or to the depth's rounding.
        float shown =
            clamp(relight.occlusion_radius / (2.0 * at.pixel + 4.0 * at.doubt) - 1.0, 0.0, 1.0);
        value = vec4(at.n * 0.5 + 0.5, 1.0);
        if (shown * relight.occlusion > 0.0)
            value.a = mix(1.0, open_share(at, pixel, texel % 3), shown);
    }
    imageStore(occlusion, texel, value);
}
