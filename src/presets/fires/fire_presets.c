#include "presets/fires/internal.h"

/* How each kind differs from the default bed and flame, which are a campfire's. In metres. */
static void elem__preset_fire_shape(elem_fire_kind kind, elem_bed *bed, elem_flame *flame) {
    switch (kind) {
    case ELEM_FIRE_CANDLE:
        bed->diameter = 0.004f;
        flame->diameter = 0.013f;
        flame->height = 0.045f;
        flame->turbulence = 0;
        flame->lean = 0.06f;
        flame->sparks = 0;
        flame->smoke = 0;
        flame->light.strength = 12;
        break;
    case ELEM_FIRE_TORCH:
        bed->diameter = 0.1f;
        flame->diameter = 0.11f;
        flame->height = 0.35f;
        flame->turbulence = 0.9f;
        flame->lean = 0.6f;
        flame->sparks = 0.3f;
        flame->smoke = 0.7f;
        flame->light.strength = 24;
        break;
    case ELEM_FIRE_BRAZIER:
        bed->diameter = 0.55f;
        flame->diameter = 0.38f;
        flame->height = 0.6f;
        flame->lean = 0.8f;
        flame->sparks = 0.6f;
        flame->smoke = 0.5f;
        flame->light.strength = 1.5f;
        break;
    case ELEM_FIRE_CAMPFIRE:
        break;
    case ELEM_FIRE_BONFIRE:
        bed->diameter = 2.4f;
        flame->diameter = 1.8f;
        flame->height = 3.2f;
        flame->sparks = 6;
        flame->smoke = 4;
        break;
    case ELEM_FIRE_FIREBALL:
        flame->roundness = 1;
        flame->sparks = 8;
        flame->light.strength = 6;
        break;
    }
}

ELEM__PRIVATE uint32_t elem__preset_fire_seed(elem__vec p) {
    const double parts[3] = {p.x, p.y, p.z};
    uint32_t seed = 0;
    for (int i = 0; i < 3; i++)
        seed = elem__hash(seed + (uint32_t)elem__wrap(floor(parts[i] * 128 + 0.37), 1 << 30));
    return seed;
}

static elem_result elem__fire_preset(elem_context *el, elem_fire_kind kind, const float position[3],
                                     elem_bed *bed, elem_flame *flame) {
    ELEM__TRY(elem__check_number(&el->env, "kind", kind, 0, ELEM_FIRE_FIREBALL));
    ELEM__TRY(elem__check_array(&el->env, "position", position, 3, 3));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(&el->env, "position", position[i], -ELEM__FAR, ELEM__FAR));
    elem_bed coals = elem_bed_defaults();
    elem_flame flames = elem_flame_defaults();
    elem__preset_fire_shape(kind, &coals, &flames);
    coals.diameter = (float)(coals.diameter / el->axes.meters);
    flames.diameter = (float)(flames.diameter / el->axes.meters);
    flames.height = (float)(flames.height / el->axes.meters);
    elem__vec at = elem__load(position);
    elem__store(coals.position, at);
    elem__store(flames.position, at);
    coals.seed = flames.seed = elem__preset_fire_seed(elem__point_in(&el->axes, at));
    if (flame) {
        *flame = flames;
        coals.light.strength = 0;
    }
    if (bed)
        *bed = coals;
    return ELEM_OK;
}

static elem_result elem__fire_step(elem__env *env, elem_bed *bed, elem_flame *flame, int lit,
                                   float seconds) {
    static const elem__field of_bed[] = {ELEM__FIELD(elem_bed, heat, 0, 1)};
    static const elem__field of_flame[] = {ELEM__FIELD(elem_flame, burn, 0, 1)};
    ELEM__TRY(elem__check_fields(env, "bed", ELEM__ALONE, bed, ELEM__TABLE(of_bed)));
    ELEM__TRY(elem__check_fields(env, "flame", ELEM__ALONE, flame, ELEM__TABLE(of_flame)));
    ELEM__TRY(elem__check_number(env, "seconds", seconds, 0, 1e9));
    flame->heat = bed->heat = elem_heat_step(bed->heat, lit, seconds);
    flame->burn = (float)elem__mix(lit != 0, flame->burn, exp(-seconds / (lit ? 1 : 0.35)));
    if (!lit && flame->burn < 0.005f)
        flame->burn = 0; /* which frees its lamp */
    elem__vec tint =
        elem__sub(elem__load(flame->color), elem__v(3, 0.85f, 0.09f)); /* the default */
    if (elem__length(tint) > 0 && elem__length(elem__load(bed->color)) == 0)
        memcpy(bed->color, flame->color, sizeof bed->color);
    bed->light = flame->light;
    bed->light.strength =
        (float)(fmin(flame->light.strength, 1) * (1 - elem__smoothstep(0, 0.5, flame->burn)));
    return ELEM_OK;
}

ELEM_API elem_result elem_fire_preset(elem_context *el, elem_fire_kind kind,
                                      const float position[3], elem_bed *bed, elem_flame *flame) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_preset(el, kind, position, bed, flame));
}

ELEM_API elem_result elem_fire_step(elem_context *el, elem_bed *bed, elem_flame *flame, int lit,
                                    float seconds) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__fire_step(&el->env, bed, flame, lit, seconds));
}
