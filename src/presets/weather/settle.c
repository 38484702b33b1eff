/* The ground's lag, as a step. Each amount follows a law with a closed form, at the climate's
 * rates, so the length of a step does not matter. */
#include "presets/weather/weather.h"
#include "world/context.h"

/* Solves d value / dt = gain (full - value) - loss value. */
static double elem__settle(double value, double full, double gain, double loss, double hours) {
    double rest = full * gain / (gain + loss);
    return rest + (value - rest) * exp(-(gain + loss) * hours);
}

static void elem__settle_memory(elem_weather_memory *memory, const elem_weather *sky,
                                double hours) {
    double warmth = fmax(sky->temperature, 0), days = hours / 24;
    double drying = elem__clamp(0.4 + sky->temperature / 25, 0.3, 2);
    double dew = 0.12 * (1 - elem__smoothstep(300, 1000, sky->visibility)) * (1 - sky->dust) *
                 elem__smoothstep(-2, 2, sky->temperature);
    memory->wetness = elem__settle(memory->wetness, 1, sky->rain / 0.15 + dew, drying / 3, hours);
    memory->puddles = elem__settle(memory->puddles, 0.45, sky->rain / 9, drying / 14, hours);
    memory->dust = elem__settle(memory->dust, 0.55, sky->dust, sky->rain + 1 / 72.0, hours);
    memory->snow = elem__clamp(memory->snow + sky->snow * hours - 4 * warmth * days, 0, 1e6);
    memory->frost = elem__clamp(memory->frost - days * (sky->temperature + 2 * warmth), 0, 120);
    memory->thirst = elem__clamp(
        memory->thirst + 0.17 * warmth * days - (sky->rain + sky->snow) * hours, 0, 120);
}

ELEM_API elem_result elem_weather_settle(elem_weather *weather, elem_weather_memory *memory,
                                         double seconds) {
    static const elem__field read[] = {
        ELEM__FIELD(elem_weather, visibility, 0.1, 1e9), ELEM__FIELD(elem_weather, rain, 0, 500),
        ELEM__FIELD(elem_weather, snow, 0, 500), ELEM__FIELD(elem_weather, dust, 0, 1),
        ELEM__FIELD(elem_weather, temperature, -120, 90)};
    static const elem__field kept[] = {ELEM__PARAM(elem_weather_memory, wetness, DOUBLE, 0, 1, 0),
                                       ELEM__PARAM(elem_weather_memory, puddles, DOUBLE, 0, 1, 0),
                                       ELEM__PARAM(elem_weather_memory, dust, DOUBLE, 0, 1, 0),
                                       ELEM__PARAM(elem_weather_memory, snow, DOUBLE, 0, 1e6, 0),
                                       ELEM__PARAM(elem_weather_memory, frost, DOUBLE, 0, 120, 0),
                                       ELEM__PARAM(elem_weather_memory, thirst, DOUBLE, 0, 120, 0)};
    elem__env env;
    elem__env_init(&env, NULL, __func__);
    ELEM__TRY(elem__check_fields(&env, "weather", ELEM__ALONE, weather, ELEM__TABLE(read)));
    ELEM__TRY(elem__check_fields(&env, "memory", ELEM__ALONE, memory, ELEM__TABLE(kept)));
    ELEM__TRY(elem__check_number(&env, "seconds", seconds, 0, 1e12));
    elem__settle_memory(memory, weather, seconds / 3600);
    weather->wetness = (float)memory->wetness;
    weather->puddles = (float)memory->puddles;
    weather->dust_cover = (float)memory->dust;
    weather->snow_cover = (float)(1 - exp(-memory->snow / 3));
    weather->snow_depth = (float)(memory->snow / 100 / (1 + memory->snow / 150));
    weather->melt = (float)(weather->snow_cover * fmax(weather->temperature, 0) * 4 / 24);
    weather->ice = (float)elem__smoothstep(2, 40, memory->frost);
    weather->drought = (float)elem__smoothstep(80, 120, memory->thirst);
    weather->withering = 0.85f * weather->drought;
    return ELEM_OK;
}
