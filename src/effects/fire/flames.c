/* The host's flames, to records and lamps. */
#include "effects/fire/internal.h"

ELEM_API elem_flame elem_flame_defaults(void) {
    elem_flame flame = {
        {0, 0, 0}, 0.5f, 0.8f, 1, 1, 1, 1, {3, 0.85f, 0.09f}, 1, 1, {1, {0, 0, 0}, {0, 0, 0}, 0},
        0};
    return flame;
}

static elem_result elem__flame_check(elem__env *env, const elem_flame *flame, size_t index) {
    static const elem__field fields[] = {ELEM__FIELD(elem_flame, position, -ELEM__FAR, ELEM__FAR),
                                         ELEM__FIELD(elem_flame, diameter, ELEM__TINY, ELEM__FAR),
                                         ELEM__FIELD(elem_flame, height, ELEM__TINY, ELEM__FAR),
                                         ELEM__FIELD(elem_flame, burn, 0, 1),
                                         ELEM__FIELD(elem_flame, heat, 0, 1),
                                         ELEM__FIELD(elem_flame, turbulence, 0, 1),
                                         ELEM__FIELD(elem_flame, lean, 0, 1),
                                         ELEM__FIELD(elem_flame, color, 0, 100),
                                         ELEM__FIELD(elem_flame, sparks, 0, 8),
                                         ELEM__FIELD(elem_flame, smoke, 0, 8)};
    ELEM__TRY(elem__check_fields(env, "flames", index, flame, fields, ELEM__COUNT(fields)));
    return elem__hearth_check_light(env, "flames", index, &flame->light);
}

ELEM__PRIVATE void elem__fire_finish_record(struct elem_gpu_fire *gpu, elem__fire_outline *outline,
                                            double sparks) {
    float burn = gpu->state[0], heat = gpu->state[1];
    sparks *= fmax(burn, 0.15 * heat * heat * heat);
    gpu->state[2] = (float)sparks;
    gpu->color[3] = (float)outline->size;
    outline->drag = gpu->size[3] * ELEM_GPU_FIRE_LIFE * ELEM_GPU_HEARTH_LOOP / gpu->dice[1];
    outline->batches[ELEM__FIRE_SMOKE] = gpu->state[3] * fmax(burn, heat) > 0.001;
    outline->batches[ELEM__FIRE_FLAMES] = burn > 0;
    outline->batches[ELEM__FIRE_SPARKS] = (int)ceil(sparks / ELEM_GPU_FIRE_BATCH - 0.001);
}

/* A little paler than the flames, as the eye sees it once adapted. */
ELEM__PRIVATE elem__vec elem__fire_light(const float color[3], double area) {
    elem__vec rgb = elem__load(color);
    double grey = 0.18 * elem__luminance(rgb);
    return elem__scale(elem__add(rgb, elem__v(0, grey, 0.6 * grey)), 0.95 * area);
}

static void elem__flame_put(elem_fire *fire, size_t index, const elem_flame *flame) {
    const elem__axes *axes = &fire->effect.el->axes;
    double diameter = elem__hearth_size(axes, flame->diameter), burn = flame->burn;
    double height = elem__hearth_size(axes, flame->height);
    struct elem_gpu_fire gpu;
    elem__fire_flame kept;
    memset(&gpu, 0, sizeof gpu);
    memset(&kept, 0, sizeof kept);
    kept.outline.base = elem__point_in(axes, elem__load(flame->position));
    kept.outline.size = fmax(height, diameter);
    height *= elem__mix(0.15, 1, burn);
    kept.outline.reach = ELEM_GPU_FIRE_TALL * height + ELEM_GPU_FIRE_WIDE * diameter / 2;
    elem__place(kept.outline.base, gpu.sweep.cell, gpu.sweep.offset);
    elem__set4(gpu.size, diameter / 2, height, flame->turbulence, flame->lean);
    elem__store(gpu.color, elem__load(flame->color));
    elem__set4(gpu.state, burn, flame->heat, 0, flame->smoke);
    gpu.dice[0] = elem__hash(flame->seed);
    gpu.dice[1] = elem__hearth_beats(diameter);
    elem__fire_finish_record(&gpu, &kept.outline, flame->sparks * ELEM_GPU_FIRE_SPARKS);

    elem__vec light = elem__fire_light(flame->color, diameter * height * burn);
    kept.lamp = elem__hearth_lamp(axes, &flame->light, light, diameter, flame->seed);
    kept.lamp.position =
        elem__add(kept.outline.base, elem__v(0, 0.3 * height + 0.25 * diameter, 0));
    kept.lamp.radius = 0.55 * (diameter + height / 2);
    kept.lamp.warmth = fmin(4 * diameter, 2.5 * sqrt(diameter)) * sqrt(burn);
    kept.lamp.flicker = elem__mix(0.04, 0.3, flame->turbulence);
    elem__hearth_put(&fire->flames, index, &gpu, &kept);
}

static elem_result elem__fire_update(elem_fire *fire, const elem_flame *flames, size_t count) {
    elem_context *el = fire->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "flames", flames, count, ELEM_MAX_FLAMES));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__flame_check(&el->env, &flames[i], i));
    ELEM__TRY(elem__hearth_reserve(&fire->effect.owner, &fire->flames, count));
    ELEM__TRY(elem__fire_order_reserve(fire, count + fire->jets.count));
    for (size_t i = 0; i < count; i++)
        elem__flame_put(fire, i, &flames[i]);
    if (elem__hearth_commit(el, &fire->flames, count))
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_update(elem_fire *fire, const elem_flame *flames, size_t count) {
    ELEM__REQUIRE(fire);
    elem_context *el = fire->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_update(fire, flames, count));
}
