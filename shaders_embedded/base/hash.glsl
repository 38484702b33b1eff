#pragma once

// The PCG output permutation (Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020).
uint elem_hash(uint x) {
    x = x * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28u) + 4u)) ^ x) * 277803737u;
    return (x >> 22u) ^ x;
}

// 0 <= result < 1
float elem_unit(uint hash) {
    return float(hash >> 8u) * (1.0 / 16777216.0);
}
