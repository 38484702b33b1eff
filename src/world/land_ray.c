/* Where a ray meets the land. Inside, x and z count cells from the first centre. */
#include "world/land.h"

/* When a coordinate next crosses a multiple of `side`, and between which two it is till then. */
static double elem__land_crossing(double start, double rate, double t, int side, int *index) {
    double at = floor((start + rate * t + (rate < 0 ? -1e-6 : 1e-6)) / side);
    *index = (int)fmax(at, 0);
    return fabs(rate) < 1e-30 ? 1e30 : ((at + (rate > 0)) * side - start) / rate;
}

static double elem__land_leaving(elem__vec from, elem__vec way, double t, int side, int index[2]) {
    return fmin(elem__land_crossing(from.x, way.x, t, side, &index[0]),
                elem__land_crossing(from.z, way.z, t, side, &index[1]));
}

/* Within one cell the ray's height over the ground is a parabola, which three samples give exactly.
 * Returns its first root as a share of the way from `t` to `end`, or -1. */
static double elem__land_root(const elem__land *land, elem__vec from, elem__vec way, double t,
                              double end) {
    double over[3];
    for (int i = 0; i < 3; i++) {
        elem__vec p = elem__add(from, elem__scale(way, elem__mix(t, end, 0.5 * i)));
        over[i] = p.y - elem__land_height(land, p.x, p.z);
    }
    double a = 2 * (over[0] + over[2]) - 4 * over[1], b = over[2] - over[0] - a;
    double square = b * b - 4 * a * over[0], below = square < 0 ? 0 : sqrt(square) - b;
    return over[0] < 0 ? 0 : below > 0 && below >= 2 * over[0] ? 2 * over[0] / below : -1;
}

/* Narrows span[0]..span[1] to where a coordinate lies between two values. */
static void elem__land_clip(double span[2], double start, double rate, double low, double high) {
    if (fabs(rate) < 1e-30) {
        span[1] = start < low || start > high ? -1 : span[1];
        return;
    }
    span[0] = fmax(span[0], ((rate > 0 ? low : high) - start) / rate);
    span[1] = fmin(span[1], ((rate > 0 ? high : low) - start) / rate);
}

ELEM__PRIVATE double elem__land_ray(const elem__land *land, elem__vec from, elem__vec way,
                                    double reach) {
    double span[2] = {0, fmin(reach, 1e16)};
    from = elem__sub(from, land->corner);
    from = elem__v(from.x / land->cell[0] - 0.5, from.y, from.z / land->cell[1] - 0.5);
    way = elem__v(way.x / land->cell[0], way.y, way.z / land->cell[1]);
    elem__land_clip(span, from.x, way.x, -0.5, land->size[0] - 0.5);
    elem__land_clip(span, from.z, way.z, -0.5, land->size[1] - 0.5);
    elem__land_clip(span, from.y, way.y, -1e20, land->high + 1.0);
    if (span[0] > span[1])
        return -1;
    /* From where it enters, so that a far start costs no precision, to where it must have hit. */
    from = elem__add(from, elem__scale(way, span[0]));
    double last = span[1] - span[0];
    if (way.y < 0)
        last = fmin(last, fmax((land->low - 1.0 - from.y) / way.y, 0));
    for (double t = 0;;) {
        int tile[2], cell[2];
        double end = fmin(elem__land_leaving(from, way, t, ELEM__LAND_TILE, tile), last);
        for (int i = 0; i < 2; i++)
            tile[i] = tile[i] < land->tile_count[i] ? tile[i] : land->tile_count[i] - 1;
        if (from.y + way.y * (way.y < 0 ? end : t) <=
            land->tiles[tile[1] * land->tile_count[0] + tile[0]][1]) {
            end = fmin(elem__land_leaving(from, way, t, 1, cell), last);
            double share = elem__land_root(land, from, way, t, end);
            if (share >= 0)
                return span[0] + elem__mix(t, end, share);
        }
        if (end >= last || end <= t)
            return -1;
        t = end;
    }
}
