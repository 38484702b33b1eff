/* Strokes of flame. They are kept on the CPU, and each view gets them in its own space and time. */
#include "effects/paving/internal.h"

/* A stroke fades over this many additions before the one that replaces it. */
enum { ELEM__STROKES_FADING = 128 };

static const elem__field elem__stroke_fields[] = {
    ELEM__PARAM(elem_stroke, from, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_stroke, to, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_stroke, width, LENGTH, ELEM__TINY, ELEM__FAR, 1),
    ELEM__PARAM(elem_stroke, duration, NUMBER, 0, 1e6, 0),
    ELEM__PARAM(elem_stroke, when, DOUBLE, -1e12, 1e12, 0)};

ELEM_API elem_stroke elem_stroke_defaults(void) {
    elem_stroke stroke;
    elem__fields_default(&stroke, sizeof stroke, ELEM__TABLE(elem__stroke_fields));
    return stroke;
}

ELEM_API elem_stroke elem_stroke_at(const elem_context *el, const float position[3]) {
    elem_stroke stroke = elem_stroke_defaults();
    elem__fields_at(el, __func__, position, &stroke, ELEM__TABLE(elem__stroke_fields));
    if (el)
        stroke.when = el->time;
    return stroke;
}

static elem_result elem__stroke_check(elem__env *env, const char *name, size_t index,
                                      const elem_stroke *stroke) {
    return elem__check_fields(env, name, index, stroke, ELEM__TABLE(elem__stroke_fields));
}

ELEM__PRIVATE elem_result elem__strokes_compile(elem_paving *paving) {
    return elem__compute_need(&paving->effect.owner, &paving->bin_program,
                              "effects/paving/bin.comp");
}

static elem_result elem__strokes_reserve(elem_paving *paving, size_t count) {
    elem__owner *owner = &paving->effect.owner;
    const size_t bins = sizeof(uint32_t) * ELEM_GPU_PAVING_BIN_WORDS * ELEM_GPU_PAVING_TILES *
                        ELEM_GPU_PAVING_TILES;
    ELEM__TRY(elem__strokes_compile(paving));
    ELEM__TRY(elem__buffer_reserve(owner, &paving->stroke_buffer,
                                   ELEM_MAX_STROKES * sizeof *paving->staged_strokes, 0,
                                   "strokes"));
    ELEM__TRY(elem__buffer_reserve(owner, &paving->bin_buffer, bins, 0, "stroke bins"));
    ELEM__TRY(ELEM__RESERVE(&owner->memory, paving->strokes, paving->stroke_capacity, count,
                            paving->stroke_count));
    return ELEM__RESERVE(&owner->memory, paving->staged_strokes, paving->staged_stroke_capacity,
                         count, 0);
}

static void elem__stroke_keep(elem_paving *paving, const elem_stroke *given) {
    const elem__axes *axes = &paving->effect.el->axes;
    elem_stroke plain = *given;
    elem__fields_in(axes, &plain, ELEM__TABLE(elem__stroke_fields));
    elem__stroke *stroke = &paving->strokes[paving->next_stroke];
    stroke->from = elem__point_in(axes, elem__load(given->from));
    stroke->to = elem__point_in(axes, elem__load(given->to));
    stroke->radius = plain.width / 2;
    stroke->duration = plain.duration;
    stroke->when = plain.when;
    stroke->strength = 1;
    paving->next_stroke = (paving->next_stroke + 1) % ELEM_MAX_STROKES;
    paving->stroke_count += paving->stroke_count < ELEM_MAX_STROKES;
}

/* After an addition. Each stroke that the next ones will replace gives up its strength in even
 * steps, so a list that was set whole, and is never added to, stays whole. */
static void elem__strokes_fade(elem_paving *paving) {
    for (size_t ahead = 0; ahead < ELEM__STROKES_FADING; ahead++) {
        size_t slot = (paving->next_stroke + ahead) % ELEM_MAX_STROKES;
        if (slot < paving->stroke_count)
            paving->strokes[slot].strength *= 1 - 1 / (double)(ahead + 2);
    }
}

static elem_result elem__paving_set_strokes(elem_paving *paving, const elem_stroke *strokes,
                                            size_t count) {
    elem__env *env = &paving->effect.el->env;
    ELEM__TRY(elem__check_array(env, "strokes", strokes, count, ELEM_MAX_STROKES));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__stroke_check(env, "strokes", i, &strokes[i]));
    if (count > 0)
        ELEM__TRY(elem__strokes_reserve(paving, count));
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

static elem_result elem__paving_add_stroke(elem_paving *paving, const elem_stroke *stroke) {
    ELEM__TRY(elem__stroke_check(&paving->effect.el->env, "stroke", ELEM__ALONE, stroke));
    if (paving->stroke_count < ELEM_MAX_STROKES)
        ELEM__TRY(elem__strokes_reserve(paving, paving->stroke_count + 1));
    elem__stroke_keep(paving, stroke);
    elem__strokes_fade(paving);
    return ELEM_OK;
}

ELEM_API elem_result elem_paving_add_stroke(elem_paving *paving, const elem_stroke *stroke) {
    ELEM__REQUIRE(paving);
    elem_context *el = paving->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__paving_add_stroke(paving, stroke));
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
        elem__store(gpu->from, elem__sub(stroke->from, el->camera.eye));
        elem__store(gpu->along, along);
        gpu->radius = (float)stroke->radius;
        gpu->per_length_squared = (float)(1 / (elem__dot(along, along) + 1e-12));
        gpu->age = (float)age;
        gpu->age_change = (float)(-done * stroke->duration);
        gpu->strength = (float)stroke->strength;
    }
    elem__buffer_write(el->gpu, &paving->stroke_buffer, 0, paving->staged_strokes,
                       (size_t)count * sizeof *paving->staged_strokes);
    return count;
}
