#version 450
// Walks each column away from the eye, in place.
#include "effects/fog/column.glsl"
#include "effects/fog/uniforms.h"

layout(local_size_x = 16, local_size_y = 4) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fog_integrate pass;
};

layout(binding = 1, rgba8) uniform restrict readonly image3D lying_map; // see local_fog

const float GROWTH = 2.0;
const int BATCH = 8;

// A wall inside a slice shows part of that slice, also of what lies behind the wall. So a slice
// may be only GROWTH times as dense and as bright as the one before, and hands the rest to the
// next. What is `owed` is light and optical depth.
vec4 hold_back(vec4 slice, vec4 before, float lying, inout vec4 owed) {
    vec4 shown = min(slice, GROWTH * before + vec4(0.0, 0.0, 0.0, lying * slice.a));
    // A thick slice would hide the light that it handed on.
    shown.rgb = mix(shown.rgb, slice.rgb, smoothstep(0.5, 2.0, shown.a)) * opacity(shown.a);
    vec4 paid = vec4(owed.rgb + exp(-owed.a) * shown.rgb, owed.a + shown.a);
    owed.rgb = max(slice.rgb * opacity(slice.a) - shown.rgb, 0.0) * exp(shown.a);
    owed.a = slice.a - shown.a;
    return vec4(paid.rgb / max(opacity(paid.a), 1e-12), paid.a);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID), size = imageSize(grid);
    if (any(greaterThanEqual(texel.xy, size.xy)))
        return;
    vec4 before = vec4(BRIGHTEST), owed = vec4(0.0), sum = vec4(0.0, 0.0, 0.0, 1.0);
    imageStore(grid, texel, sum);
    // Slices are read a batch at a time, so that their reads are waited for together.
    for (int first = 1; first < size.z; first += BATCH) {
        vec4 slices[BATCH];
        float lying[BATCH];
        for (int i = 0; i < BATCH; i++) { // past the edge, GL reads zero and drops writes
            slices[i] = load_slice(ivec3(texel.xy, first + i));
            lying[i] = imageLoad(lying_map, ivec3(texel.xy, first + i)).r;
        }
        for (int i = 0; i < BATCH; i++) {
            vec4 shown = slices[i];
            texel.z = first + i;
            if (pass.holds_back != 0) // the last slice has none to hand anything to
                shown = hold_back(shown, texel.z < size.z - 1 ? before : shown, lying[i], owed);
            before = slices[i];
            sum = vec4(sum.rgb + sum.a * opacity(shown.a) * shown.rgb, sum.a * exp(-shown.a));
            imageStore(grid, texel, pass.sums != 0 ? vec4(min(sum.rgb, BRIGHTEST), sum.a) : stored_slice(shown));
        }
    }
}
