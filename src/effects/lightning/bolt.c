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

static float *elem__bolt_point(struct elem_gpu_bolt *bolt, int path, int point) {
    return bolt->points[path * (ELEM_GPU_BOLT_SEGMENTS + 1) + point];
}

/* Midpoint displacement, equally crooked at every scale. Brightness runs evenly from end to end. */
static void elem__bolt_path(struct elem_gpu_bolt *bolt, int path, elem__vec from, elem__vec to,
                            double first_brightness, double last_brightness, uint32_t *state) {
    const int last = ELEM_GPU_BOLT_SEGMENTS;
    double length = elem__length(elem__sub(to, from));
    elem__store4(elem__bolt_point(bolt, path, 0), from, first_brightness);
    elem__store4(elem__bolt_point(bolt, path, last), to, last_brightness);
    for (int step = last / 2; step > 0; step /= 2)
        for (int i = step; i < last; i += 2 * step) {
            elem__vec sum = elem__add(elem__load(elem__bolt_point(bolt, path, i - step)),
                                      elem__load(elem__bolt_point(bolt, path, i + step)));
            elem__vec stray = elem__bolt_stray(state, 0.42 * length * step / last);
            elem__store4(elem__bolt_point(bolt, path, i), elem__add(elem__scale(sum, 0.5), stray),
                         elem__mix(first_brightness, last_brightness, (double)i / last));
        }
}

/* A fork heads down and outward, and dies out before it reaches the ground. */
static void elem__bolt_fork(struct elem_gpu_bolt *bolt, int path, int parent, double length,
                            uint32_t *state) {
    const float *root = elem__bolt_point(
        bolt, parent, (int)elem__lightning_random(state, 2, 0.8 * ELEM_GPU_BOLT_SEGMENTS));
    double angle = elem__lightning_random(state, 0, 2 * ELEM__PI);
    double brightness = root[3] * elem__lightning_random(state, 0.1, 0.25);
    length = fmin(length * elem__lightning_random(state, 0.4, 1), root[1]);
    elem__vec reach = elem__scale(elem__v(cos(angle), -1, sin(angle)), 0.7 * length);
    elem__bolt_path(bolt, path, elem__load(root), elem__add(elem__load(root), reach),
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
