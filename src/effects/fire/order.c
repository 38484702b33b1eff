/* Finds the fires that a view shows, and has each add its bodies, the nearest first. */
#include "world/indoors.h"
#include "effects/fire/internal.h"

static void elem__fire_view_begin(elem_fire *fire) {
    const elem_context *el = fire->effect.el;
    elem__fire_view *view = &fire->view;
    const double *m = el->camera.to_clip;
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < 4; i++)
            view->planes[side][i] = m[i * 4 + 3] + (side & 1 ? 1 : -1) * m[i * 4 + side / 2];
    for (int i = 0; i < 3; i++) {
        view->low[i] = 1e30;
        view->high[i] = -1e30;
    }
    view->pixel = elem__hearth_pixel(el);
    view->loop = elem__wrap(el->time / ELEM_GPU_HEARTH_LOOP, 1);
    view->gust = elem__gust(el);
    view->covered = view->work = 0;
    view->body_count = view->emitter_count = view->batch_count = 0;
}

/* Jets come first, then blasts, then flames. */
static const elem__fire_source *elem__fire_source_of(const elem_fire *fire, size_t index) {
    if (index < fire->jet_count)
        return &fire->jets[index].source;
    index -= fire->jet_count;
    return index < fire->blast_count ? &fire->blasts[index].source
                                     : &fire->flames[index - fire->blast_count].source;
}

/* Whether any of a box around a source and its smoke is in view. If so the bounds take it in. */
static int elem__fire_in_view(elem_fire *fire, const elem__fire_source *source) {
    const elem_context *el = fire->effect.el;
    elem__fire_view *view = &fire->view;
    if (el->time < source->birth || el->time > source->end + source->lasts)
        return 0;
    elem__vec p = elem__sub(source->base, el->camera.eye);
    double reach = source->reach + 10 * elem__fire_pixel(fire, p); /* a far flame is drawn larger */
    double rise = ELEM_GPU_FIRE_RISE / 2 * source->size, gust = view->gust;
    elem__vec carry =
        elem__scale(el->wind.velocity, (gust > 1 ? gust : 1) * source->lean * source->lasts / 2);
    const double middle[3] = {p.x + carry.x, p.y + carry.y + rise, p.z + carry.z};
    const double half[3] = {reach + fabs(carry.x), reach + fabs(carry.y) + rise,
                            reach + fabs(carry.z)};
    for (int side = 0; side < 4; side++) {
        const double *n = view->planes[side];
        double inside = n[3];
        for (int i = 0; i < 3; i++)
            inside += n[i] * middle[i] + fabs(n[i]) * half[i];
        if (inside < 0)
            return 0;
    }
    for (int i = 0; i < 3; i++) {
        if (middle[i] - half[i] < view->low[i])
            view->low[i] = middle[i] - half[i];
        if (middle[i] + half[i] > view->high[i])
            view->high[i] = middle[i] + half[i];
    }
    return 1;
}

/* Distance, in units of the depth over which bodies mingle: 1.5% of it. An orthographic view can
 * see behind its eye. */
ELEM__PRIVATE double elem__fire_key(const elem_fire *fire, elem__vec p) {
    const elem_context *el = fire->effect.el;
    if (!el->camera.orthographic)
        return log(1 + elem__length(p) / 0.1) / 0.015;
    double along = elem__dot(p, el->camera.forward);
    double key = log(1 + fabs(along) / (fire->view.pixel * el->target.viewport[3])) / 0.015;
    return along < 0 ? -key : key;
}

ELEM__PRIVATE elem__fire_place elem__fire_place_of(size_t index, double key) {
    elem__fire_place place;
    place.index = (uint32_t)index;
    place.key = (uint16_t)elem__clamp(32768 + 32 * key, 0, 65535);
    return place;
}

/* A radix sort, near to far, which keeps equals in order. */
ELEM__PRIVATE void elem__fire_sort(elem__fire_place *places, size_t count) {
    for (int shift = 0; shift < 16; shift += 8) {
        const elem__fire_place *from = shift ? places + count : places;
        elem__fire_place *to = shift ? places : places + count;
        size_t starts[257];
        memset(starts, 0, sizeof starts);
        for (size_t i = 0; i < count; i++)
            starts[(from[i].key >> shift & 255) + 1]++;
        for (int i = 0; i < 256; i++)
            starts[i + 1] += starts[i];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].key >> shift & 255]++] = from[i];
    }
}

static elem_result elem__fire_show(elem_fire *fire, size_t index) {
    elem__fire_view *view = &fire->view;
    elem__pool *pool = &fire->effect.owner.memory;
    size_t bodies = view->body_count + ELEM__FIRE_BODIES_EACH;
    ELEM__TRY(ELEM__RESERVE(pool, view->bodies, view->body_room, bodies, view->body_count));
    ELEM__TRY(ELEM__RESERVE(pool, view->rects, view->rect_room, bodies, view->body_count));
    ELEM__TRY(ELEM__RESERVE(pool, view->emitters, view->emitter_room, view->emitter_count + 8,
                            view->emitter_count));
    elem_context *el = fire->effect.el;
    const elem__fire_source *source = elem__fire_source_of(fire, index);
    view->spare = elem__clamp(3 - 3.0 * (double)view->body_count / (double)ELEM__FIRE_PUFFS, 0, 1);
    view->open_to_wind = 1;
    if (source->lean > 0 && elem__fire_showing(fire, source, 1) > 0) /* as elem_open_to_wind */
        view->open_to_wind = elem__smoothstep(
            0.35, 0.95, elem__open_air(el, elem__add(source->base, elem__v(0, 0.3, 0))));
    view->wind = elem__scale(el->wind.velocity, view->open_to_wind);
    if (index < fire->jet_count)
        elem__jet_show(fire, &fire->jets[index]);
    else if (index < fire->jet_count + fire->blast_count)
        elem__blast_show(fire, &fire->blasts[index - fire->jet_count]);
    else
        elem__flame_show(fire, &fire->flames[index - fire->jet_count - fire->blast_count]);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__fire_list_bodies(elem_fire *fire) {
    elem__fire_view *view = &fire->view;
    elem__pool *pool = &fire->effect.owner.memory;
    size_t fires = fire->jet_count + fire->blast_count + fire->flame_count, seen = 0;
    elem__fire_view_begin(fire);
    ELEM__TRY(ELEM__RESERVE(pool, view->places, view->place_room, 2 * fires + 1024, 0));
    ELEM__TRY(ELEM__RESERVE(pool, view->words, view->word_room, ELEM__FIRE_SPARK_BATCHES, 0));
    for (size_t i = 0; i < fires; i++) {
        const elem__fire_source *source = elem__fire_source_of(fire, i);
        if (elem__fire_in_view(fire, source))
            view->places[seen++] = elem__fire_place_of(
                i, elem__fire_key(fire, elem__sub(source->base, fire->effect.el->camera.eye)));
    }
    elem__fire_sort(view->places, seen);
    for (size_t i = 0; i < seen; i++)
        ELEM__TRY(elem__fire_show(fire, view->places[i].index));
    return ELEM_OK;
}
