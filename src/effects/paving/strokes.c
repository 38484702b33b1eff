/* Strokes of flame. They are kept on the CPU, and each view gets them in its own space and time. */
#include "effects/paving/internal.h"

ELEM_API elem_stroke elem_stroke_defaults(void) {
    elem_stroke stroke = {{0, 0, 0}, {0, 0, 0}, 1, 0, 0};
    return stroke;
}

static elem_result elem__stroke_check(elem__env *env, const char *name, size_t index,
                                      const elem_stroke *stroke) {
    static const elem__field fields[] = {ELEM__FIELD(elem_stroke, from, -ELEM__FAR, ELEM__FAR),
                                         ELEM__FIELD(elem_stroke, to, -ELEM__FAR, ELEM__FAR),
                                         ELEM__FIELD(elem_stroke, width, ELEM__TINY, ELEM__FAR),
                                         ELEM__FIELD(elem_stroke, duration, 0, 1e6)};
    ELEM__TRY(elem__check_fields(env, name, index, stroke, fields, ELEM__COUNT(fields)));
    if (elem__finite(stroke->when) && fabs(stroke->when) <= 1e12)
        return ELEM_OK;
    char path[48] = "stroke.when";
    if (index != ELEM__ALONE)
        snprintf(path, sizeof path, "%s[%d].when", name, (int)index);
    return elem__check_number(env, path, stroke->when, -1e12, 1e12);
}

static elem_result elem__strokes_reserve(elem_paving *paving) {
    elem__owner *owner = &paving->effect.owner;
    const size_t staged = sizeof *paving->staged_strokes;
    const size_t bins = sizeof(uint32_t) * ELEM_GPU_PAVING_BIN_WORDS * ELEM_GPU_PAVING_TILES *
                        ELEM_GPU_PAVING_TILES;
    if (paving->strokes)
        return ELEM_OK;
    if (!paving->bin_program.name)
        ELEM__TRY(elem__compute_make(owner, &paving->bin_program, "effects/paving/bin.comp", NULL));
    ELEM__TRY(elem__buffer_reserve(owner, &paving->stroke_buffer, ELEM_MAX_STROKES * staged, 0,
                                   "strokes"));
    ELEM__TRY(elem__buffer_reserve(owner, &paving->bin_buffer, bins, 0, "stroke bins"));
    paving->strokes =
        (elem__stroke *)elem__alloc(owner, ELEM_MAX_STROKES, sizeof *paving->strokes + staged);
    if (!paving->strokes)
        return ELEM_ERROR_MEMORY;
    paving->staged_strokes = (struct elem_gpu_stroke *)(void *)(paving->strokes + ELEM_MAX_STROKES);
    return ELEM_OK;
}

static void elem__stroke_keep(elem_paving *paving, const elem_stroke *given) {
    const elem__axes *axes = &paving->effect.el->axes;
    elem__stroke stroke = {elem__point_in(axes, elem__load(given->from)),
                           elem__point_in(axes, elem__load(given->to)),
                           given->width * axes->meters / 2, given->duration, given->when};
    paving->strokes[paving->next_stroke] = stroke;
    paving->next_stroke = (paving->next_stroke + 1) % ELEM_MAX_STROKES;
    paving->stroke_count += paving->stroke_count < ELEM_MAX_STROKES;
}

static elem_result elem__paving_set_strokes(elem_paving *paving, const elem_stroke *strokes,
                                            size_t count) {
    elem__env *env = &paving->effect.el->env;
    ELEM__TRY(elem__check_array(env, "strokes", strokes, count, ELEM_MAX_STROKES));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__stroke_check(env, "strokes", i, &strokes[i]));
    if (count > 0)
        ELEM__TRY(elem__strokes_reserve(paving));
    paving->stroke_count = paving->next_stroke = 0;
    for (size_t i = 0; i < count; i++)
        elem__stroke_keep(paving, &strokes[i]);
    return ELEM_OK;
}

ELEM_API elem_result elem_paving_set_strokes(elem_paving *paving, const elem_stroke *strokes,
                                             size_t count) {
    ELEM__REQUIRE(paving);
    elem_context *el = paving->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__paving_set_strokes(paving, strokes, count));
}

ELEM_API elem_result elem_paving_add_stroke(elem_paving *paving, const elem_stroke *stroke) {
    ELEM__REQUIRE(paving);
    elem_context *el = paving->effect.el;
    elem__enter(el, __func__);
    elem_result result = elem__stroke_check(&el->env, "stroke", ELEM__ALONE, stroke);
    if (result == ELEM_OK)
        result = elem__strokes_reserve(paving);
    if (result == ELEM_OK)
        elem__stroke_keep(paving, stroke);
    return elem__leave(el, result);
}

ELEM__PRIVATE int elem__strokes_upload(elem_paving *paving) {
    elem_context *el = paving->effect.el;
    int count = 0;
    for (size_t i = 0; i < paving->stroke_count; i++) {
        const elem__stroke *stroke = &paving->strokes[i];
        double age = el->time - stroke->when;
        if (age < 0)
            continue;
        double done = age < stroke->duration ? age / stroke->duration : 1;
        elem__vec along = elem__scale(elem__sub(stroke->to, stroke->from), done);
        struct elem_gpu_stroke *gpu = &paving->staged_strokes[count++];
        elem__store4(gpu->from, elem__sub(stroke->from, el->camera.eye), stroke->radius);
        elem__store4(gpu->along, along, 1 / (elem__dot(along, along) + 1e-12));
        elem__set4(gpu->age, age, -done * stroke->duration, 0, 0);
    }
    elem__buffer_write(el->gpu, &paving->stroke_buffer, 0, paving->staged_strokes,
                       (size_t)count * sizeof *paving->staged_strokes);
    return count;
}
