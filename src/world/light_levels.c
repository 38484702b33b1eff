/* The light by height, as a table for the shaders. Effects name the heights at which it bends. */
#include "world/internal.h"

ELEM__PRIVATE void elem__light_level(elem_context *el, double y) {
    elem__light_levels *levels = &el->world->levels;
    int at = 0;
    while (at < levels->count && levels->y[at] < y - 0.01)
        at++;
    if (levels->count == ELEM_GPU_LIGHT_LEVELS || (at < levels->count && levels->y[at] < y + 0.01))
        return;
    memmove(levels->y + at + 1, levels->y + at, (size_t)(levels->count++ - at) * sizeof y);
    levels->y[at] = y;
}

static void elem__light_levels_make(elem_context *el) {
    elem__world *world = el->world;
    elem__light_levels *levels = &world->levels;
    const elem__light *ground = &world->ground_light;
    struct elem_gpu_light_levels gpu;
    float heights[ELEM_GPU_LIGHT_LEVELS];
    memset(&gpu, 0, sizeof gpu);
    levels->count = 0;
    levels->known = 1;
    for (elem__effect *effect = world->effects; effect; effect = effect->next)
        if (effect->enabled && effect->light_levels && !el->host_light_set)
            effect->light_levels(effect);
    for (int i = 0; i < ELEM_GPU_LIGHT_LEVELS; i++)
        heights[i] = 1e30f;
    for (int i = 0; i < levels->count; i++) {
        elem__light light = elem__light_make(el, levels->y[i], world->light_ceiling,
                                             ELEM__LIGHT_STEPS, ground->exposure);
        /* The ambient table and the reflection are of the ground's sky, which is the brighter. */
        double sky = fmin((elem__luminance(light.clear_up) + 1e-30) /
                              (elem__luminance(ground->clear_up) + 1e-30),
                          1);
        struct elem_gpu_light_level level;
        elem__store(level.color, light.color);
        elem__store(level.up, light.up);
        elem__store(level.down, light.down);
        level.detail = (float)(sky * (1 - light.flatness));
        level.mirror = (float)(sky * (1 - light.fogged));
        /* However far apart the levels are, no two may round to one height. */
        heights[i] = level.height =
            (float)fmax(levels->y[i] - levels->y[0], i ? heights[i - 1] * 1.000001 : 0);
        levels->span = level.height;
        memcpy(&gpu.rows[3 * (size_t)i], &level, sizeof level);
    }
    memcpy(gpu.heights, heights, sizeof heights);
    if (levels->count > 1 && memcmp(&gpu, &levels->uploaded, sizeof gpu) != 0) { /* NOLINT: bits */
        levels->uploaded = gpu;
        elem__shared_write(el, offsetof(elem__shared_block, levels), &gpu, sizeof gpu);
    }
}

ELEM__PRIVATE void elem__light_levels_publish(elem_context *el) {
    elem__world *world = el->world;
    const elem__light_levels *levels = &world->levels;
    double exposure = elem__shared_light(el)->exposure;
    if (!levels->known)
        elem__light_levels_make(el);
    if (levels->count < 2)
        return;
    el->frame.column.lowest = (float)(levels->y[0] - el->camera.eye.y);
    el->frame.column.span = levels->span;
    el->frame.column.gain = (float)(exposure / world->ground_light.exposure);
    el->frame.column.last = levels->count - 2;
}
