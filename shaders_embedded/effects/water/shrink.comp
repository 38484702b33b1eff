#version 450
// One mipmap level of the waves. A driver's own mipmaps take a draw for each level of each layer.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) readonly uniform image2DArray finer;
layout(binding = 1, rgba16f) writeonly uniform image2DArray coarser;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel.xy, imageSize(coarser).xy)))
        return;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += imageLoad(finer, ivec3(2 * texel.xy + ivec2(i & 1, i >> 1), texel.z));
    imageStore(coarser, texel, 0.25 * sum);
}
