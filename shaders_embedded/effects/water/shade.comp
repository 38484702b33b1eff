#version 450
// Draws the water, and the wet ground beside it, into the picture.
#include "effects/water/light.glsl"
#include "effects/water/trace.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) uniform image2D picture;
layout(binding = 1) writeonly uniform uimage2D samples_taken;

const float WET = 0.55;  // what is left of a soaked surface's brightness
const float ABYSS = 1e4; // metres of water where nothing is behind it

// A pixel's ray, on which t is the view depth, and the scene that it meets.
struct sight {
    vec2 window;
    vec3 origin, direction;
    float scene; // NOWHERE for the background
};

float scene_at(vec2 window) {
    float depth = elem_scene_depth(ivec2(window));
    return elem_is_background(depth) ? NOWHERE : elem_view_depth(elem_unproject(window, depth));
}

vec3 point_on(sight ray, float t) {
    return ray.origin + t * ray.direction;
}

spot spot_on(sight ray, float t) {
    spot s = spot(point_on(ray, t), mat2(0.0), 0.0, 0.0, vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
    float scale = elem_frame.camera.orthographic != 0.0 ? 1.0 : t;
    vec3 x = elem_frame.camera.ray_x * (scale * elem_frame.target.ndc_per_pixel.x);
    vec3 y = elem_frame.camera.ray_y * (scale * elem_frame.target.ndc_per_pixel.y);
    s.width = length(x);
    if (on_grid(grid_uv(s.p.xz)))
        read_grid(s, grid_uv(s.p.xz));
    vec3 n = vec3(-s.slope.x, 1.0, -s.slope.y);
    float facing = dot(ray.direction, n);
    vec2 onto = ray.direction.xz / (facing < 0.0 ? min(facing, -1e-3) : max(facing, 1e-3));
    s.footprint = mat2(x.xz - onto * dot(x, n), y.xz - onto * dot(y, n));
    return s;
}

// The share of the cells about a place that water has lately covered. Each counts as wet or dry, and
// a cubic B-spline mixes them, whose contours do not show the grid.
float lately_covered(vec2 uv) {
    vec2 at = uv * look.size - 0.5, f = fract(at);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i & 1, i >> 1), t = mix(f, 1.0 - f, side), u = 1.0 - t;
        vec2 outer = u * u * u / 6.0, inner = 2.0 / 3.0 + t * t * (0.5 * t - 1.0);
        vec2 low = mix(outer, inner, side), high = mix(inner, outer, side);
        vec4 cells = textureGather(elem_water_map, (at - f + 2.0 * side) / look.size, 2);
        sum += dot(smoothstep(0.5 * look.film, 3.0 * look.film, cells),
                   vec4(low.x, high.x, high.x, low.x) * vec4(high.yy, low.yy));
    }
    return sum;
}

// Waves wet a band above the level, and a flood all that it has lately covered.
float wetness(vec3 p) {
    float above = p.y - level_at(p.xz), band = 0.04 + 2.0 * look.swash;
    vec2 uv = grid_uv(p.xz);
    vec4 cell = on_grid(uv) ? grid_at(uv) : vec4(0.0);
    if (above > 1.5 * band && cell.b < 0.5 * look.film)
        return 0.0;
    float ragged = 0.5 + rough_pattern(LACE, 1.0, p.xz, 0.001 * length(p)).g;
    float lapped = (1.0 - look.ice) * (1.0 - smoothstep(0.4, 1.0, above / (band * ragged)));
    if (!on_grid(uv))
        return lapped;
    float covered = lately_covered(uv);
    covered += 2.0 * (ragged - 1.0) * covered * (1.0 - covered);
    return max(lapped * smoothstep(0.02, 0.25, covered),
               smoothstep(0.25, 0.7, covered) * (1.0 - smoothstep(0.05, 0.3, p.y - cell.g - cell.b)));
}

// The light of water that hides all behind it.
vec3 deep_color(vec3 light) {
    return look.color * light;
}

// The bed as the waves bend it. It must not take in what stands before the water.
vec3 refracted(sight ray, spot s, vec2 waves, float t, inout float behind) {
    vec2 bend = 0.3 * waves * min(behind, 1.5);
    vec2 window = within_area(window_of(elem_to_clip(s.p + vec3(bend.x, 0.5 * (bend.x + bend.y), bend.y))));
    float there = scene_at(window);
    if (there <= t || ray.scene <= t)
        return elem_picture_at(ivec2(ray.window));
    behind = min((there - t) * length(ray.direction), ABYSS);
    return elem_picture_at(ivec2(window));
}

// Seen from under the surface, the sky fills a cone overhead, and outside it the deep is mirrored.
vec3 underside(sight ray, spot s, vec3 n, vec3 sun, vec3 deep) {
    vec3 d = normalize(ray.direction), out_of = refract(d, -n, INDEX);
    float passes = out_of == vec3(0.0) ? 0.0 : 1.0 - mean_fresnel(dot(out_of, n), 0.0);
    // Troughs mirror the lit bed and crests the gloom, in bands that follow the waves.
    float tilt = dot(s.slope, d.xz);
    vec3 mirrored = deep * (0.7 + 3.2 * smoothstep(-0.1, 0.14, tilt) + 2.0 * d.y);
    if (passes <= 0.0)
        return mirrored;
    out_of.y = abs(out_of.y);
    float spread = 2e-3 + s.variance;
    vec3 above = sky_toward(s.p, out_of, 0.1) +
                 sun * (0.02 / spread) * exp((dot(out_of, elem_frame.light.direction) - 1.0) / spread);
    vec2 window = within_area(window_of(elem_to_clip(s.p + 0.5 * vec3(s.slope.x, 0.0, s.slope.y))));
    if (ray.scene < NOWHERE && scene_at(window) < NOWHERE)
        above = elem_picture_at(ivec2(window));
    return mix(mirrored, above, passes);
}

vec3 from_below(sight ray, spot s, bool at_surface, float eye_depth, vec3 sun, vec3 light, float white) {
    vec3 d = normalize(ray.direction), n = normalize(vec3(-s.slope.x, 1.0, -s.slope.y));
    float path = min(distance(s.p, ray.origin), ABYSS), down = max(level_at(s.p.xz) - s.p.y, 0.0);
    // The glow is that of the depth from which most of it comes, and brighter toward the sun.
    float toward_sun = 0.5 + 0.5 * dot(d, normalize(elem_frame.light.direction + UP));
    vec3 reach = min(vec3(path), 1.0 / look.extinction);
    vec3 deep = deep_color(light) * exp(-0.5 * look.extinction * max(eye_depth - d.y * reach, 0.0)) *
                (1.5 + 4.0 * toward_sun * toward_sun * toward_sun);
    vec3 seen = deep;
    if (at_surface)
        seen = mix(underside(ray, s, n, sun, deep), 0.4 * light, white);
    else if (ray.scene < NOWHERE)
        seen = elem_picture_at(ivec2(ray.window)) * WET * exp(-0.6 * look.extinction * down) *
               mix(vec3(1.0), vec3(caustics(s, s.p, down)), sun / (light + 1e-9));
    return mix(deep, seen, exp(-look.extinction * path));
}

// Something on the screen that the water mirrors. It is kept apart, since it has its own haze.
struct image {
    vec3 color, place;
    float share;
};

// Returns the rest of the light that leaves the surface, and in alpha the share of the scene's that is in it.
vec4 from_above(sight ray, spot s, vec2 level_slope, float t, float behind, vec3 sun, vec3 light, float white,
                out image far) {
    vec3 v = -normalize(ray.direction), n = normalize(vec3(-s.slope.x, 1.0, -s.slope.y));
    float sigma = sqrt(s.variance), cosine = max(dot(n, v), 0.0);
    float fresnel = mean_fresnel(cosine, s.variance);
    // At a grazing angle, the slopes that one sees lean toward the eye.
    vec3 mirror = reflect(-v, n);
    mirror = normalize(vec3(mirror.x, abs(mirror.y) + 0.01 + sigma * sigma / (sigma + 2.0 * cosine + 1e-6), mirror.z));

    vec3 found, glints = vec3(0.0), lamps = vec3(0.0);
    vec4 scene = mirrored_scene(s, ray.window, mirror, found);
    add_lamps(s, v, scene.a > 0.0 ? distance(found, s.p) : NOWHERE, glints, lamps);
    glints += sun * (glitter(s, v, elem_frame.light.direction, vec2(0.004)) * (1.0 - scene.a));
    vec3 mirrored = sky_toward(s.p, mirror, min(1.2 * sigma, 0.5)) * (elem_open_sky(s.p, UP) * (1.0 - scene.a));
    far = image(scene.rgb, found, scene.a * fresnel * (1.0 - white));
    light += lamps;

    // Light goes down to the bed and comes back along the bent ray.
    vec3 bed = refracted(ray, s, s.slope - level_slope, t, behind);
    float sink = max(dot(v, normalize(vec3(-level_slope.x, 1.0, -level_slope.y))), 0.02), down = behind * sink;
    float path = min(behind, down * inversesqrt(1.0 - (1.0 - sink * sink) / (INDEX * INDEX)));
    vec3 through = exp(-look.extinction * (path + down));
    if (through.g > 0.02)
        bed *= WET * mix(vec3(1.0), vec3(caustics(s, s.p - behind * v, down)), sun * max(elem_frame.light.direction.y, 0.0) / (light + 1e-9));
    // Crests glow, and so do the bubbles under white water.
    float glow = 1.0 + clamp(2.0 * s.height, -0.4, 1.0);
    vec3 body = bed * through + (deep_color(light) * glow + light * 0.5 * s.churning * look.foam * sqrt(look.color)) * (1.0 - through);

    vec3 color = mix(mix(body, mirrored, fresnel) + min(glints, 500.0),
                     light * mix(0.6 + 0.6 * min(look.color, 0.25), vec3(0.72, 0.8, 0.86), s.frozen), white);
    return vec4(color, through.g * (1.0 - fresnel) * (1.0 - white));
}

// Finds the point to shade: the surface, or for a diver perhaps the scene. Returns NOWHERE for none.
float find(sight ray, float start, float eye_depth, out bool at_surface) {
    if (eye_depth > 0.0) {
        float t = ray.direction.y > 1e-6 ? start + eye_depth / ray.direction.y : NOWHERE;
        at_surface = t < min(ray.scene, ABYSS);
        return min(min(t, ray.scene), ABYSS);
    }
    at_surface = true; // past the scene too, since waves run up it and far land is drawn coarsely
    float t = trace(ray.origin, ray.direction, start, min(ray.scene + 0.02 * abs(ray.scene) + 1.0, 1e7));
    return t < NOWHERE && elem_clip_distance(point_on(ray, t)) >= 0.0 ? t : NOWHERE;
}

// How deep the scene lies under the surface, and how much of the pixel the grid says is water.
float contact_with(sight ray, inout spot s, float t, out float present) {
    vec3 n = normalize(vec3(-s.slope.x, 1.0, -s.slope.y));
    float contact = min((ray.scene - t) * max(abs(dot(ray.direction, n)), 0.01), ABYSS);
    vec2 uv = grid_uv(s.p.xz);
    s.depth = max(contact, 0.0);
    present = 1.0;
    if (!on_grid(uv))
        return contact;
    vec4 cell = grid_at(uv);
    s.depth = max(cell.r - cell.g, 0.0);
    present = smoothstep(0.0, 2.0 * look.film, s.depth);
    float coarseness = 1.5 * s.width; // of the drawn land
    if (coarseness > 0.1 && ray.scene < NOWHERE && abs(point_on(ray, ray.scene).y - cell.g) < coarseness)
        contact = max(contact, s.depth);
    return contact;
}

void main() {
    ivec2 pixel = look.area.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, look.area.zw)))
        return;
    sight ray;
    ray.window = vec2(pixel) + 0.5;
    ray.scene = scene_at(ray.window);
    elem_ray(elem_pixel_to_ndc(ray.window), ray.origin, ray.direction);
    float start = elem_view_depth(elem_unproject(ray.window, 1.0 - elem_frame.target.far_depth));
    vec3 first = point_on(ray, start);
    float eye_depth = level_at(first.xz) - first.y;
    if (on_grid(grid_uv(first.xz)) && first.y < grid_at(grid_uv(first.xz)).g)
        eye_depth = 0.0;
    bool diving = eye_depth > 0.0, at_surface;
    float t = find(ray, start, eye_depth, at_surface), cover = 0.0, contact = 0.0;

    spot s;
    vec2 level_slope;
    if (t < NOWHERE) {
        s = spot_on(ray, t);
        level_slope = s.slope;
        contact = contact_with(ray, s, t, cover);
        if (diving) { // the scene behind the surface is not its bed
            contact = ABYSS;
            s.depth = on_grid(grid_uv(s.p.xz)) ? s.depth : ABYSS;
        }
        if (at_surface && contact > -3.0 * look.swash)
            add_relief(s, contact);
        contact += min(s.height, 2.0 * look.swash);
        cover = diving ? 1.0 : cover * smoothstep(0.0, 0.015 + 0.1 * min(s.width, 0.5), contact);
    }
    float wet = cover < 1.0 && ray.scene < NOWHERE ? wetness(point_on(ray, ray.scene)) : 0.0;
    if (cover + wet == 0.0)
        return;

    vec4 water = vec4(0.0);
    image far = image(vec3(0.0), vec3(0.0), 0.0);
    vec3 place = cover > 0.0 ? s.p : point_on(ray, ray.scene);
    float shown = 1.0;
    if (cover > 0.0) {
        float white = s.foam + (s.frozen > 0.0 ? frost(s) : 0.0);
        vec3 lit_at = diving ? vec3(first.x, first.y + eye_depth, first.z) : s.p;
        float sunny = elem_sunny(lit_at, UP), open = elem_open_sky(lit_at, UP);
        elem_gpu_light_level level = elem_level_at(lit_at);
        vec3 n = normalize(vec3(-s.slope.x, 1.0, -s.slope.y)), sun = level.color * sunny;
        vec3 light = level.up * open + sun * max(dot(n, elem_frame.light.direction), 0.0);
        float behind = max(contact, 0.0) / max(abs(dot(normalize(ray.direction), normalize(vec3(-level_slope.x, 1.0, -level_slope.y)))), 0.02);
        if (diving) {
            shown = at_surface ? 0.0 : WET * exp(-look.extinction.g * distance(s.p, ray.origin));
            water.rgb = from_below(ray, s, at_surface, eye_depth, sun, light, white);
        } else {
            water = from_above(ray, s, level_slope, t, behind, sun, light, white, far);
        }
    }

    // The veils come last, when few values hold registers, and one loop serves for both.
    vec3 passed = vec3(0.0), added = vec3(0.0);
    int turn = int(far.share > 0.0);
    do {
        elem_veil(turn > 0 ? far.place : place, passed, added);
        if (turn > 0)
            far.color = far.color * passed + added;
    } while (--turn >= 0);
    if (!diving) {
        water.rgb += far.share * max(far.color - added, 0.0) / (passed + 1e-4);
        water = vec4(water.rgb * passed + added, water.a * passed.g);
        shown = water.a;
    }
    vec4 color = imageLoad(picture, pixel);
    color.rgb = max(color.rgb - elem_picture_at(pixel) * passed * (wet * (1.0 - WET)), 0.0);
    imageStore(picture, pixel, mix(color, vec4(clamp(water.rgb, 0.0, 16384.0), color.a * water.a), cover));
    // The edges of what the water hides must not show in the pixel's other samples.
    if (elem_frame.target.samples > 0.0 && mix(1.0, shown, cover) < 0.15)
        imageStore(samples_taken, pixel, uvec4(0xFFFFFFFFu >> 32 - int(elem_frame.target.samples)));
}
