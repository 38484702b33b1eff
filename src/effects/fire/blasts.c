/* The host's blasts, to sources. */
#include "effects/fire/internal.h"

static const elem__field elem__blast_fields[] = {
    ELEM__PARAM(elem_blast, position, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_blast, radius, LENGTH, ELEM__TINY, ELEM__FAR, 2),
    ELEM__PARAM(elem_blast, birth, DOUBLE, -ELEM__EVER, ELEM__EVER, ELEM_LONG_AGO),
    ELEM__PARAM(elem_blast, direction, DIRECTION, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_blast, focus, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_blast, swell_time, NUMBER, 0.001f, 100, 0.16f),
    ELEM__PARAM(elem_blast, burn_time, NUMBER, 0, 100, 1.1f),
    ELEM__PARAM(elem_blast, smoke_time, NUMBER, 0.001f, 600, 6),
    ELEM__PARAM(elem_blast, pour_time, NUMBER, 0, 600, 0),
    ELEM__PARAM(elem_blast, color, NUMBER, 0, 100, ELEM__FIRE_COLOR),
    ELEM__PARAM(elem_blast, sparks, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_blast, smoke, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_blast, smoke_color, NUMBER, 0, 1, 0.1f, 0.095f, 0.09f),
    ELEM__PARAM(elem_blast, dust, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_blast, dust_color, NUMBER, 0, 1, 0.42f, 0.35f, 0.27f)};

ELEM_API elem_blast elem_blast_defaults(void) {
    elem_blast blast;
    elem__fields_default(&blast, sizeof blast, ELEM__TABLE(elem__blast_fields));
    blast.light = elem__hearth_light_defaults();
    return blast;
}

ELEM_API elem_blast elem_blast_at(const elem_context *el, const float position[3]) {
    elem_blast blast = elem_blast_defaults();
    elem__fields_at(el, __func__, position, &blast, ELEM__TABLE(elem__blast_fields));
    return blast;
}

static void elem__blast_describe(const elem_context *el, const elem_blast *blast,
                                 elem__fire_blast *kept) {
    elem__fire_source *source = &kept->source;
    elem_blast *given = &kept->given;
    memset(kept, 0, sizeof *kept);
    *given = *blast;
    elem__vec axis = elem__normalize(elem__direction_in(&el->axes, elem__load(blast->direction)));
    elem__store(given->direction, elem__length(axis) > 0 ? axis : elem__v(0, 1, 0));
    double radius = elem__hearth_size(blast->radius * el->axes.meters);
    source->base = elem__point_in(&el->axes, elem__load(blast->position));
    source->birth = blast->birth < -1e29 ? el->time : blast->birth;
    source->end = source->birth;
    source->lasts = fmax(blast->pour_time + fmax(blast->smoke_time, 1.2 * blast->burn_time),
                         blast->sparks > 0 ? ELEM_GPU_FIRE_EMBER_LIFE * sqrt(radius) : 0);
    source->size = fmax(2 * radius, sqrt(radius));
    source->reach = 5 * radius + (blast->sparks > 0 ? 14 * sqrt(radius) : 0);
    memcpy(source->color, blast->color, sizeof blast->color);
    source->radius = (float)radius;
    source->lean = 1;
    source->beats = elem__hearth_beats(radius / 30);
    uint32_t moment = (uint32_t)elem__wrap(floor(source->birth * 1000 + 0.37), 1 << 30);
    source->seed = elem__hash(elem__hash(blast->seed) + moment);
    /* The lamp is at the height of the flash. A small one is given more, to be seen at all. */
    double area = blast->burn_time > 0 ? 14 * radius * (radius + 0.3) : 0;
    source->lamp = elem__hearth_lamp(&el->axes, &blast->light, elem__fire_light(blast->color, area),
                                     2 * radius, source->seed);
}

static elem_result elem__fire_add_blast(elem_fire *fire, const elem_blast *blast) {
    elem_context *el = fire->effect.el;
    ELEM__TRY(
        elem__check_fields(&el->env, "blast", ELEM__ALONE, blast, ELEM__TABLE(elem__blast_fields)));
    ELEM__TRY(elem__hearth_check_light(&el->env, "blast", ELEM__ALONE, &blast->light));
    size_t place = fire->blast_count;
    if (place < ELEM_MAX_BLASTS) {
        ELEM__TRY(ELEM__RESERVE(&fire->effect.owner.memory, fire->blasts, fire->blast_room,
                                place + 1, place));
        fire->blast_count++;
    } else {
        double soonest = 2 * ELEM__EVER;
        for (size_t i = 0; i < fire->blast_count; i++) {
            double over = fire->blasts[i].source.end + fire->blasts[i].source.lasts;
            place = over < soonest ? i : place;
            soonest = over < soonest ? over : soonest;
        }
    }
    elem__blast_describe(el, blast, &fire->blasts[place]);
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_add_blast(elem_fire *fire, const elem_blast *blast) {
    ELEM__REQUIRE(fire);
    elem_context *el = fire->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_add_blast(fire, blast));
}

static elem_result elem__fire_rewind_blasts(elem_fire *fire, double seconds) {
    elem_context *el = fire->effect.el;
    ELEM__TRY(elem__check_number(&el->env, "seconds", seconds, -ELEM__EVER, ELEM__EVER));
    size_t kept = 0;
    for (size_t i = 0; i < fire->blast_count; i++)
        if (fire->blasts[i].source.birth <= seconds)
            memmove(&fire->blasts[kept++], &fire->blasts[i], sizeof *fire->blasts);
    if (kept != fire->blast_count)
        elem__changed(el);
    fire->blast_count = kept;
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_rewind_blasts(elem_fire *fire, double seconds) {
    ELEM__REQUIRE(fire);
    elem_context *el = fire->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_rewind_blasts(fire, seconds));
}
