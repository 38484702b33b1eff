/* The host's flames, to records and lamps. */
#include "effects/fire/internal.h"

static const elem__field elem__flame_fields[] = {
    ELEM__PARAM(elem_flame, position, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_flame, diameter, LENGTH, ELEM__TINY, ELEM__FAR, 0.5f),
    ELEM__PARAM(elem_flame, height, LENGTH, ELEM__TINY, ELEM__FAR, 0.8f),
    ELEM__PARAM(elem_flame, burn, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_flame, heat, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_flame, turbulence, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_flame, lean, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_flame, color, NUMBER, 0, 100, ELEM__FIRE_COLOR),
    ELEM__PARAM(elem_flame, sparks, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_flame, smoke, NUMBER, 0, 8, 1)};

ELEM_API elem_flame elem_flame_defaults(void) {
    elem_flame flame;
    elem__fields_default(&flame, sizeof flame, ELEM__TABLE(elem__flame_fields));
    flame.light = elem__hearth_light_defaults();
    return flame;
}

ELEM_API elem_flame elem_flame_at(const elem_context *el, const float position[3]) {
    elem_flame flame = elem_flame_defaults();
    elem__fields_at(el, __func__, position, &flame, ELEM__TABLE(elem__flame_fields));
    return flame;
}

static elem_result elem__flame_check(elem__env *env, const elem_flame *flame, size_t index) {
    ELEM__TRY(elem__check_fields(env, "flames", index, flame, ELEM__TABLE(elem__flame_fields)));
    return elem__hearth_check_light(env, "flames", index, &flame->light);
}

ELEM__PRIVATE void elem__fire_finish_record(struct elem_gpu_fire *gpu, elem__fire_outline *outline,
                                            double sparks) {
    float burn = gpu->burn, heat = gpu->heat;
    sparks *= fmax(burn, 0.15 * heat * heat * heat);
    gpu->sparks = (float)sparks;
    gpu->size = (float)outline->size;
    outline->drag = gpu->lean * ELEM_GPU_FIRE_LIFE * ELEM_GPU_HEARTH_LOOP / gpu->beats;
    outline->batches[ELEM__FIRE_SMOKE] = gpu->smoke * fmax(burn, heat) > 0.001;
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
    elem_flame plain = *flame;
    elem__fields_in(axes, &plain, ELEM__TABLE(elem__flame_fields));
    double diameter = elem__hearth_size(plain.diameter), burn = flame->burn;
    double height = elem__hearth_size(plain.height);
    struct elem_gpu_fire gpu;
    elem__fire_flame kept;
    memset(&gpu, 0, sizeof gpu);
    memset(&kept, 0, sizeof kept);
    kept.outline.base = elem__point_in(axes, elem__load(flame->position));
    kept.outline.size = fmax(height, diameter);
    height *= elem__mix(0.15, 1, burn);
    kept.outline.reach = ELEM_GPU_FIRE_TALL * height + ELEM_GPU_FIRE_WIDE * diameter / 2;
    elem__place(kept.outline.base, gpu.sweep.cell, gpu.sweep.offset);
    gpu.kind = ELEM_GPU_FIRE_FLAME;
    gpu.radius = (float)(diameter / 2);
    gpu.height = (float)height;
    gpu.turbulence = flame->turbulence;
    gpu.lean = flame->lean;
    elem__store(gpu.color, elem__load(flame->color));
    gpu.burn = flame->burn;
    gpu.heat = flame->heat;
    gpu.smoke = flame->smoke;
    gpu.seed = elem__hash(flame->seed);
    gpu.beats = elem__hearth_beats(diameter);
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
