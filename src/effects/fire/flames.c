/* The host's flames, to sources and lamps. */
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
    ELEM__PARAM(elem_flame, smoke, NUMBER, 0, 8, 1),
    ELEM__PARAM(elem_flame, velocity, VECTOR, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_flame, acceleration, VECTOR, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_flame, roundness, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_flame, smoke_color, NUMBER, 0, 1, 0.22f, 0.21f, 0.21f),
    ELEM__PARAM(elem_flame, birth, DOUBLE, -ELEM__EVER, ELEM__EVER, ELEM_LONG_AGO),
    ELEM__PARAM(elem_flame, end, DOUBLE, -ELEM__EVER, ELEM__EVER, ELEM_NEVER)};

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
    ELEM__TRY(elem__trail_check(env, "flames", index, flame));
    return elem__hearth_check_light(env, "flames", index, &flame->light);
}

ELEM_API int elem_flame_is_gone(const elem_context *el, const elem_flame *flame) {
    if (!el || !flame) {
        elem__log_null(__func__, el ? "flame" : "el");
        return 0;
    }
    if (!elem__finite(flame->diameter))
        return 0;
    elem__fire_source source;
    memset(&source, 0, sizeof source);
    source.beats = elem__hearth_beats(elem__hearth_size(flame->diameter * el->axes.meters));
    elem__fire_set_life(&source, flame->birth, flame->end);
    return el->time > source.end + source.lasts;
}

ELEM__PRIVATE double elem__flame_roundness(const elem__fire_flame *flame) {
    return fmax(flame->roundness, elem__smoothstep(1.5, 9, elem__length(flame->source.velocity)));
}

/* A flame on fuel takes a moment to rise and to sink. One in flight is there at once. */
ELEM__PRIVATE double elem__flame_alive(const elem_fire *fire, const elem__fire_flame *flame) {
    double age = fire->effect.el->time - flame->source.birth;
    double over = fire->effect.el->time - flame->source.end;
    if (age < 0 || (age > 100 && over < 0))
        return age > 0;
    double seconds = sqrt(flame->source.size) * elem__mix(0.4, 0.08, elem__flame_roundness(flame));
    return elem__mix(0.1, 1, fmin(age / seconds, 1)) * elem__clamp(1 - over / seconds, 0, 1);
}

static void elem__flame_lamp(const elem__axes *axes, const elem_flame *flame,
                             elem__fire_flame *kept) {
    elem__lamp *lamp = &kept->source.lamp;
    double diameter = 2 * kept->source.radius, burn = flame->burn;
    double height = kept->height * elem__mix(0.15, 1, burn);
    elem__vec light = elem__fire_light(flame->color, diameter * height * burn);
    *lamp = elem__hearth_lamp(axes, &flame->light, light, diameter, flame->seed);
    double lift = (0.3 * height + 0.25 * diameter) * (1 - elem__flame_roundness(kept));
    lamp->position = elem__add(kept->source.base, elem__v(0, lift, 0));
    /* A small fire that casts more than its natural light would bleach whatever holds it. */
    double peak = fmax(light.x, fmax(light.y, light.z)) * flame->light.strength;
    lamp->radius = fmax(0.55 * (diameter + height / 2), 0.4 * sqrt(peak));
    lamp->warmth = fmin(4 * diameter, 2.5 * sqrt(diameter)) * sqrt(burn);
    lamp->flicker = elem__mix(0.04, 0.3, flame->turbulence);
}

static void elem__flame_describe(const elem__axes *axes, const elem_flame *flame,
                                 elem__fire_flame *kept) {
    elem__fire_source *source = &kept->source;
    double diameter = elem__hearth_size(flame->diameter * axes->meters);
    memset(kept, 0, sizeof *kept);
    kept->height = (float)elem__hearth_size(flame->height * axes->meters);
    kept->turbulence = flame->turbulence;
    kept->roundness = flame->roundness;
    kept->acceleration = elem__vector_in(axes, elem__load(flame->acceleration));
    source->base = elem__point_in(axes, elem__load(flame->position));
    source->velocity = elem__vector_in(axes, elem__load(flame->velocity));
    source->size = fmax(kept->height, diameter);
    source->reach = 1.5 * ELEM_GPU_FIRE_TALL * kept->height + ELEM_GPU_FIRE_WIDE * diameter / 2;
    memcpy(source->color, flame->color, sizeof flame->color);
    memcpy(source->smoke_color, flame->smoke_color, sizeof flame->smoke_color);
    source->radius = (float)(diameter / 2);
    source->burn = flame->burn;
    source->heat = flame->heat;
    source->lean = flame->lean;
    source->sparks = flame->sparks;
    source->smoke = flame->smoke;
    source->seed = elem__hash(flame->seed);
    source->beats = elem__hearth_beats(diameter);
    elem__fire_set_life(source, flame->birth, flame->end);
    double strayed = elem__length(kept->acceleration) * source->lasts * source->lasts / 2;
    for (int i = 0; i < flame->trail.count; i++)
        strayed = fmax(strayed, elem__length(elem__load(flame->trail.offsets[i])) * axes->meters);
    source->reach += strayed;
    elem__flame_lamp(axes, flame, kept);
}

static elem_result elem__fire_update(elem_fire *fire, const elem_flame *flames, size_t count) {
    elem_context *el = fire->effect.el;
    elem__pool *pool = &fire->effect.owner.memory;
    ELEM__TRY(elem__check_array(&el->env, "flames", flames, count, ELEM_MAX_FLAMES));
    size_t trails = 0;
    for (size_t i = 0; i < count; i++) {
        ELEM__TRY(elem__flame_check(&el->env, &flames[i], i));
        trails += flames[i].trail.count > 0;
    }
    ELEM__TRY(ELEM__RESERVE(pool, fire->flames, fire->flame_room, count, fire->flame_count));
    ELEM__TRY(ELEM__RESERVE(pool, fire->trails, fire->trail_room, trails, fire->trail_room));
    int changed = count != fire->flame_count, trail = 0;
    for (size_t i = 0; i < count; i++) {
        elem__fire_flame kept;
        elem__flame_describe(&el->axes, &flames[i], &kept);
        if (flames[i].trail.count > 0) {
            fire->trails[trail++] = elem__trail_in(&el->axes, &flames[i].trail);
            kept.trail = trail;
        }
        changed |= elem__fire_keep(&fire->flames[i], &kept, sizeof kept);
    }
    fire->flame_count = count;
    if (changed)
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_update(elem_fire *fire, const elem_flame *flames, size_t count) {
    ELEM__REQUIRE(fire);
    elem_context *el = fire->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_update(fire, flames, count));
}
