/* Where a flame has been. */
#include "effects/fire/internal.h"

/* A trail gains a point this often, and is trusted this far back, in seconds. */
#define ELEM__TRAIL_STEP 0.125
#define ELEM__TRAIL_SPAN 1.35

ELEM__PRIVATE elem_result elem__trail_check(elem__env *env, const char *name, size_t index,
                                            const elem_flame *flame) {
    static const elem__field fields[] = {
        ELEM__PARAM(elem_flame, trail.count, INTEGER, 0, 12, 0),
        ELEM__PARAM(elem_flame, trail.time, DOUBLE, -1e13, 1e13, 0),
        ELEM__FIELD(elem_flame, trail.ages, 0, 1e9),
        ELEM__FIELD(elem_flame, trail.offsets, -1e12, 1e12)};
    if (flame->trail.count == 0)
        return ELEM_OK;
    return elem__check_fields(env, name, index, flame, ELEM__TABLE(fields));
}

ELEM__PRIVATE elem_trail elem__trail_in(const elem__axes *axes, const elem_trail *trail) {
    elem_trail plain = *trail;
    for (int i = 0; i < trail->count; i++)
        elem__store(plain.offsets[i], elem__vector_in(axes, elem__load(trail->offsets[i])));
    return plain;
}

static elem__vec elem__trail_was(const elem_trail *trail, double ago, elem__vec *velocity) {
    elem__vec later = elem__v(0, 0, 0);
    double later_age = 0;
    ago = fmin(ago, ELEM__TRAIL_SPAN);
    for (int i = 0; i < trail->count; i++) {
        elem__vec earlier = elem__load(trail->offsets[i]);
        double seconds = trail->ages[i] - later_age;
        if (seconds < 1e-6)
            continue;
        *velocity = elem__scale(elem__sub(later, earlier), 1 / seconds);
        if (ago <= trail->ages[i])
            return elem__lerp(later, earlier, (ago - later_age) / seconds);
        later = earlier;
        later_age = trail->ages[i];
    }
    return later;
}

ELEM__PRIVATE elem__vec elem__flame_was(const elem_fire *fire, const elem__fire_flame *flame,
                                        double ago, elem__vec *velocity) {
    const elem__fire_source *source = &flame->source;
    ago = fmax(ago - fmax(fire->effect.el->time - source->end, 0), 0); /* it stopped at its end */
    *velocity = source->velocity;
    if (flame->trail)
        return elem__trail_was(&fire->trails[flame->trail - 1], ago, velocity);
    *velocity = elem__sub(source->velocity, elem__scale(flame->acceleration, ago));
    return elem__scale(elem__add(source->velocity, *velocity), -ago / 2);
}

static elem_result elem__flame_move(elem_context *el, elem_flame *flame, const float position[3]) {
    static const elem__field place[] = {ELEM__FIELD(elem_flame, position, -ELEM__FAR, ELEM__FAR)};
    ELEM__TRY(elem__check_fields(&el->env, "flame", ELEM__ALONE, flame, ELEM__TABLE(place)));
    ELEM__TRY(elem__trail_check(&el->env, "flame", ELEM__ALONE, flame));
    ELEM__TRY(elem__check_array(&el->env, "position", position, 3, 3));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(&el->env, "position", position[i], -ELEM__FAR, ELEM__FAR));
    elem_trail *trail = &flame->trail;
    elem__vec moved = elem__sub(elem__load(position), elem__load(flame->position));
    double seconds = el->time - trail->time;
    elem__store(flame->position, elem__load(position));
    if (trail->count == 0 || seconds < 0 || seconds > ELEM__TRAIL_SPAN) {
        memset(trail, 0, sizeof *trail);
        trail->count = 1;
    } else if (seconds > 1e-6) {
        for (int i = 0; i < trail->count; i++) {
            trail->ages[i] += (float)seconds;
            elem__store(trail->offsets[i], elem__sub(elem__load(trail->offsets[i]), moved));
        }
        /* Smoothed over some 50 ms, for a host whose steps are uneven. */
        elem__vec velocity = elem__lerp(elem__scale(moved, 1 / seconds),
                                        elem__load(flame->velocity), exp(-seconds / 0.05));
        elem__store(flame->velocity,
                    elem__scale(velocity, ELEM__FAR / fmax(2 * elem__length(velocity), ELEM__FAR)));
    }
    trail->time = el->time;
    if (trail->ages[0] >= ELEM__TRAIL_STEP) {
        memmove(trail->ages + 1, trail->ages, sizeof trail->ages - sizeof *trail->ages);
        memmove(trail->offsets + 1, trail->offsets, sizeof trail->offsets - sizeof *trail->offsets);
        trail->ages[0] = 0;
        memset(trail->offsets[0], 0, sizeof *trail->offsets);
        trail->count += trail->count < (int)ELEM__COUNT(trail->ages);
    }
    return ELEM_OK;
}

ELEM_API elem_result elem_flame_move(elem_context *el, elem_flame *flame, const float position[3]) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__flame_move(el, flame, position));
}
