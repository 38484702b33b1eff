#include "base/maths.h"

ELEM__INNER elem__vec elem__v(double x, double y, double z) {
    elem__vec v = {x, y, z};
    return v;
}

ELEM__INNER elem__vec elem__load(const float v[3]) {
    return elem__v(v[0], v[1], v[2]);
}

ELEM__INNER void elem__store(float out[3], elem__vec v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

ELEM__INNER void elem__store4(float out[4], elem__vec v, double w) {
    elem__store(out, v);
    out[3] = (float)w;
}

ELEM__INNER void elem__set4(float out[4], double x, double y, double z, double w) {
    elem__store4(out, elem__v(x, y, z), w);
}

ELEM__INNER elem__vec elem__add(elem__vec a, elem__vec b) {
    return elem__v(a.x + b.x, a.y + b.y, a.z + b.z);
}

ELEM__INNER elem__vec elem__sub(elem__vec a, elem__vec b) {
    return elem__v(a.x - b.x, a.y - b.y, a.z - b.z);
}

ELEM__INNER elem__vec elem__scale(elem__vec v, double factor) {
    return elem__v(v.x * factor, v.y * factor, v.z * factor);
}

ELEM__INNER elem__vec elem__lerp(elem__vec a, elem__vec b, double t) {
    return elem__add(elem__scale(a, 1 - t), elem__scale(b, t));
}

ELEM__INNER elem__vec elem__cross(elem__vec a, elem__vec b) {
    return elem__v(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

ELEM__PRIVATE elem__vec elem__least(elem__vec a, elem__vec b) {
    return elem__v(fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z));
}

ELEM__PRIVATE elem__vec elem__most(elem__vec a, elem__vec b) {
    return elem__v(fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z));
}

ELEM__INNER double elem__dot(elem__vec a, elem__vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ELEM__INNER double elem__length(elem__vec v) {
    return sqrt(elem__dot(v, v));
}

ELEM__PRIVATE elem__vec elem__normalize(elem__vec v) {
    double length = elem__length(v);
    return length > 0 ? elem__scale(v, 1 / length) : v;
}

ELEM__INNER double elem__clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

ELEM__INNER double elem__mix(double a, double b, double t) {
    return a + (b - a) * t;
}

ELEM__PRIVATE double elem__smoothstep(double low, double high, double x) {
    double t = elem__clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

ELEM__INNER double elem__luminance(elem__vec rgb) {
    return elem__dot(rgb, elem__v(0.2126, 0.7152, 0.0722));
}

ELEM__PRIVATE double elem__wrap(double x, double period) {
    return x - period * floor(x / period);
}

ELEM__INNER int elem__finite(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (bits >> 52 & 0x7FF) != 0x7FF;
}

/* The PCG output permutation (Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020). */
ELEM__INNER uint32_t elem__hash(uint32_t x) {
    x = x * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28) + 4)) ^ x) * 277803737u;
    return (x >> 22) ^ x;
}

ELEM__INNER double elem__unit(uint32_t hash) {
    return (hash >> 8) / 16777216.0;
}

ELEM__PRIVATE void elem__matrix_load(double out[16], const float m[16]) {
    for (int i = 0; i < 16; i++)
        out[i] = m[i];
}

ELEM__PRIVATE void elem__matrix_store(float out[16], const double m[16]) {
    for (int i = 0; i < 16; i++)
        out[i] = (float)m[i];
}

ELEM__PRIVATE void elem__matrix_multiply(double out[16], const double a[16], const double b[16]) {
    for (int i = 0; i < 16; i++) {
        out[i] = 0;
        for (int k = 0; k < 4; k++)
            out[i] += a[k * 4 + i % 4] * b[i / 4 * 4 + k];
    }
}

/* Gauss-Jordan elimination with partial pivoting. */
ELEM__PRIVATE int elem__matrix_invert(double out[16], const double m[16]) {
    double rows[4][8], size[4] = {0, 0, 0, 0};
    for (int i = 0; i < 16; i++) {
        rows[i % 4][i / 4] = m[i];
        rows[i % 4][i / 4 + 4] = i % 4 == i / 4;
        size[i / 4] += fabs(m[i]);
    }
    for (int column = 0; column < 4; column++) {
        int best = column;
        for (int r = column + 1; r < 4; r++)
            if (fabs(rows[r][column]) > fabs(rows[best][column]))
                best = r;
        double pivot = rows[best][column];
        if (fabs(pivot) <= 1e-14 * size[column]) /* what is left is rounding */
            return 0;
        for (int c = 0; c < 8; c++) {
            double scaled = rows[best][c] / pivot;
            rows[best][c] = rows[column][c];
            rows[column][c] = scaled;
        }
        for (int r = 0; r < 4; r++) {
            double factor = r == column ? 0 : rows[r][column];
            for (int c = 0; c < 8; c++)
                rows[r][c] -= factor * rows[column][c];
        }
    }
    for (int i = 0; i < 16; i++)
        out[i] = rows[i % 4][i / 4 + 4];
    return 1;
}

ELEM__PRIVATE elem__vec elem__matrix_row(const double m[16], int row) {
    return elem__v(m[row], m[row + 4], m[row + 8]);
}
