#version 450
// One row of one layer of the waves: a sum of deep-water waves with random phases (Tessendorf
// 2001), over the columns of the spectrum first and then along the row.
#include "base/hash.glsl"
#include "base/types.glsl"
#include "effects/water/look.h"

layout(local_size_x = ELEM_GPU_WAVE_TEXELS) in;
layout(binding = 0, rgba16f) writeonly uniform image2DArray layers;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) waves_block {
    elem_gpu_waves waves;
};

const int HIGHEST = ELEM_GPU_WAVE_HIGHEST, COLUMNS = 2 * HIGHEST + 1;
const float TURN = 2.0 * ELEM_GPU_PI;

shared vec4 columns[COLUMNS]; // the complex sums for the height and for the slope along z
shared float powers[COLUMNS];

vec2 phasor(float turns) {
    float angle = TURN * (fract(turns) - 0.5);
    return -vec2(cos(angle), sin(angle));
}

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Every octave is equally steep, as in Phillips' saturated range, and most waves run with the wind.
void sum_column(int column, float z, uint band) {
    vec4 sum = vec4(0.0);
    float power = 0.0;
    for (int row = 0; row < COLUMNS; row++) {
        vec2 k = vec2(column, row) - float(HIGHEST);
        float size = length(k);
        if (size < float(ELEM_GPU_WAVE_LOWEST) || size > float(HIGHEST))
            continue;
        uint luck = elem_hash(uint(row + COLUMNS * column) + (band << 12u));
        float with_wind = 0.5 + 0.5 * dot(k, waves.bands[band].xy) / size;
        with_wind *= with_wind;
        float height = (0.12 + with_wind * with_wind) * (0.3 + elem_unit(elem_hash(luck))) / (size * size);
        float hertz = sqrt(9.81 * TURN * size / waves.bands[band].z) / TURN;
        float turns = floor(hertz * ELEM_GPU_WAVE_PERIOD) * waves.turn;
        vec2 wave = height * phasor(k.y * z + elem_unit(luck) - turns);
        sum += vec4(wave, k.y * wave);
        power += 0.5 * height * height * size * size;
    }
    columns[column] = sum;
    powers[column] = power;
}

vec4 sum_row(float x) {
    vec2 onward = phasor(x), wave = phasor(-float(HIGHEST) * x);
    vec4 sum = vec4(0.0);
    for (int column = 0; column < COLUMNS; column++) {
        vec2 height = times(columns[column].xy, wave);
        sum += vec4(-float(column - HIGHEST) * height.y, -times(columns[column].zw, wave).y,
                    height.x, powers[column]);
        wave = times(wave, onward);
    }
    sum.xyz *= inversesqrt(sum.w) * vec3(1.0, 1.0, 1.0 / TURN);
    return vec4(sum.xyz, dot(sum.xy, sum.xy));
}

vec2 luck_at(vec2 cell, float cells) {
    uvec2 at = uvec2(mod(cell + cells + 0.5, cells));
    uint luck = elem_hash(at.x + (at.y << 8u) + (uint(cells) << 16u));
    return vec2(elem_unit(luck), elem_unit(elem_hash(luck)));
}

vec2 smooth_noise(vec2 uv, float cells) {
    vec2 cell = floor(uv * cells), f = smoothstep(0.0, 1.0, uv * cells - cell);
    return mix(mix(luck_at(cell, cells), luck_at(cell + vec2(1.0, 0.0), cells), f.x),
               mix(luck_at(cell + vec2(0.0, 1.0), cells), luck_at(cell + 1.0, cells), f.x), f.y);
}

// The distances to the two nearest of a scatter of points (Worley 1996).
vec2 cellular(vec2 uv, float cells) {
    vec2 nearest = vec2(9.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(uv * cells) + vec2(i % 3, i / 3) - 1.0;
        float away = distance(cell + luck_at(cell, cells), uv * cells);
        nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
    }
    return nearest;
}

// Lace for foam, two clouds, and the distance to a crack.
vec4 noise(vec2 uv) {
    vec2 clouds = vec2(0.5);
    for (float cells = 4.0, share = 0.75; cells < 65.0; cells *= 2.0, share *= 0.55)
        clouds += share * (smooth_noise(uv, cells) - 0.5);
    vec2 holes = cellular(uv + 0.07 * clouds, 9.0), plates = cellular(uv + 0.05 * clouds, 3.0);
    float lace = 0.62 * holes.x + 0.38 * cellular(uv + 0.04 * clouds.yx, 23.0).x + 0.5 * (clouds.x - 0.5);
    return vec4(clamp(1.15 * lace, 0.0, 1.0), clouds, plates.y - plates.x);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec2 uv = vec2(texel.xy) / float(ELEM_GPU_WAVE_TEXELS);
    bool moves = texel.z < ELEM_GPU_WAVE_BANDS;
    if (moves && texel.x < COLUMNS)
        sum_column(texel.x, uv.y, uint(texel.z));
    barrier();
    imageStore(layers, texel, moves ? sum_row(uv.x) : noise(uv));
}
