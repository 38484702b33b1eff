#include "presets/fires/fire_presets.h"
#include "frame/pass.h"
#include "effects/fire/internal.h"

/* Sizes are in metres. */
typedef struct elem__preset_fire {
    float bed, diameter, height, turbulence, lean, sparks, smoke, light;
} elem__preset_fire;

static uint32_t elem__preset_fire_seed(elem__vec p) {
    const double parts[3] = {p.x, p.y, p.z};
    uint32_t seed = 0;
    for (int i = 0; i < 3; i++)
        seed = elem__hash(seed + (uint32_t)elem__wrap(floor(parts[i] * 128 + 0.37), 1 << 30));
    return seed;
}

static elem_result elem__fire_preset(elem_context *el, elem_fire_kind kind, const float position[3],
                                     elem_bed *bed, elem_flame *flame) {
    static const elem__preset_fire presets[] = {{0.004f, 0.013f, 0.045f, 0, 0.06f, 0, 0, 12},
                                                {0.1f, 0.11f, 0.35f, 0.9f, 0.6f, 0.3f, 0.7f, 4},
                                                {0.55f, 0.38f, 0.6f, 1, 0.8f, 0.6f, 0.5f, 1.5f},
                                                {0.7f, 0.5f, 0.8f, 1, 1, 1, 1, 1},
                                                {2.4f, 1.8f, 3.2f, 1, 1, 6, 4, 1}};
    ELEM__TRY(elem__check_number(&el->env, "kind", kind, 0, ELEM_FIRE_BONFIRE));
    ELEM__TRY(elem__check_array(&el->env, "position", position, 3, 3));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(&el->env, "position", position[i], -ELEM__FAR, ELEM__FAR));
    const elem__preset_fire *preset = &presets[kind];
    elem__vec at = elem__load(position); /* which may be the bed's or the flame's own */
    uint32_t seed = elem__preset_fire_seed(elem__point_in(&el->axes, at));
    if (bed) {
        *bed = elem_bed_defaults();
        elem__store(bed->position, at);
        bed->diameter = (float)(preset->bed / el->axes.meters);
        bed->light.strength = flame ? 0 : 1;
        bed->seed = seed;
    }
    if (flame) {
        *flame = elem_flame_defaults();
        elem__store(flame->position, at);
        flame->diameter = (float)(preset->diameter / el->axes.meters);
        flame->height = (float)(preset->height / el->axes.meters);
        flame->turbulence = preset->turbulence;
        flame->lean = preset->lean;
        flame->sparks = preset->sparks;
        flame->smoke = preset->smoke;
        flame->light.strength = preset->light;
        flame->seed = seed;
    }
    return ELEM_OK;
}

static elem_result elem__fire_step(elem__env *env, elem_bed *bed, elem_flame *flame, int lit,
                                   float seconds) {
    static const elem__field of_bed[] = {ELEM__FIELD(elem_bed, heat, 0, 1)};
    static const elem__field of_flame[] = {ELEM__FIELD(elem_flame, burn, 0, 1)};
    ELEM__TRY(elem__check_fields(env, "bed", ELEM__ALONE, bed, of_bed, 1));
    ELEM__TRY(elem__check_fields(env, "flame", ELEM__ALONE, flame, of_flame, 1));
    ELEM__TRY(elem__check_number(env, "seconds", seconds, 0, 1e9));
    flame->heat = bed->heat = elem_heat_step(bed->heat, lit, seconds);
    flame->burn = elem__hearth_ease(flame->burn, lit, seconds, lit ? 1 : 0.35);
    if (!lit && flame->burn < 0.005f)
        flame->burn = 0; /* which frees its lamp */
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
