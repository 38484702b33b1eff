/* A bolt's shape: a trunk from the cloud to the ground, branches off it, and twigs off those. */
#include "effects/lightning/internal.h"

enum { ELEM__BOLT_TRUNKS = 4, ELEM__BOLT_BRANCHES = 8 }; /* paths; the rest are twigs */

ELEM__PRIVATE double elem__lightning_random(uint32_t *state, double low, double high) {
    *state += 1;
    return elem__mix(low, high, elem__unit(elem__hash(*state)));
}

/* Within +-reach sideways, and less up and down. */
static elem__vec elem__bolt_stray(uint32_t *state, double reach) {
    elem__vec stray;
    stray.x = elem__lightning_random(state, -reach, reach);
    stray.y = elem__lightning_random(state, -reach, reach) * 0.4;
    stray.z = elem__lightning_random(state, -reach, reach);
    return stray;
}

static struct elem_gpu_bolt_point *elem__bolt_points(struct elem_gpu_bolt *bolt, int path) {
    return &bolt->points[(size_t)path * (ELEM_GPU_BOLT_SEGMENTS + 1)];
}

/* Midpoint displacement, equally crooked at every scale. Brightness runs evenly from end to end. */
static void elem__bolt_path(struct elem_gpu_bolt *bolt, int path, elem__vec from, elem__vec to,
                            double first_brightness, double last_brightness, uint32_t *state) {
    const int last = ELEM_GPU_BOLT_SEGMENTS;
    double length = elem__length(elem__sub(to, from));
    struct elem_gpu_bolt_point *points = elem__bolt_points(bolt, path);
    elem__store(points[0].position, from);
    elem__store(points[last].position, to);
    for (int step = last / 2; step > 0; step /= 2)
        for (int i = step; i < last; i += 2 * step) {
            elem__vec sum = elem__add(elem__load(points[i - step].position),
                                      elem__load(points[i + step].position));
            elem__vec stray = elem__bolt_stray(state, 0.42 * length * step / last);
            elem__store(points[i].position, elem__add(elem__scale(sum, 0.5), stray));
        }
    for (int i = 0; i <= last; i++)
        points[i].brightness =
            (float)elem__mix(first_brightness, last_brightness, (double)i / last);
}

/* A fork heads down and outward, and dies out before it reaches the ground. */
static void elem__bolt_fork(struct elem_gpu_bolt *bolt, int path, int parent, double length,
                            uint32_t *state) {
    int at = (int)elem__lightning_random(state, 2, 0.8 * ELEM_GPU_BOLT_SEGMENTS);
    const struct elem_gpu_bolt_point *root = &elem__bolt_points(bolt, parent)[at];
    elem__vec from = elem__load(root->position);
    double angle = elem__lightning_random(state, 0, 2 * ELEM__PI);
    double brightness = root->brightness * elem__lightning_random(state, 0.1, 0.25);
    length = fmin(length * elem__lightning_random(state, 0.4, 1), from.y);
    elem__vec reach = elem__scale(elem__v(cos(angle), -1, sin(angle)), 0.7 * length);
    elem__bolt_path(bolt, path, from, elem__add(from, reach),
                    parent < ELEM__BOLT_TRUNKS ? brightness : 3 * brightness, 0, state);
}

ELEM__PRIVATE void elem__lightning_grow(struct elem_gpu_bolt *bolt, uint32_t seed) {
    uint32_t state = seed;
    elem__vec lower = elem__v(0, 0, 0), lean = elem__bolt_stray(&state, 0.06);
    for (int path = 0; path < ELEM__BOLT_TRUNKS; path++) {
        elem__vec upper = elem__add(elem__add(lower, lean), elem__bolt_stray(&state, 0.1));
        upper.y = 1.1 * (path + 1) / (double)ELEM__BOLT_TRUNKS;
        elem__bolt_path(bolt, path, upper, lower, 1, 1, &state);
        lower = upper;
    }
    for (int i = 0; i < ELEM_GPU_BOLT_PATHS - ELEM__BOLT_TRUNKS; i++) {
        int twig = i >= ELEM__BOLT_BRANCHES;
        int parent =
            twig ? ELEM__BOLT_TRUNKS + i % ELEM__BOLT_BRANCHES : 1 + i % (ELEM__BOLT_TRUNKS - 1);
        elem__bolt_fork(bolt, ELEM__BOLT_TRUNKS + i, parent, twig ? 0.25 : 0.6, &state);
    }
}
