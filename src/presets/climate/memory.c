/* What the days before have left on the ground, found by going through them. */
#include "presets/climate/internal.h"

/* Snow is followed on the ground and at heights above it. Recent spells count with their own
 * weather, which fades into the season's mean with age; older ones go a week at a time, and fade to
 * nothing. So nothing jumps when a spell leaves. */
enum { ELEM__SNOW_LEVELS = 11, ELEM__RECENT_WEEKS = 4, ELEM__OLD_WEEKS = 40 };
#define ELEM__SNOW_STEP 400.0 /* metres */
#define ELEM__LAPSE 6.5e-3    /* K/m */
#define ELEM__MELT 4.0        /* mm of water a day for each degree */

typedef struct elem__memory {
    double snow[ELEM__SNOW_LEVELS]; /* mm of water */
    double frost;                   /* degree-days */
    double soil;                    /* mm of water within the grass's reach */
} elem__memory;

/* Some days of weather, or their mean. */
typedef struct elem__stretch {
    double days, temperature;
    double swing;       /* how far the temperature strays from that */
    double water, cold; /* mm that fall, and the temperature then */
    double blur;        /* how far that strays */
} elem__stretch;

static double elem__level_cooling(int level) {
    return level ? (level - 0.5) * ELEM__SNOW_STEP * ELEM__LAPSE : 0;
}

/* The mean of max(t, 0) for t spread evenly within `swing` of `celsius`. */
static double elem__degrees_above(double celsius, double swing) {
    return celsius >= swing    ? celsius
           : celsius <= -swing ? 0
                               : (celsius + swing) * (celsius + swing) / (4 * swing);
}

static void elem__remember(elem__memory *memory, const elem__stretch *stretch) {
    for (int level = 0; level < ELEM__SNOW_LEVELS; level++) {
        double cooling = elem__level_cooling(level);
        double share = 0.5 + (0.5 + cooling - stretch->cold) / (3 + 2 * stretch->blur);
        double snow = memory->snow[level] +
                      stretch->water * (share < 0   ? 0
                                        : share > 1 ? 1
                                                    : share) -
                      ELEM__MELT * stretch->days *
                          elem__degrees_above(stretch->temperature - cooling, stretch->swing);
        memory->snow[level] = snow > 0 ? snow : 0;
    }
    /* Ice thaws faster than it forms. Evaporation is about 0.17 mm a day for each degree. */
    double warmth = elem__degrees_above(stretch->temperature, stretch->swing);
    memory->frost =
        elem__clamp(memory->frost - stretch->days * (stretch->temperature + 2 * warmth), 0, 120);
    memory->soil =
        elem__clamp(memory->soil + stretch->water - 0.17 * warmth * stretch->days, 0, 120);
}

static elem__stretch elem__usual_stretch(const elem__almanac *almanac, double week, double days) {
    double day = (week + 0.5) * 7 * ELEM__SPELL;
    elem__stretch usual;
    usual.days = days;
    usual.temperature = usual.cold = elem__seasonal(almanac->mean, day);
    usual.blur = 1.5 * almanac->spread;
    usual.swing = 0.3 * elem__seasonal(almanac->range, day) + usual.blur;
    usual.water = days * elem__seasonal(almanac->daily_mm, day);
    return usual;
}

/* The share of a fall that has come down by a time. */
static double elem__fallen(const elem__fall *fall, double day) {
    double x = elem__clamp((day - fall->middle) / fall->half, -1, 1);
    return 0.5 + x / 2 + sin(ELEM__PI * x) / (2 * ELEM__PI);
}

/* Surfaces dry in about three hours at 15 C, and puddles in fourteen. */
static void elem__climate_wet(const elem__fall *fall, double day, elem_weather *weather) {
    double rain =
        fall->amount * elem__fallen(fall, day) * (1 - elem__snow_share(fall->temperature));
    double since = fmax(day - fall->middle - 0.6 * fall->half, 0);
    double hours = 24 * since * elem__clamp(0.4 + fall->temperature / 25, 0.3, 2);
    double young = 1 - elem__smoothstep(3, 5, since);
    weather->wetness =
        (float)fmax(weather->wetness, (1 - exp(-rain / 0.15)) * exp(-hours / 3) * young);
    weather->puddles =
        (float)fmax(weather->puddles, 0.45 * (1 - exp(-rain / 9)) * exp(-hours / 14) * young);
}

static void elem__remember_spell(elem__memory *memory, const elem__almanac *almanac, double spell,
                                 double day, elem_weather *weather) {
    double age = day / ELEM__SPELL - spell;
    double own = 1 - elem__smoothstep(7 * (ELEM__RECENT_WEEKS - 2), 7 * ELEM__RECENT_WEEKS, age);
    elem__stretch stretch =
        elem__usual_stretch(almanac, floor(spell / 7), ELEM__SPELL * elem__clamp(age, 0, 1));
    if (own > 0) {
        elem__fall fall = elem__fall_of(almanac, spell);
        double water = fall.amount;
        double mean = elem__day_temperature(almanac, (spell + 0.5) * ELEM__SPELL);
        if (fall.amount > 0 && age < 8) {
            water *= elem__fallen(&fall, day);
            elem__climate_wet(&fall, day, weather);
        }
        stretch.water = elem__mix(stretch.water, water, own);
        stretch.cold = elem__mix(stretch.cold, fall.amount > 0 ? fall.temperature : mean, own);
        stretch.temperature = elem__mix(stretch.temperature, mean, own);
        stretch.swing -= own * (stretch.blur - 0.1);
        stretch.blur *= 1 - own;
    }
    elem__remember(memory, &stretch);
}

/* Two centimetres of snow cover half the ground. */
static double elem__snow_cover(double water_mm) {
    return 1 - exp(-water_mm / 3);
}

static void elem__climate_snow(const elem__memory *memory, elem_weather *weather) {
    double line = 0, melt = 0, snowy = 0, bare = 0;
    for (int level = 1; level < ELEM__SNOW_LEVELS; level++) {
        double cover = memory->snow[level] / (memory->snow[level] + 10);
        bare = 1 - cover;
        line += ELEM__SNOW_STEP * bare;
        /* Only the lowest snow is warm enough to count, so this is a mean over some 800 m. */
        melt += cover * elem__degrees_above(weather->temperature - elem__level_cooling(level), 1);
        snowy += cover;
    }
    weather->snow_cover = (float)elem__snow_cover(memory->snow[0]);
    weather->snow_depth = (float)fmin(memory->snow[0] / 100 / (1 + memory->snow[0] / 150), 10);
    weather->snow_line = (float)(1 + line + 4000 * pow(bare, 8));
    weather->melt = (float)(ELEM__MELT / 24 * melt / elem__clamp(snowy, 1, 2));
}

ELEM__PRIVATE void elem__climate_ground(const elem__almanac *almanac, double day,
                                        elem_weather *weather) {
    elem__memory memory;
    double weeks = day / (7 * ELEM__SPELL), first = floor(weeks) - (double)ELEM__RECENT_WEEKS;
    memset(&memory, 0, sizeof memory);
    for (int back = ELEM__OLD_WEEKS; back > 0; back--) {
        double kept = fmin(ELEM__OLD_WEEKS + 1 - back - (weeks - floor(weeks)), 1);
        elem__stretch week = elem__usual_stretch(almanac, first - back, 7 * ELEM__SPELL * kept);
        elem__remember(&memory, &week);
    }
    /* A fall may begin in the spell before its own. */
    int spells = (int)(floor(day / ELEM__SPELL) - 7 * first) + 2;
    for (int i = 0; i < spells; i++)
        elem__remember_spell(&memory, almanac, 7 * first + i, day, weather);
    elem__climate_snow(&memory, weather);
    weather->ice = (float)elem__smoothstep(2, 40, memory.frost);
    double dormant = 1 - elem__smoothstep(2, 11, elem__seasonal(almanac->mean, day - 10));
    weather->drought = (float)(1 - elem__smoothstep(0, 40, memory.soil));
    weather->withering = (float)fmax(dormant, 0.85 * weather->drought);
}
